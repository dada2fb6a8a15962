"""Where compiled kernels are kept.

Numba notices a change to a kernel's own file only. Here a module's folder is named after its source and that of every
oddslab module that it imports, directly or not, so a changed callee or constant can never meet old machine code.
"""

import hashlib
import os
import re
import shutil
import time
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

_SOURCE_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(r"^\s*(?:from (oddslab[\w.]*) import (\([^)]*\)|.*)|import (oddslab[\w.]*))", re.MULTILINE)
_CODE_SETTINGS = ("NUMBA_BOUNDSCHECK", "NUMBA_OPT", "NUMBA_LOOP_VECTORIZE", "NUMBA_SLP_VECTORIZE")
_KEEP_OLD_SECONDS = 14 * 24 * 3600


@cache
def _source(module: str) -> str | None:
    stem = _SOURCE_ROOT.joinpath(*module.split("."))
    for path in (stem / "__init__.py", stem.with_suffix(".py")):
        if path.is_file():
            return path.read_text(encoding="utf-8")
    return None


@cache
def _imports(module: str) -> frozenset[str]:
    names = set()
    for origin, members, whole in _IMPORT.findall(_source(module) or ""):
        names.add(origin or whole)
        names.update(f"{origin}.{member}" for member in re.findall(r"\b[a-z_]+\b", members))
    return frozenset(name for name in names if _source(name) is not None)


def fingerprint(module: str) -> str:
    """A digest of everything that can shape the module's machine code, apart from what Numba itself checks."""
    reached, waiting = {module}, [module]
    while waiting:
        fresh = _imports(waiting.pop()) - reached
        reached |= fresh
        waiting += fresh
    parts = [_source(name) or "" for name in sorted(reached)] + [os.environ.get(name, "") for name in _CODE_SETTINGS]
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:16]


@cache
def cache_folder(module: str) -> Path | None:
    """A writable folder for the module's kernels and tables, or None if there can be none."""
    if _source(module) is None:
        return None
    root = Path(os.environ.get("ODDSLAB_CACHE_DIR") or user_cache_path("oddslab"))
    folder = root / module / fingerprint(module)
    try:
        if not folder.is_dir():
            folder.mkdir(parents=True, exist_ok=True)
            _remove_old_builds(folder.parent)
    except OSError:
        return None
    return folder if os.access(folder, os.W_OK) else None


def _remove_old_builds(parent: Path) -> None:
    for build in parent.iterdir():
        if re.fullmatch("[0-9a-f]{16}", build.name) and time.time() - build.stat().st_mtime > _KEEP_OLD_SECONDS:
            shutil.rmtree(build, ignore_errors=True)
