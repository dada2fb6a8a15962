"""`evaluate`: the strengths of many hands at once."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from oddslab.errors import InputError
from oddslab.inputs.numbers import Amount
from oddslab.poker.engine.evaluator.rows import score_rows
from oddslab.runner.parallel import map_in_order, parse_workers

_HANDS_IN_A_TASK = 1 << 18


def evaluate(
    hands: ArrayLike, *, out: NDArray[np.int32] | None = None, workers: Amount | None = None
) -> NDArray[np.int32]:
    """The strength of the best five cards in each row: the greater wins, and equal strengths tie.

    `hands` holds integers in the shape (n, 5), (n, 6) or (n, 7), and uint8 is fastest. A card is 4 * rank + suit, with
    ranks from 0 (two) to 12 (ace) and suits in the order clubs, diamonds, hearts, spades.
    `oddslab.poker.kernels.category` turns strengths into categories. `out` is an array to reuse for the answer.
    """
    threads = parse_workers(workers)
    rows = _as_rows(hands)
    strengths = np.empty(len(rows), np.int32) if out is None else _checked(out, len(rows))

    def score(first: int) -> None:
        part = slice(first, first + _HANDS_IN_A_TASK)
        cards = rows[part] if rows.dtype == np.uint8 else np.minimum(rows[part].astype(np.uint64), 52).astype(np.uint8)
        if not score_rows(cards.ravel(), rows.shape[1], strengths[part]):
            raise _first_fault(rows[part], first)

    list(map_in_order(score, range(0, len(rows), _HANDS_IN_A_TASK), threads))
    return strengths


def _checked(out: NDArray[np.int32], count: int) -> NDArray[np.int32]:
    fits = isinstance(out, np.ndarray) and out.shape == (count,) and out.dtype == np.int32
    if not (fits and out.flags.c_contiguous and out.flags.writeable):
        raise InputError(f"out must be a writable, contiguous int32 array of shape ({count},).")
    return out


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
