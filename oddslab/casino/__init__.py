"""Banking games: what each bet costs, and the best play."""

from typing import TYPE_CHECKING

from oddslab.lazy import lazy_exports

__all__ = ["baccarat", "caribbean_stud", "chemin_de_fer", "faro", "home_red_dog", "in_between", "red_dog"]

if TYPE_CHECKING:
    from oddslab.casino.chemmy import chemin_de_fer
    from oddslab.casino.faro_bank import faro
    from oddslab.casino.high_card_pool import home_red_dog
    from oddslab.casino.punto_banco import baccarat
    from oddslab.casino.spreads import in_between, red_dog
    from oddslab.casino.stud.answers import caribbean_stud
else:
    __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            "baccarat": "punto_banco",
            "caribbean_stud": "stud.answers",
            "chemin_de_fer": "chemmy",
            "red_dog": "spreads",
            "in_between": "spreads",
            "home_red_dog": "high_card_pool",
            "faro": "faro_bank",
        },
    )
