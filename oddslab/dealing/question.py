"""Reads a question, by recursive descent over this grammar. Nothing in it is ever run as Python.

either     = both {"or" both}
both       = clause {"and" clause}
clause     = "not" clause | "(" either ")" | "shape" lengths | ("any" | "every") ("suit" | "rank") sign number
           | ("no" | ("at least" | "exactly" | ...) number) sum | sum sign sum {sign sum} | card
sum        = ["-"] term {("+" | "-") term}
term       = number | number "*" things | things ["*" number]
things     = noun | "(" sum ")"
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import permutations
from typing import NamedTuple

from oddslab.cards.notation import JOKER, RANK_NAMES, RANK_PLURALS, SUITS
from oddslab.dealing.conditions import MAX_NUMBER, UNBOUNDED, Condition, Tally, Within, joined, leaves, negated
from oddslab.dealing.nouns import EACH_RANK, EACH_SUIT, Noun, read_noun, starts_noun
from oddslab.dealing.packs import Pack
from oddslab.dealing.tokens import END, Tokens
from oddslab.errors import InputError, quoted

MAX_DEPTH = 25
MAX_TESTS = 2000

_RANGES = {
    "=": (0, 0),
    "!=": (0, 0),
    ">=": (0, UNBOUNDED),
    ">": (1, UNBOUNDED),
    "<=": (-UNBOUNDED, 0),
    "<": (-UNBOUNDED, -1),
}
_PHRASES = {"at least": ">=", "at most": "<=", "more than": ">", "fewer than": "<", "less than": "<", "exactly": "="}
_NUMBER_WORDS = ("zero", "one", *RANK_NAMES[:9], "eleven", "twelve", "thirteen")
_DIGITS = re.compile("[0-9]+")
_NOTHING = (0,) * (JOKER + 1)


class Question(NamedTuple):
    text: str
    """The question as it was read, with `and` bracketed inside `or`."""
    condition: Condition
    absent: tuple[str, ...]
    """What it counts that the pack does not have."""


class _Clause(NamedTuple):
    text: str
    condition: Condition
    compound: bool = False

    def bracketed(self) -> str:
        return f"({self.text})" if self.compound else self.text


class _Sum(NamedTuple):
    text: str
    tally: Tally = _NOTHING
    constant: int = 0

    def plus(self, other: "_Sum", factor: int, text: str) -> "_Sum":
        tally = tuple(mine + factor * theirs for mine, theirs in zip(self.tally, other.tally, strict=True))
        return _Sum(text, tally, self.constant + factor * other.constant)

    def times(self, factor: int, text: str) -> "_Sum":
        return _Sum("").plus(self, factor, text)


def parse_question(text: str, pack: Pack, hand_size: int) -> Question:
    if not isinstance(text, str):
        raise InputError(f'The question must be text, such as "aces >= 2", not {quoted(text)}.')
    return _Parser(Tokens(text), pack, hand_size).question()


class _Parser:
    def __init__(self, tokens: Tokens, pack: Pack, hand_size: int) -> None:
        self._tokens = tokens
        self._pack = pack
        self._hand_size = hand_size
        self._nouns: list[Noun] = []
        self._depth = 0

    def question(self) -> Question:
        clause = self._either()
        if self._tokens.peek() != END:
            raise self._tokens.error("expected 'and', 'or' or the end of the question.")
        if (tests := sum(1 for _ in leaves(clause.condition))) > MAX_TESTS:
            raise InputError(f"The question is too large: it comes to {tests:,} comparisons, over {MAX_TESTS:,}.")
        supply = self._pack.supply
        absent = [noun.text for noun in dict.fromkeys(self._nouns) if not any(noun.tally[card] for card in supply)]
        return Question(clause.text, clause.condition, tuple(absent))

    def _either(self) -> _Clause:
        return self._series("or", lambda: self._series("and", self._clause))

    def _series(self, conjunction: str, read_part: Callable[[], _Clause]) -> _Clause:
        parts = [read_part()]
        while self._tokens.accept({conjunction}):
            parts.append(read_part())
        if len(parts) == 1:
            return parts[0]
        condition = joined([part.condition for part in parts], every=conjunction == "and")
        return _Clause(f" {conjunction} ".join(part.bracketed() for part in parts), condition, compound=True)

    def _clause(self) -> _Clause:
        word = self._tokens.peek()
        if word == "not":
            with self._nested():
                inner = self._clause()
            return _Clause(f"not ({inner.text})", negated(inner.condition))
        if word == "(" and not self._bracket_holds_sum():
            with self._nested():
                inner = self._either()
            self._close_bracket()
            return inner
        if word == "shape":
            return self._shape()
        if word in ("any", "every"):
            return self._each()
        start, nouns_before = self._tokens.position, len(self._nouns)
        clause = self._in_words() or self._comparison()
        if len(self._nouns) == nouns_before:
            raise self._tokens.error("this counts no cards. Write ranks as words, as in 'nines >= 2'.", start)
        return clause

    @contextmanager
    def _nested(self) -> Iterator[None]:
        """Take a `not` or an opening bracket, and go one level down."""
        if self._depth == MAX_DEPTH:
            raise self._tokens.error(f"the question is nested too deeply; the limit is {MAX_DEPTH} levels.")
        self._tokens.take()
        self._depth += 1
        yield
        self._depth -= 1

    def _close_bracket(self) -> None:
        if not self._tokens.accept({")"}):
            raise self._tokens.error("expected a closing bracket.")

    def _bracket_holds_sum(self) -> bool:
        """Whether the bracket is as in `(aces + kings) >= 4`, which only the word after it shows."""
        ahead = depth = 1
        while depth and self._tokens.peek(ahead) != END:
            depth += {"(": 1, ")": -1}.get(self._tokens.peek(ahead), 0)
            ahead += 1
        return self._tokens.peek(ahead) in (*_RANGES, "+", "-", "*")

    def _in_words(self) -> _Clause | None:
        """`no aces` or `at least two aces`, if that is what comes next."""
        tokens = self._tokens
        if tokens.accept({"no"}):
            return self._compared(self._sum(), "=", _Sum("0"))
        for phrase, sign in _PHRASES.items():
            words = phrase.split()
            if all(tokens.peek(ahead) == word for ahead, word in enumerate(words)):
                tokens.position += len(words)
                number = self._number()
                return self._compared(self._sum(), sign, number)
        return None

    def _comparison(self) -> _Clause:
        left = self._sum()
        text, conditions = left.text, []
        while sign := self._tokens.accept(_RANGES):
            right = self._sum()
            conditions.append(self._compared(left, sign, right).condition)
            text, left = f"{text} {sign} {right.text}", right
        if conditions:
            return _Clause(text, joined(conditions, every=True))
        # Only one card may stand alone: "aces or kings >= 2" could mean several things.
        if left.constant or [weight for weight in left.tally if weight] != [1]:
            raise self._tokens.error(f"expected a comparison (= != < <= > >=) after {quoted(left.text)}.")
        return self._compared(left, ">=", _Sum("1", constant=1))

    def _compared(self, left: _Sum, sign: str, right: _Sum) -> _Clause:
        difference = left.plus(right, -1, "")
        low, high = (bound - difference.constant for bound in _RANGES[sign])
        text = f"{left.text} {sign} {right.text}"
        if max(map(abs, (*difference.tally, difference.constant))) > MAX_NUMBER:
            raise InputError(f"The numbers in {quoted(text)} are too large: they come to over {MAX_NUMBER:,}.")
        return _Clause(text, Within(difference.tally, low, high, inside=sign != "!="))

    def _each(self) -> _Clause:
        """`any rank >= 3` or `every suit >= 2`."""
        quantifier = self._tokens.take()
        kind = self._tokens.accept({"suit", "rank"})
        if kind is None:
            raise self._tokens.error(f"expected 'suit' or 'rank', as in '{quantifier} suit >= 2'.")
        sign = self._tokens.accept(_RANGES)
        if sign is None:
            raise self._tokens.error("expected one of = != < <= > >=.")
        number = self._number()
        nouns = EACH_SUIT if kind == "suit" else [EACH_RANK[rank] for rank in self._pack.ranks]
        conditions = [self._compared(_Sum(*noun), sign, number).condition for noun in nouns]
        return _Clause(f"{quantifier} {kind} {sign} {number.text}", joined(conditions, every=quantifier == "every"))

    def _shape(self) -> _Clause:
        """`shape 5-4-x-x` in any suits, or `shape 5=4=3=1` from spades down to clubs, as bridge players write."""
        start = self._tokens.position
        self._tokens.take()
        lengths, separator = self._suit_lengths()
        text = separator.join("x" if length is None else str(length) for length in lengths)
        total = sum(filter(None, lengths))
        if total > self._hand_size or (None not in lengths and total + self._pack.jokers < self._hand_size):
            reason = f"{text} is {total} cards, but the hand has {self._hand_size}. Change the shape or --cards."
            raise self._tokens.error(reason, start)
        orders = dict.fromkeys(permutations(lengths)) if separator == "-" else [lengths[::-1]]
        return _Clause(f"shape {text}", joined(map(_has_lengths, orders), every=False))

    def _suit_lengths(self) -> tuple[tuple[int | None, ...], str]:
        tokens = self._tokens
        if re.fullmatch("[0-9x]{4}", tokens.peek()):
            return tuple(None if digit == "x" else int(digit) for digit in tokens.take()), "-"
        separator = "=" if tokens.peek(1) == "=" else "-"
        lengths: list[int | None] = []
        for _ in SUITS:
            if (lengths and not tokens.accept({separator})) or not re.fullmatch("[0-9]+|x", tokens.peek()):
                raise tokens.error("a shape is four suit lengths, as in 'shape 4-3-3-3' or 'shape 5-4-x-x'.")
            lengths.append(None if tokens.accept({"x"}) else self._number().constant)
        return tuple(lengths), separator

    def _sum(self) -> _Sum:
        minus = self._tokens.accept({"-"})
        total = self._term()
        if minus:
            total = total.times(-1, f"-{total.text}")
        while sign := self._tokens.accept({"+", "-"}):
            term = self._term()
            total = total.plus(term, 1 if sign == "+" else -1, f"{total.text} {sign} {term.text}")
        return total

    def _term(self) -> _Sum:
        tokens = self._tokens
        word = tokens.peek()
        is_number = _DIGITS.fullmatch(word) or word in _NUMBER_WORDS
        if is_number and starts_noun(tokens.peek(1)):
            things = f"{word} {tokens.peek(1)}"
            raise tokens.error(f"write 'exactly {things}' or 'at least {things}', and join conditions with 'and'.")
        if not is_number or tokens.peek(1) == "of":  # The two of clubs is no number.
            things_counted = self._things()
            return _weighted(things_counted, self._number()) if tokens.accept({"*"}) else things_counted
        if word in RANK_NAMES:
            plural = RANK_PLURALS[RANK_NAMES.index(word)]
            raise tokens.error(f"write {plural} for the rank, or {_NUMBER_WORDS.index(word)} for the number.")
        number = self._number()
        return _weighted(self._things(), number) if tokens.accept({"*"}) else number

    def _things(self) -> _Sum:
        if self._tokens.peek() != "(":
            self._nouns.append(read_noun(self._tokens))
            return _Sum(*self._nouns[-1])
        with self._nested():
            inner = self._sum()
        self._close_bracket()
        return inner._replace(text=f"({inner.text})")

    def _number(self) -> _Sum:
        word = self._tokens.peek()
        if word in _NUMBER_WORDS:
            value = _NUMBER_WORDS.index(word)
        elif _DIGITS.fullmatch(word) and float(word) <= MAX_NUMBER:
            value = int(float(word))
        else:
            raise self._tokens.error(f"expected a whole number from 0 to {MAX_NUMBER:,}.")
        self._tokens.take()
        return _Sum(str(value), constant=value)


def _weighted(things: _Sum, weight: _Sum) -> _Sum:
    return things.times(weight.constant, f"{weight.text} * {things.text}")


def _has_lengths(lengths: Sequence[int | None]) -> Condition:
    """Suit lengths from clubs up to spades; None is any length."""
    ranges = [(0, UNBOUNDED) if length is None else (length, length) for length in lengths]
    return joined([Within(suit.tally, *bounds) for suit, bounds in zip(EACH_SUIT, ranges, strict=True)], every=True)
