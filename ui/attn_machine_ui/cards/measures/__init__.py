"""The cards that show what a machine can do, and how training brought that about."""
