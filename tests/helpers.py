"""What the tests of every game share."""

import itertools
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

from typer.testing import CliRunner

from oddslab.cli.root import app

DATA = Path(__file__).parent / "data"
ROOT = Path(__file__).parents[1]


def reference(name):
    """A JSON or JSON Lines file from tests/data."""
    text = (DATA / name).read_text(encoding="utf-8")
    return [json.loads(line) for line in text.splitlines()] if name.endswith(".jsonl") else json.loads(text)


def words(line):
    return shlex.split(line) if isinstance(line, str) else [str(word) for word in line]


def invoke(line):
    """Run a command line, given as text or as a list, in this process."""
    return CliRunner().invoke(app, words(line), prog_name="oddslab", catch_exceptions=False, env={"COLUMNS": "80"})


def cli_text(line):
    """What a successful command prints."""
    run = invoke(line)
    assert run.exit_code == 0, run.stderr
    return run.stdout


def cli_json(line):
    return json.loads(cli_text([*words(line), "--format", "json"]))


def cli_error(line):
    """The message of a command that must be refused as bad input."""
    run = invoke(line)
    assert (run.exit_code, run.stdout) == (2, ""), run.output
    return run.stderr


def run_python(*arguments, **environment):
    """Run a fresh interpreter, for what cannot be seen from inside this one."""
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, cwd=ROOT, env=os.environ | environment, timeout=600)


def assert_legible(figure):
    """No text that is drawn may leave the figure or overlap another."""
    from unittest.mock import patch

    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.text import Text

    boxes, draw = {}, Text.draw

    def draw_and_measure(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text().strip():
            boxes[text] = Text.get_window_extent(text, renderer).padded(-1)

    with patch.object(Text, "draw", draw_and_measure):
        FigureCanvasAgg(figure).draw()
    assert boxes
    for text, box in boxes.items():
        assert figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max), f"{text} is clipped"
    for (one, box), (other, other_box) in itertools.combinations(boxes.items(), 2):
        assert not box.overlaps(other_box), f"{one} overlaps {other}"
