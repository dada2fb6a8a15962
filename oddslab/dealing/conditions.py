"""What a question asks of a hand, as a tree of `and` and `or` over tests. `not` is pushed down into the tests."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

Tally: TypeAlias = tuple[int, ...]
"""What each card, joker last, adds to a count: `aces` is 1 for an ace and 0 for the rest."""

MAX_NUMBER = 100_000
UNBOUNDED = 10**9  # Beyond any hand's total, and still within 32 bits.


class Within(NamedTuple):
    """A test: the hand's total on `tally` is from `low` to `high`, or else is not if `inside` is unset."""

    tally: Tally
    low: int
    high: int
    inside: bool = True


class Joined(NamedTuple):
    """All of the parts hold if `every` is set, else at least one."""

    every: bool
    parts: tuple["Condition", ...]


Condition: TypeAlias = Within | Joined


def joined(conditions: Iterable[Condition], *, every: bool) -> Condition:
    parts = tuple(conditions)
    return parts[0] if len(parts) == 1 else Joined(every, parts)


def negated(condition: Condition) -> Condition:
    if isinstance(condition, Within):
        return condition._replace(inside=not condition.inside)
    return Joined(not condition.every, tuple(map(negated, condition.parts)))


def leaves(condition: Condition) -> Iterator[Within]:
    """The tests, from left to right."""
    if isinstance(condition, Within):
        yield condition
    else:
        for part in condition.parts:
            yield from leaves(part)
