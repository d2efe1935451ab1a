"""The cards that show one step of the model's arithmetic."""
