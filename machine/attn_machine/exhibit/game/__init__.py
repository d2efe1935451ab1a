"""The game "Beat it": its rounds, its score and the day's tally."""
