"""Random rules on short packs, where a plain search can try everything."""

import random

from oddslab.errors import InputError
from oddslab.solitaire.model.rules import BuildingRules
from oddslab.solitaire.reading.rule_values import CHOICES, check_playable


def random_rules(seed, ranks=(3, 4, 5)):
    choose = random.Random(seed).choice
    while True:
        columns = tuple(choose([0, 1, 2, 3, 4, 5, 6]) for _ in range(choose([2, 3, 3, 4])))
        hides, cells, decks = choose([False, True]), choose([0, 0, 0, 1, 2]), choose([1, 1, 1, 1, 2])
        keys = {key: choose(CHOICES[key]) for key in ("build", "moves", "spaces", "foundations")}
        keys |= {"cells": cells, "filled_cells": choose(range(cells + 1)), "reserve": choose([0, 0, 2, 4])}
        keys |= {"decks": decks, "ranks": choose(ranks) if decks == 1 else choose(ranks) // 2 + 1}
        if seed % 10 == 0:
            keys = {"jokers": True, "moves": "runs", "spaces": "kings", "ranks": min(ranks)}
        rules = BuildingRules(
            columns=columns,
            face_down=tuple(choose(range(max(size, 1))) if hides else 0 for size in columns),
            draw=choose([1, 2, 3]),
            passes=choose([1, 2, None]),
            take_back=choose([False, False, True]),
            **keys,
        )
        try:
            check_playable(rules)
        except InputError:
            continue
        return rules
