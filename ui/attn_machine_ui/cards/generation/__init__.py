"""The cards about writing text, what that costs, and how chatbots differ."""
