"""A chat: what has been said, what the model reads, and what it makes of that."""
