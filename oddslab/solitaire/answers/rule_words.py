"""A game's rules in words, made from the record that the engines play by."""

from oddslab.results.wording import counted, listed, money
from oddslab.solitaire.model.pack import RANK_COUNT, RANK_LETTERS
from oddslab.solitaire.model.rules import BuildingRules, Rules
from oddslab.solitaire.small.entry import describe

_BUILDS = {"alternating": "in alternating colours", "suit": "in suit", "colour": "in one colour", "any": "in any suit"}
_MOVES = {
    "single": "Cards move one at a time.",
    "runs": "Any part of a run moves together.",
    "whole": "Between columns, the face-up cards move only all together.",
    "groups": "Any face-up card moves, with all that lies on it.",
}
_JOKERS = (
    "A red and a black joker each stand for any card of their colour, in a column or on a foundation.",
    "From the waste, a joker may not stand for a card when both real ones are face up in columns or on foundations.",
    "An available real card may take its joker's place. That joker, like one turned up in a column, is held for later.",
    "Only real cards count as played, and a joker never comes back from a foundation by itself.",
)


def rule_sentences(rules: Rules) -> list[str]:
    if not isinstance(rules, BuildingRules):
        return describe(rules)
    sentences = [
        *_layout(rules),
        _foundations(rules),
        f"Columns build down {_BUILDS[rules.build]}{_wrapping(rules)}.",
        _MOVES[rules.moves],
        _spaces(rules),
        _stock(rules) if rules.stock else "",
        f"{'Cards may come' if rules.take_back else 'Nothing comes'} back from the foundations.",
        *(_JOKERS if rules.jokers else ()),
        f"The stake is {money(rules.stake)}, and each card played pays {money(rules.pays)}." if rules.pays else "",
    ]
    return list(filter(None, sentences))


def rules_text(rules: Rules) -> str:
    return " ".join(rule_sentences(rules))


def _layout(rules: BuildingRules) -> list[str]:
    pack = "One deck" if rules.decks == 1 else "Two decks"
    pack += f", A to {RANK_LETTERS[rules.ranks - 1]} only" if rules.ranks < RANK_COUNT else ""
    if not any(rules.face_down):
        facing = "all face up"
    elif all(hidden == dealt - 1 for dealt, hidden in zip(rules.columns, rules.face_down, strict=True)):
        facing = "top card face up"
    else:
        facing = f"with {_counts(rules.face_down)} face down"
    filled = f", {rules.filled_cells} filled at the start" if rules.filled_cells else ""
    return [
        f"{pack}; {counted(len(rules.columns), 'column')} of {_counts(rules.columns)}, {facing}.",
        f"{counted(rules.cells, 'cell')} for one card each{filled}." if rules.cells else "",
        f"A reserve of {rules.reserve}, whose top card shows and may be played." if rules.reserve else "",
    ]


def _counts(counts: tuple[int, ...]) -> str:
    if len(set(counts)) == 1:
        return str(counts[0])
    if len(counts) > 2 and counts == tuple(range(counts[0], counts[-1] + 1)):
        return f"{counts[0]} to {counts[-1]}"
    return listed(map(str, counts))


def _foundations(rules: BuildingRules) -> str:
    start = {
        "empty": "the ace",
        "aces": "the aces, which start there",
        "dealt": "the base rank, which one card dealt there sets",
    }
    return f"Foundations rise in suit from {start[rules.foundations]}."


def _wrapping(rules: BuildingRules) -> str:
    return "; ranks wrap, but nothing goes on a card of the base rank" if rules.foundations == "dealt" else ""


def _spaces(rules: BuildingRules) -> str:
    is_king = rules.foundations != "dealt" and rules.ranks == RANK_COUNT
    kings = "only a king" if is_king else "only a card of the last rank"
    filler = {"any": "any card", "kings": kings, "waste": "only a card from the waste", "none": "nothing"}[rules.spaces]
    if rules.reserve:
        return f"The reserve fills a space at once; when it is gone, {filler} may."
    return f"{filler.capitalize()} fills a space."


def _stock(rules: BuildingRules) -> str:
    passes = "unlimited passes" if rules.passes is None else counted(rules.passes, "pass", "passes")
    return f"A stock of {rules.stock}: draw {rules.draw}, {passes}."
