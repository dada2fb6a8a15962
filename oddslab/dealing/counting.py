"""Counts the hands that meet a condition, by classes of cards that the question cannot tell apart.

The classes are dealt one after another. Taking some cards of a class leaves a simpler condition for the rest of the
hand: after one ace, "aces >= 2" is "aces >= 1". Partial hands that leave the same condition are counted together.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from math import comb
from typing import NamedTuple

from oddslab.cards.notation import rank_of, suit_of
from oddslab.dealing.conditions import Condition, Joined, Not, Tally, Within, joined, negated
from oddslab.errors import InputError

MAX_STEPS = 2_500_000
_STEPS_PER_REWRITE = 4


class _CardClass(NamedTuple):
    weights: tuple[int, ...]
    """What one of its cards adds to each tally."""
    size: int


def count_hands(condition: Condition, tallies: Sequence[Tally], supply: Mapping[int, int], hand_size: int) -> int:
    """Rank by rank suits some questions and suit by suit others, so both run, and the one that is cheaper finishes."""
    orders = dict.fromkeys(_classes(tallies, supply, order) for order in (rank_of, suit_of))
    counts = [_Count(condition, classes, hand_size) for classes in orders]
    while True:
        count = min(counts, key=lambda count: count.steps)
        if not count.undecided:
            return count.hands
        count.deal_class(MAX_STEPS - sum(other.steps for other in counts if other is not count))


def _classes(
    tallies: Sequence[Tally], supply: Mapping[int, int], order: Callable[[int], int]
) -> tuple[_CardClass, ...]:
    sizes: Counter[tuple[int, ...]] = Counter()
    for card in sorted(supply, key=order):
        sizes[tuple(tally[card] for tally in tallies)] += supply[card]
    # Cards that no tally counts come last: by then every condition is decided.
    return tuple(_CardClass(weights, sizes[weights]) for weights in sorted(sizes, key=lambda weights: not any(weights)))


class _Count:
    """A count in progress. `undecided[condition][held]` counts the partial hands of `held` cards that leave it."""

    def __init__(self, condition: Condition, classes: Sequence[_CardClass], hand_size: int) -> None:
        self.undecided: dict[Condition, dict[int, int]] = {condition: {0: 1}}
        self.hands = 0
        self.steps = 0
        self._classes = list(classes)
        self._hand_size = hand_size

    def deal_class(self, step_limit: int) -> None:
        weights, size = self._classes.pop(0)
        cards_left = sum(later.size for later in self._classes)
        reach = [self._reach(tally) for tally in range(len(weights))]
        following: dict[Condition, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        for taken in range(min(size, self._hand_size) + 1):
            rewriter = _Rewriter([taken * weight for weight in weights], reach)
            choices, most_held = comb(size, taken), self._hand_size - taken
            for condition, partial_hands in self.undecided.items():
                fitting = [held for held in partial_hands if most_held - cards_left <= held <= most_held]
                if fitting and (rest := rewriter.rest_of(condition)) is not False:
                    for held in fitting:
                        following[rest][held + taken] += partial_hands[held] * choices
                self.steps += 1 + len(partial_hands)
                if self.steps + rewriter.steps > step_limit:
                    raise InputError(
                        "The question is too large: it ties too many counts together to be answered exactly. "
                        "Use fewer conditions or a smaller hand."
                    )
            self.steps += rewriter.steps
        for held, ways in following.pop(True, {}).items():
            self.hands += ways * comb(cards_left, self._hand_size - held)
        self.undecided = following

    def _reach(self, tally: int) -> tuple[int, int]:
        """The least and the most that the classes still to be dealt can add to a tally."""
        totals = [weights[tally] * size for weights, size in self._classes]
        return sum(total for total in totals if total < 0), sum(total for total in totals if total > 0)


class _Rewriter:
    """Works out what a condition asks of the rest of a hand, once each tally has gained so much."""

    def __init__(self, gains: Sequence[int], reach: Sequence[tuple[int, int]]) -> None:
        self.steps = 0
        self._gains = gains
        self._reach = reach
        self._known: dict[Condition, Condition] = {True: True, False: False}

    def rest_of(self, condition: Condition) -> Condition:
        rest = self._known.get(condition)
        if rest is None:
            self.steps += _STEPS_PER_REWRITE
            if isinstance(condition, Joined):
                self.steps += len(condition.parts)
                rest = joined([self.rest_of(part) for part in condition.parts], every=condition.every)
            elif isinstance(condition, Not):
                rest = negated(self.rest_of(condition.part))
            else:
                assert isinstance(condition, Within)
                rest = self._rest_of_range(condition)
            self._known[condition] = rest
        return rest

    def _rest_of_range(self, condition: Within) -> Condition:
        tally, low, high = condition
        least, most = self._reach[tally]
        low, high = max(low - self._gains[tally], least), min(high - self._gains[tally], most)
        if low > high:
            return False
        return (low, high) == (least, most) or Within(tally, low, high)
