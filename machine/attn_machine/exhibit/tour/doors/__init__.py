"""The activities behind the doors, which take about a minute each.

Lessons store a beat by its number behind its door, so a beat never moves.
"""
