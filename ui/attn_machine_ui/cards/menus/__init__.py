"""The cards that work the exhibit, and "More"."""
