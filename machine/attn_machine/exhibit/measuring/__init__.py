"""What is worked out from the state for the cards and captions, and the worker for slow sums."""
