"""Counts the hands that meet a condition, by classes of cards that the question cannot tell apart.

The classes are dealt one after another. A partial hand is counted or dropped as soon as no way to finish it could
change the answer. The rest are merged when they agree in all that still matters: their size, which tests are open,
and the totals that those tests look at.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from math import comb
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from oddslab.cards.notation import rank_of, suit_of
from oddslab.dealing.conditions import Condition, Within, leaves
from oddslab.errors import InputError

_Array: TypeAlias = NDArray[Any]
_Item = TypeVar("_Item")

# Verdicts, in an order that makes `and` a minimum and `or` a maximum.
_FAILS, _OPEN, _HOLDS = np.int8(0), np.int8(1), np.int8(2)

# A unit of work is one leaf of the tree for one partial hand. The limit takes about a second.
MAX_WORK = 200_000_000
_WORK_PER_TEST = 4
_WORK_TO_MERGE = 50
_OVERHEAD_IN_HANDS = 1500


class _Partials(NamedTuple):
    """Kinds of partial hand, one along the last axis of each array."""

    ways: _Array
    """Python integers, which cannot overflow."""
    room: _Array
    totals: _Array
    verdicts: _Array

    def picked(self, kinds: _Array) -> "_Partials":
        return _Partials(*(column.take(kinds, axis=-1) for column in self))


def count_hands(condition: Condition, supply: Mapping[int, int], hand_size: int) -> int:
    """Rank by rank suits some questions and suit by suit others, so both run, and the one that is cheaper finishes."""
    counts = [_Count(condition, supply, hand_size, order) for order in (rank_of, suit_of)]
    while all(count.unfinished for count in counts):
        cheaper = min(counts, key=lambda count: count.work + count.next_work())
        if sum(count.work for count in counts) + cheaper.next_work() > MAX_WORK:
            raise InputError(
                "The question is too large: it ties too many counts together to be answered exactly. "
                "Use fewer conditions or a smaller hand."
            )
        cheaper.deal_class()
    return cheaper.hands


class _Count:
    """A count in progress, which takes the classes in one order."""

    def __init__(self, condition: Condition, supply: Mapping[int, int], hand_size: int, order: Callable[[int], int]):
        in_tree = list(leaves(condition))
        tests = _numbered(in_tree)  # A shape repeats the same few tests many times.
        tallies = _numbered(test.tally for test in tests)
        sizes: Counter[tuple[int, ...]] = Counter()
        for card in sorted(supply, key=order):
            sizes[tuple(tally[card] for tally in tallies)] += supply[card]
        # Cards that no tally counts come last: by then every test is decided.
        classes = sorted(sizes, key=lambda weights: not any(weights))

        self.hands = self.work = 0
        self._condition = condition
        self._hand_size = hand_size
        self._sizes = [sizes[weights] for weights in classes]
        self._weights = np.repeat(np.array(classes, np.int32).T, self._sizes, axis=1)  # A column a card still to come.
        self._test_of = np.array([tests[leaf] for leaf in in_tree])
        self._tally_of = np.array([tallies[test.tally] for test in tests])
        self._low, self._high, self._inside = np.array([test[1:] for test in tests], np.int32).T[:, :, None]
        self._partials = _Partials(
            ways=np.ones(1, object),
            room=np.array([hand_size], np.int32),
            totals=np.zeros((len(tallies), 1), np.int32),
            verdicts=np.full((len(in_tree), 1), _OPEN),
        )

    @property
    def unfinished(self) -> bool:
        return len(self._partials.ways) > 0

    def next_work(self) -> int:
        candidates = int((np.minimum(self._partials.room, self._sizes[0]) + 1).sum())
        per_hand = len(self._test_of) + _WORK_PER_TEST * len(self._tally_of) + _WORK_TO_MERGE
        return (candidates + _OVERHEAD_IN_HANDS) * per_hand

    def deal_class(self) -> None:
        self.work += self.next_work()
        partials = self._with_next_class()
        _overwrite(partials.verdicts, self._judged(partials)[self._test_of], where=partials.verdicts == _OPEN)
        verdict, _ = _settle(self._condition, partials.verdicts, 0)
        for room in np.unique(partials.room[verdict == _HOLDS]).tolist():
            self.hands += partials.ways[(verdict == _HOLDS) & (partials.room == room)].sum() * comb(self._to_come, room)
        self._partials = self._merged(partials.picked(np.flatnonzero(verdict == _OPEN)))

    @property
    def _to_come(self) -> int:
        return int(self._weights.shape[1])

    def _with_next_class(self) -> _Partials:
        """Each partial hand with each number of the class that leaves it possible to finish."""
        size, weights = self._sizes.pop(0), self._weights[:, :1]
        self._weights = self._weights[:, size:]
        rooms = self._partials.room - np.arange(size + 1, dtype=np.int32)[:, None]
        taken, kinds = np.nonzero((rooms >= 0) & (rooms <= self._to_come))
        ways, _, totals, verdicts = self._partials.picked(kinds)
        choices = np.array([comb(size, count) for count in range(size + 1)], object)
        return _Partials(
            ways * choices[taken], rooms[taken, kinds], totals + weights * taken.astype(np.int32), verdicts
        )

    def _judged(self, partials: _Partials) -> _Array:
        """Each test's verdict, from the least and the most that its total can come to."""
        ascending = np.sort(self._weights, axis=1)
        least, most = (
            (partials.totals + _running_totals(cards[:, : self._hand_size]).take(partials.room, axis=1))[self._tally_of]
            for cards in (ascending, ascending[:, ::-1])
        )
        can_be_inside = (most >= self._low) & (least <= self._high)
        must_be_inside = (least >= self._low) & (most <= self._high)
        verdicts: _Array = np.add(can_be_inside, must_be_inside, dtype=np.int8)
        _overwrite(verdicts, _HOLDS - verdicts, where=self._inside == 0)
        return verdicts

    def _merged(self, partials: _Partials) -> _Partials:
        if len(partials.ways) == 0:
            return partials
        is_open = partials.verdicts == _OPEN
        for tally, totals in enumerate(partials.totals):
            totals *= is_open[self._tally_of[self._test_of] == tally].any(axis=0)
        keys = _packed([partials.room, *partials.totals, *is_open[is_open.any(axis=1) & ~is_open.all(axis=1)]])
        order = np.lexsort(keys)
        starts = np.flatnonzero(np.diff(keys[:, order], prepend=-1).any(axis=0))
        return partials.picked(order[starts])._replace(ways=np.add.reduceat(partials.ways[order], starts))


