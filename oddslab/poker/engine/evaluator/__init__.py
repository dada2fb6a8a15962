"""Strengths from sets of cards. `scoring` picks the evaluator that a game needs."""
