"""Questioning a machine. The command line, Python and the window's exports all do it here."""
