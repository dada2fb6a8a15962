"""Blocks of deals, listed in order or drawn at random. `deals` is the way in."""