def _settle(condition: Condition, verdicts: _Array, first: int) -> tuple[_Array, int]:
    """The verdict of the branch whose tests start at row `first`, and the row after them.

    The tests of a decided branch all take its verdict. That keeps it decided, and forgets how it came to be.
    """
    if isinstance(condition, Within):
        return verdicts[first], first + 1
    end, parts = first, []
    for part in condition.parts:
        verdict, end = _settle(part, verdicts, end)
        parts.append(verdict)
    verdict = np.min(parts, axis=0) if condition.every else np.max(parts, axis=0)
    _overwrite(verdicts[first:end], verdict, where=verdict != _OPEN)
    return verdict, end


def _overwrite(verdicts: _Array, news: _Array, where: _Array) -> None:
    verdicts += (news - verdicts) * where  # Arithmetic, because a masked copy is many times slower.


def _numbered(items: Iterable[_Item]) -> dict[_Item, int]:
    return {item: number for number, item in enumerate(dict.fromkeys(items))}


def _running_totals(weights: _Array) -> _Array:
    """Along each row, the sum of the first 0, 1, 2, ... weights."""
    return np.cumsum(np.insert(weights, 0, 0, axis=1), axis=1, dtype=np.int32)


def _packed(rows: list[_Array]) -> _Array:
    """The same columns in as few rows of 63-bit numbers as will hold them, which are quicker to sort."""
    words, used = [np.zeros(len(rows[0]), np.int64)], 0
    for row in rows:
        low = int(row.min())
        if bits := (int(row.max()) - low).bit_length():
            if used + bits > 63:
                words, used = [*words, np.zeros_like(words[0])], 0
            words[-1] |= (row.astype(np.int64) - low) << used
            used += bits
    return np.array(words)
