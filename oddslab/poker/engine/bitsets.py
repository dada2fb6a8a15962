"""Steps on sets of cards or ranks that several kernels share."""

from oddslab.jit.decorator import kernel
from oddslab.poker.rules.cardsets import ALL_RANKS, EVERY_SUIT, SUIT_WIDTH


@kernel(inline=True)
def lowest_bits(bits: int, count: int) -> int:
    rest = bits
    for _ in range(count):
        rest &= rest - 1
    return bits ^ rest


@kernel(inline=True)
def stack_rank(stack: int, rank: int) -> int:
    """Add a card of the rank in the first suit that lacks one, for when suits do not matter. A fifth is lost."""
    return stack | (((stack << SUIT_WIDTH) | ALL_RANKS) & (EVERY_SUIT << rank))
