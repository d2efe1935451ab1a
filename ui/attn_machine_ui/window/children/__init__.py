"""The child processes that make exports and train machines."""
