"""Solitaire: how often a game can be won, how often a player wins it, and how to win one deal."""
