"""The experiments' cards."""
