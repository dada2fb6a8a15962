"""Deals at random. Each kernel carries on from the generator's `state`, and leaves it ready for the next."""

from typing import NamedTuple

import numpy as np
from numba import int64, uint8, uint32, uint64

from oddslab.cards.sampler import Generator, random_word, start_generator
from oddslab.jit.bits import highest_bit, lowest_bit, multiply_wide, popcount
from oddslab.jit.decorator import Array, kernel

_DEALS_AT_ONCE = 1024
_FRACTIONS = 1 << 32
_CARDS_A_FRACTION = 3


class Choices(NamedTuple):
    """The holdings of every group of ranges, end to end. Entry i stands for itself if a random fraction is under
    `keep[i]`, and else for `alias[i]` (Walker's alias method)."""

    starts: Array
    cards: Array
    keep: Array
    alias: Array


@kernel(inline=True)
def _save(generator: Generator, state: Array) -> None:
    state[0], state[1], state[2], state[3] = generator


@kernel(allocates=True)
def pair_off(keep: Array, alias: Array) -> None:
    """Turn weights whose mean is 1 into an alias table: each light entry is topped up from a heavy one."""
    waiting = np.empty(len(keep), np.int64)
    light, heavy = 0, len(keep)
    for entry in range(len(keep)):
        if keep[entry] < 1:
            waiting[light], light = entry, light + 1
        else:
            waiting[heavy - 1], heavy = entry, heavy - 1
    # The light entries fill the front of `waiting`, so a heavy one that turns light is already in line.
    for position in range(len(keep)):
        if not position < heavy < len(keep):
            break
        entry, giver = waiting[position], waiting[heavy]
        alias[entry] = giver
        keep[giver] -= 1 - keep[entry]
        heavy += keep[giver] < 1


@kernel
def pick_holdings(state: Array, choices: Choices, max_tries: int, picks: Array, taken: Array) -> tuple[int, int]:
    """Pick from each group for each deal, and return the deals filled and the tries that they took.

    A clash starts the whole deal again: to redraw only the last pick would favour the earlier players' blockers.
    """
    generator = start_generator(state)
    deal = tries = 0
    while deal < len(taken) and tries < max_tries:
        tries += 1
        cards = clash = 0
        for group in range(len(picks)):
            start = choices.starts[group]
            generator, word = random_word(generator)
            slot, fraction = multiply_wide(word, uint64(choices.starts[group + 1] - start))
            entry = uint64(start) + slot
            other = choices.alias[entry]
            pick = int64(slot) if int64(fraction >> uint64(11)) * 2.0**-53 < choices.keep[entry] else other
            holding = choices.cards[uint64(start + pick)]
            clash |= cards & holding
            if 2 <= group < len(picks) - 2 and clash:  # A jump that is hard to predict costs as much as two picks.
                break
            cards |= holding
            picks[group, uint64(deal)] = pick
        taken[uint64(deal)] = cards
        deal += clash == 0
    _save(generator, state)
    return deal, tries


@kernel
def _draw_places(generator: Generator, cards_left: int, words: Array, fractions: Array, places: Array) -> Generator:
    """Fill each row with places among one card fewer than the row before. `fractions` views `words` as uint32.

    One fraction serves a few rows. Lemire's test on what is left of it keeps every outcome exactly as likely.
    """
    while True:
        for position in range(len(words)):
            generator, words[position] = random_word(generator)
        outcomes, least = 1, uint32(_FRACTIONS - 1)
        for row in range(len(places)):
            bound = uint32(cards_left - row)
            outcomes *= cards_left - row
            for deal in range(len(fractions)):
                product = uint64(fractions[deal]) * uint64(bound)
                places[row, deal], fractions[deal] = product >> uint64(32), product
        for deal in range(len(fractions)):
            least = min(least, fractions[deal])
        if least >= _FRACTIONS % outcomes:
            return generator


@kernel
def _step_over(gone: Array, places: Array) -> None:
    """Turn places that were counted without a card into places that count it."""
    for row in range(len(places)):
        for deal in range(len(gone)):
            place = places[row, deal]
            places[row, deal] = uint8(place + 1) if place >= gone[deal] else place


@kernel(allocates=True)
def deal_missing(state: Array, deck: int, known: Array, missing: Array, taken: Array, hands: Array) -> None:
    """Give each row its known cards, and its missing ones from the deck without those `taken`.

    Swapping cards about a deck is slow, one deal at a time. So each card is drawn as a place among those still left,
    and then steps over the cards before it and the holes in the deck until it is a bit's position, many deals at once.
    """
    generator, count = start_generator(state), 0
    for row in range(len(missing)):
        count += missing[row]
    lanes = min(_DEALS_AT_ONCE, len(taken) + len(taken) % 2)
    words, holes = np.empty(lanes // 2, np.uint64), np.empty(lanes, np.int64)
    places, gone = np.empty((count, lanes), np.uint8), np.empty(lanes, np.uint8)
    span = (2 << highest_bit(deck)) - 1 if deck else 0
    for first in range(0, len(taken), lanes):
        some_taken = taken[first : first + lanes]
        for card in range(0, count, _CARDS_A_FRACTION):
            left, some_places = popcount(deck & ~taken[0]) - card, places[card : card + _CARDS_A_FRACTION]
            generator = _draw_places(generator, left, words, words.view(np.uint32), some_places)
        for card in range(count - 1, 0, -1):
            _step_over(places[card - 1], places[card:])
        for deal in range(len(some_taken)):
            holes[deal] = (span & ~deck) | some_taken[deal]
        for _ in range(popcount(holes[0])):
            for deal in range(len(some_taken)):
                gone[deal] = lowest_bit(holes[deal])
                holes[deal] &= holes[deal] - 1
            _step_over(gone, places)
        _hand_out(places, known, missing, hands, first, len(some_taken))
    _save(generator, state)


@kernel
def _hand_out(places: Array, known: Array, missing: Array, hands: Array, first: int, deals: int) -> None:
    dealt = 0
    for row in range(len(hands)):
        own, start = hands[row, first:], known[row]
        for deal in range(deals):
            own[deal] = start
        for card in range(dealt, dealt + missing[row]):
            for deal in range(deals):
                own[deal] |= 1 << (places[card, deal] & 63)
        dealt += missing[row]
