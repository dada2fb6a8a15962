import os
import shutil
import subprocess
import sys

import pytest

from tests.helpers import ROOT

CALLER = """
from oddslab.jit.decorator import kernel
from oddslab.middle import (
    doubled,
)

@kernel
def answer():
    return doubled()
"""
MIDDLE = """
from oddslab import constants
from oddslab.jit.decorator import kernel

@kernel
def doubled():
    return 2 * constants.VALUE
"""


@pytest.fixture
def package(tmp_path):
    """A copy of the plumbing, with a kernel that reaches a constant two files away."""
    copy = tmp_path / "oddslab"
    shutil.copytree(ROOT / "oddslab" / "jit", copy / "jit")
    for name, source in {"__init__": "", "caller": CALLER, "middle": MIDDLE, "constants": "VALUE = 1"}.items():
        (copy / f"{name}.py").write_text(source)
    return copy


def call(package, cache):
    run = subprocess.run(
        [sys.executable, "-B", "-c", "from oddslab.caller import answer; print(answer())"],
        cwd=package.parent,
        env=os.environ | {"ODDSLAB_CACHE_DIR": str(cache)},
        capture_output=True,
        text=True,
        check=True,
    )
    return int(run.stdout), run.stderr.count("Compiling")


def test_the_cache_is_used_until_a_dependency_changes(package, tmp_path):
    assert call(package, tmp_path / "cache") == (2, 1)
    (package / "unrelated.py").write_text("VALUE = 9")
    assert call(package, tmp_path / "cache") == (2, 0)
    (package / "constants.py").write_text("VALUE = 4")
    assert call(package, tmp_path / "cache") == (8, 1)
    assert not list(package.rglob("*.nbi"))  # Nothing is written into the install.


def test_kernels_run_with_nowhere_to_cache(package):
    assert call(package, package / "caller.py" / "cache") == (2, 1)
