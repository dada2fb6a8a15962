"""Video poker pay tables: the built-in ones and users' own, all TOML files."""

import os
import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from oddslab.errors import InputError, quoted, unknown_name
from oddslab.inputs.files import FilePath, read_text
from oddslab.poker.rules.games import Game, parse_game
from oddslab.poker.rules.pay_lines import Line, Pattern, parse_pattern

_FOLDER = Path(__file__).parents[1] / "paytables"
_SETTINGS: dict[str, tuple[Any, str]] = {
    "name": (str, "text in quotes"),
    "jokers": (int, "a whole number"),
    "bug": (bool, "true or false"),
    "wild": (str | int | list, 'ranks or cards, as in "2"'),
    "pays": (dict, "a section, [pays]"),
}
_MOST_LINES = 40
_MOST_PAY = 1e9


class PayTable(NamedTuple):
    """`pays` is what one coin returns, the stake included. A hand is paid by the best line that it fits."""

    name: str
    game: Game
    lines: tuple[Line, ...]

    @property
    def heading(self) -> str:
        return replace(self.game, title=self.name).heading


def parse_pay_table(source: FilePath) -> PayTable:
    """From a built-in name or a file."""
    path = _locate(source)
    where = f"the pay table {source}"
    try:
        settings = tomllib.loads(read_text(path, "pay table"))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"The pay table {source} is not valid TOML: {error}.") from None
    _check_settings(settings, where)
    try:
        game = parse_game("draw", settings.get("jokers"), settings.get("bug", False), settings.get("wild"))
    except InputError as error:
        raise InputError(f"In {where}: {str(error).replace('--', '')}") from None
    lines: dict[Pattern, Line] = {}
    for name, pays in settings["pays"].items():
        pattern = parse_pattern(name, game, where)
        if isinstance(pays, bool) or not isinstance(pays, int | float) or not 0 <= pays <= _MOST_PAY:
            raise InputError(f"{name} in {where} must pay a number from 0 to {_MOST_PAY:,.0f}, not {quoted(pays)}.")
        if pattern in lines:
            raise InputError(f"{lines[pattern].name} and {name} in {where} are the same hand. Keep one.")
        lines[pattern] = Line(name, pays, pattern)
    return PayTable(" ".join(settings.get("name", "").split()) or path.stem, game, tuple(lines.values()))


def _locate(source: FilePath) -> Path:
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"A pay table is a built-in name or a TOML file, not {quoted(source)}.")
    if isinstance(source, str):
        built_in = {path.stem: path for path in sorted(_FOLDER.glob("*.toml"))}
        if found := built_in.get(source.strip().lower().replace("_", "-")):
            return found
        if not (os.path.exists(source) or "." in source or os.sep in source):
            raise unknown_name("pay table", source, [*built_in, "or give a TOML file"])
    return Path(source)


def _check_settings(settings: dict[str, Any], where: str) -> None:
    for key, value in settings.items():
        if key not in _SETTINGS:
            raise InputError(
                f"Unknown key {quoted(key)} in {where}. The keys are name, jokers, bug and wild; hands go under [pays]."
            )
        kind, expected = _SETTINGS[key]
        if not isinstance(value, kind):
            raise InputError(f"{key} in {where} must be {expected}, not {quoted(value)}.")
    if misplaced := [key for key in settings.get("pays", ()) if key in _SETTINGS]:
        raise InputError(f"{misplaced[0]} in {where} must stand above [pays].")
    if not 1 <= len(settings.get("pays", ())) <= _MOST_LINES:
        raise InputError(f"There must be 1 to {_MOST_LINES} hands under [pays] in {where}, such as flush = 6.")
