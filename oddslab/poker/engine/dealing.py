"""Deals at random. Each kernel carries on from the generator's `state`, and leaves it ready for the next."""

from typing import NamedTuple

import numpy as np
from numba import int64, uint64

from oddslab.cards.sampler import Generator, random_below, random_word, start_generator
from oddslab.jit.bits import multiply_wide
from oddslab.jit.decorator import Array, kernel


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
            if group >= 2 and clash:
                break
            cards |= holding
            picks[group, uint64(deal)] = pick
        taken[uint64(deal)] = cards
        deal += clash == 0
    _save(generator, state)
    return deal, tries


@kernel
def deal_missing(state: Array, deck: Array, known: Array, missing: Array, taken: Array, hands: Array) -> None:
    """Give each row its known cards, and its missing ones from the deck of single cards, passing over those `taken`."""
    generator = start_generator(state)
    for deal in range(len(taken)):
        dealt, blocked = 0, taken[deal]
        for row in range(len(hands)):
            hand, end = known[row], dealt + missing[row]
            while dealt < end:
                generator, offset = random_below(generator, len(deck) - dealt)
                here, there = uint64(dealt), uint64(dealt + offset)
                card = deck[there]
                if card & blocked:
                    continue
                deck[there], deck[here] = deck[here], card
                hand |= card
                dealt += 1
            hands[row, deal] = hand
    _save(generator, state)
