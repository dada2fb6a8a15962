"""Which games and players this package serves, and their rules in words. Nothing here imports Numba."""

from oddslab.solitaire.model.engine import Choice
from oddslab.solitaire.model.rules import AccordionRules, BuildingRules, DevilsGripRules, GolfRules, Rules

_PLAYERS = "oddslab.solitaire.small.players"
_CHOICES = {
    "solver": Choice(_PLAYERS, "Solver", max_nodes=5_000_000, seconds=0.03),
    "expert": Choice(_PLAYERS, "Expert", effort=10_000, seconds=0.015),
    "greedy": Choice(_PLAYERS, "Greedy", seconds=1e-5),
    "random": Choice(_PLAYERS, "Random", seconds=1e-5),
}


def choose(rules: Rules, player: str) -> Choice | None:
    if isinstance(rules, BuildingRules) or (player == "expert" and not rules.hides_cards):
        return None
    return _CHOICES.get(player)


def describe(rules: GolfRules | AccordionRules | DevilsGripRules) -> list[str]:
    if isinstance(rules, GolfRules):
        return _golf(rules)
    return _accordion(rules) if isinstance(rules, AccordionRules) else _devils_grip(rules)


def _golf(rules: GolfRules) -> list[str]:
    heights = rules.columns[:1] if len(set(rules.columns)) == 1 else rules.columns
    columns = "one column" if len(rules.columns) == 1 else f"{len(rules.columns)} columns"
    return [
        f"Deal {columns} of {', '.join(map(str, heights))}, all face up.",
        f"{'The ace of spades' if rules.placed else 'The next card'} starts a pile.",
        "A column's top card goes on the pile if it is one rank higher or lower, in any suit.",
        "Kings and aces are neighbours."
        if rules.wrap
        else "Kings and aces are not neighbours, but a queen may go on a king.",
        "The rest is a stock, turned onto the pile a card at a time, whenever you wish, once through."
        if rules.stock
        else "There is no stock.",
        "Clear the columns to win.",
    ]


def _accordion(rules: AccordionRules) -> list[str]:
    more = f", then {rules.lookahead} more" if rules.lookahead else ""
    return [
        f"Deal {rules.cards} cards in one row.",
        "A pile may go onto the pile one or three places to its left, if their top cards share a suit or a rank.",
        "The row closes up after each move.",
        f"A player lays cards out until some pile can move{more}, and must then move. The solver sees the whole row."
        if rules.hides_cards
        else "The whole row is in view from the start.",
        "End with one pile to win.",
    ]


def _devils_grip(rules: DevilsGripRules) -> list[str]:
    passes = {None: "as often as you like", 1: "once through"}.get(rules.passes, f"{rules.passes} times through")
    return [
        "Take the aces out of two packs, and deal three rows of eight, face up.",
        "Build in suit: 2-5-8-J in the top row, 3-6-9-Q in the middle and 4-7-10-K at the bottom.",
        "Piles may swap places at any time, so rows never limit play, and lines of moves leave the swaps out.",
        "A whole pile, or the top of the waste, goes on any pile whose top card it follows, begun properly or not.",
        "A gap is filled at once from the top of the stock or, if that is empty, from the top of the waste.",
        f"Turn the stock {rules.draw} at a time, {passes}.",
        "Your score is the cards left in the stock and waste. None is a win.",
    ]
