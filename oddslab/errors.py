"""The one error that users see, and help in wording it."""

from collections.abc import Iterable


class InputError(ValueError):
    """A question that cannot be answered as asked. The message names the value, the cause and, if known, the fix."""


def quoted(value: object, limit: int = 60) -> str:
    """A user's value, fit to stand in a message: in quotes, on one line, and not too long."""
    text = str(value)
    return repr(text if len(text) <= limit else text[:limit] + "...")


def unknown_name(kind: str, name: object, known: Iterable[str]) -> InputError:
    """The error for a name that is not among the known ones; it suggests the nearest."""
    from difflib import get_close_matches

    choices = list(known)
    nearest = get_close_matches(str(name).lower()[:60], choices, n=1)
    hint = f" Did you mean {nearest[0]}?" if nearest else ""
    return InputError(f"Unknown {kind} {quoted(name)}.{hint} Choose from: {', '.join(choices)}.")
