"""Text files as editors and spreadsheets save them."""

import codecs
import os
from pathlib import Path
from typing import TypeAlias

from oddslab.errors import InputError

FilePath: TypeAlias = str | os.PathLike[str]

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


def read_text(path: FilePath, what: str, max_megabytes: int = 1) -> str:
    """A file's text, with plain line ends and no byte-order mark. `what` names it, as in "range file"."""
    limit = max_megabytes * 2**20
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"Cannot read the {what} {path}: {getattr(error, 'strerror', None) or error}.") from None
    if len(data) > limit:
        raise InputError(f"The {what} {path} is over the limit of {max_megabytes} MB.")
    text = _decode(data)
    if text is None or "\0" in text:
        raise InputError(f"The {what} {path} is not a text file. Save it as plain text (UTF-8).")
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    if not text.strip():
        raise InputError(f"The {what} {path} is empty.")
    return text


def _decode(data: bytes) -> str | None:
    encodings = [name for mark, name in _MARKS if data.startswith(mark)][:1]
    if not encodings and b"\0" in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return None
