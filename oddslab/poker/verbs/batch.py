"""`evaluate`: the strengths of many hands at once."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from oddslab.errors import InputError
from oddslab.poker.engine.rows import score_rows

_SCRATCH_HANDS = 1024
_HANDS_PER_CALL = 1 << 20


def evaluate(hands: ArrayLike) -> NDArray[np.int32]:
    """The strength of the best five cards in each row: the greater wins, and equal strengths tie.

    `hands` holds integers in the shape (n, 5), (n, 6) or (n, 7), and uint8 is fastest. A card is 4 * rank + suit, with
    ranks from 0 (two) to 12 (ace) and suits in the order clubs, diamonds, hearts, spades.
    `oddslab.poker.kernels.category` turns strengths into categories.
    """
    rows = _as_rows(hands)
    strengths = np.empty(len(rows), np.int32)
    sets = np.empty(_SCRATCH_HANDS, np.uint64)
    for first in range(0, len(rows), _HANDS_PER_CALL):
        part = slice(first, first + _HANDS_PER_CALL)
        cards = rows[part] if rows.dtype == np.uint8 else np.minimum(rows[part].astype(np.uint64), 52).astype(np.uint8)
        if not score_rows(cards.ravel(), rows.shape[1], sets, sets.view(np.uint16), strengths[part]):
            raise _first_fault(rows[part], first)
    return strengths


def _as_rows(hands: ArrayLike) -> NDArray[np.integer]:
    try:
        rows = np.asarray(hands)
    except ValueError:
        raise InputError("Every row of hands must have the same number of cards.") from None
    if rows.ndim != 2 or not 5 <= rows.shape[1] <= 7:
        raise InputError(f"hands must have the shape (n, 5), (n, 6) or (n, 7), not {rows.shape}.")
    if rows.dtype.kind not in "iu":
        raise InputError(f"hands must hold card numbers from 0 to 51, not {rows.dtype}. For text, use poker.rank.")
    return rows


def _first_fault(rows: NDArray[np.integer], first: int) -> InputError:
    ordered = np.sort(rows, axis=1)
    outside = (ordered[:, 0] < 0) | (ordered[:, -1] > 51)
    row = int(np.argmax(outside | (ordered[:, 1:] == ordered[:, :-1]).any(axis=1)))
    fault = "a number outside 0 to 51" if outside[row] else "a card twice"
    return InputError(f"Row {first + row} of hands has {fault}: {rows[row].tolist()}.")
