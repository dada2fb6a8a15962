"""The rows of a showdown's figures: a player's share of the pot, its square, whether the player takes the pot alone or
a part of it, and the share that comes from the low half."""

FIGURES = 5
SHARE, SQUARED_SHARE, ALONE, SHARED, LOW_SHARE = range(FIGURES)
