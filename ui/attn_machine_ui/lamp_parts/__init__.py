"""The parts that only a machine with a lamp board has."""
