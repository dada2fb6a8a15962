"""What a question asks of a hand, as a tree. Branches that are already decided fold into True or False."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

Tally: TypeAlias = tuple[int, ...]
"""What each card, joker last, adds to a count: `aces` is 1 for an ace and 0 for the rest."""


class Within(NamedTuple):
    """The hand's total on the question's tally number `tally` is from `low` to `high`."""

    tally: int
    low: float
    high: float


class Not(NamedTuple):
    part: "Condition"


class Joined(NamedTuple):
    """All of the parts hold if `every` is set, else at least one."""

    every: bool
    parts: frozenset["Condition"]


Condition: TypeAlias = bool | Within | Not | Joined


def negated(condition: Condition) -> Condition:
    if isinstance(condition, bool):
        return not condition
    return condition.part if isinstance(condition, Not) else Not(condition)


def joined(conditions: Iterable[Condition], *, every: bool) -> Condition:
    parts: set[Condition] = set()
    for condition in conditions:
        if isinstance(condition, bool):
            if condition != every:
                return condition
        elif isinstance(condition, Joined) and condition.every == every:
            parts |= condition.parts
        else:
            parts.add(condition)
    if len(parts) > 1:
        return Joined(every, frozenset(parts))
    return parts.pop() if parts else every
