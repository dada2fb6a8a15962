"""The five-card hands that Omaha's rule allows."""

from oddslab.jit.decorator import Array, kernel


@kernel(inline=True)
def _picked(cards: int, places: int) -> int:
    """Those of up to five cards whose places, counted from the lowest bit, are in `places`."""
    picked = 0
    for place in range(5):
        lowest = cards & -cards
        picked |= lowest & -((places >> place) & 1)
        cards ^= lowest
    return picked


@kernel
def pick_cards(sets: Array, choices: Array, picks: Array) -> None:
    """A row of picks for each choice of places."""
    for choice in range(len(choices)):
        places = choices[choice]
        for deal in range(len(sets)):
            picks[choice, deal] = _picked(sets[deal], places)
