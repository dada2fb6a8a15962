"""Exact methods that do not visit every deal."""
