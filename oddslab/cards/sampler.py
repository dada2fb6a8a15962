"""The random generator and the deck sampler.

The generator is xoshiro256++ (Blackman and Vigna, 2021). Its state is a tuple of four words that each function takes
and hands back, so that it lives in registers:

    generator = start_generator(seed_words)
    generator = deal(generator, deck, 0, 5)
"""

from typing import Any, TypeAlias

from numba import int64, uint64

from oddslab.jit.bits import multiply_wide
from oddslab.jit.decorator import Array, kernel

Generator: TypeAlias = tuple[Any, Any, Any, Any]


@kernel(inline=True)
def start_generator(seed_words: Array) -> Generator:
    """A generator from four uint64s, such as `numpy.random.SeedSequence(seed).generate_state(4, numpy.uint64)`."""
    return uint64(seed_words[0]), uint64(seed_words[1]), uint64(seed_words[2]), uint64(seed_words[3])


@kernel(inline=True)
def random_word(generator: Generator) -> tuple[Generator, Any]:
    """64 random bits, as a uint64."""
    a, b, c, d = generator
    total = a + d
    word = ((total << uint64(23)) | (total >> uint64(41))) + a
    c ^= a
    d ^= b
    return (a ^ d, b ^ c, c ^ (b << uint64(17)), (d << uint64(45)) | (d >> uint64(19))), word


@kernel(inline=True)
def random_below(generator: Generator, bound: int) -> tuple[Generator, int]:
    """A whole number from 0 to bound - 1, each exactly as likely (Lemire, 2019)."""
    span = uint64(bound)
    while True:
        generator, word = random_word(generator)
        choice, remainder = multiply_wide(word, span)
        # Only remainders under 2^64 mod span are surplus; the first test nearly always spares the division.
        if remainder >= span or remainder >= (uint64(0) - span) % span:
            return generator, int64(choice)


@kernel(inline=True)
def deal(generator: Generator, deck: Array, dealt: int, count: int) -> Generator:
    """Fill deck[dealt : dealt + count] with a random draw from deck[dealt:], by Fisher and Yates's swaps.

    The deck stays whole and its order does not matter, so the next deal needs no reset.
    """
    for position in range(dealt, dealt + count):
        generator, offset = random_below(generator, len(deck) - position)
        here, there = uint64(position), uint64(position + offset)
        deck[here], deck[there] = deck[there], deck[here]
    return generator
