"""What holds for every command."""

import importlib
import inspect
import json
import os
import pkgutil
import signal
import subprocess
import sys
import time
from functools import partial

import pytest
import typer

import oddslab
from oddslab.cli.root import GROUPS
from tests.helpers import cli_error, cli_json, cli_text, run_python


def commands():
    for group in GROUPS:
        tree = typer.main.get_command(importlib.import_module(f"oddslab.cli.{group}").app)
        if group == "odds":
            yield "odds", tree
        for verb, command in getattr(tree, "commands", {}).items():
            yield f"{group} {verb}", command


COMMANDS = dict(commands())


def function_of(name):
    found = oddslab
    for word in name.replace("-", "_").split():
        found = getattr(found, word)
    return found


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_is_its_function(name):
    accepted = {}
    for parameter in inspect.signature(function_of(name), eval_str=True).parameters.values():
        if parameter.kind is parameter.VAR_KEYWORD:
            (typed_dict,) = parameter.annotation.__args__
            accepted |= dict.fromkeys(typed_dict.__annotations__, "option")
        else:
            accepted[parameter.name] = "option" if parameter.kind is parameter.KEYWORD_ONLY else "argument"
    offered = {parameter.name: parameter.param_type_name for parameter in COMMANDS[name].params}
    assert {key: kind for key, kind in offered.items() if key not in ("format", "output", "plot")} == accepted


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example(name):
    assert f"  oddslab {name}" in cli_text(f"{name} --help").split("Examples:")[1]


def test_no_module_hides_a_function():
    for module in pkgutil.walk_packages(oddslab.__path__, "oddslab."):
        importlib.import_module(module.name)
    assert [name for name in COMMANDS if not callable(function_of(name))] == []


@pytest.mark.parametrize("line", ["--help", "blackjack chart --help", "poker pot-odds --pot 100 --call 5"])
def test_light_commands_import_nothing_heavy(line):
    run = run_python("-X", "importtime", "-m", "oddslab", *line.split())
    imported = {line.split("|")[-1].strip() for line in run.stderr.splitlines()}
    assert run.returncode == 0 and "typer" in imported
    assert not imported & {"numba", "pandas", "matplotlib"}


def test_version_and_completion():
    assert cli_text("--version") == f"oddslab {oddslab.__version__}\n"
    run = run_python("-m", "oddslab", _ODDSLAB_COMPLETE="complete_bash", COMP_WORDS="oddslab poker eq", COMP_CWORD="2")
    assert run.stdout.split() == ["equity"]


def test_a_repeated_option_is_not_silently_dropped():
    assert "--dead is given twice" in cli_error("poker equity AA KK --dead 2c --dead 3c")
    assert "only one of --take-back and --no-take-back" in cli_error("solitaire games golf --take-back --no-take-back")


def test_files_are_saved_by_their_extension(tmp_path):
    for extension, start in {"csv": "player,", "json": "{", "md": "###", "html": "<!doctype"}.items():
        path = tmp_path / f"answer.{extension}"
        cli_text(["poker", "equity", "AhKh", "QsQc", "--output", path])
        assert path.read_text(encoding="utf-8").startswith(start)


def test_an_unusable_path_is_refused_before_the_work(tmp_path):
    assert "no folder" in cli_error(f"poker equity AA KK --trials 1e12 --plot {tmp_path}/no/picture.png")
    assert "overwrite" in cli_error(f"poker equity AA KK --journal {tmp_path}/a.json --output {tmp_path}/a.json")
    assert not list(tmp_path.iterdir())


def test_an_ascii_console_gets_plain_signs():
    run = run_python("-m", "oddslab", "poker", "equity", "A♥K♥", "QQ", "--trials", "1000", PYTHONIOENCODING="ascii")
    assert run.returncode == 0 and "+/-" in run.stdout and "?" not in run.stdout


def test_colour_goes_only_where_it_is_wanted():
    chart = ("-m", "oddslab", "blackjack", "chart", "--decks", "1")
    assert "\x1b" not in cli_text(chart[2:])
    assert ";48;" in run_python(*chart, FORCE_COLOR="1", TERM="xterm-256color").stdout
    assert ";48;" not in run_python(*chart, FORCE_COLOR="1", TERM="xterm-256color", NO_COLOR="1").stdout


def test_a_closed_pipe_is_no_error(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    line = f"-m oddslab poker pot-odds --pot 100 --call 5 --output {tmp_path}/price.csv"
    run = subprocess.run([sys.executable, *line.split()], stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert (run.returncode, run.stderr) == (0, f"Saved {tmp_path}/price.csv\n")


def test_ctrl_c_prints_the_estimate_so_far(tmp_path):
    journal = tmp_path / "run.journal"
    question = "poker equity AA KK --seed 3"
    line = f"-m oddslab {question} --trials 1e12 --format json --journal {journal}"
    # A shell's background jobs ignore Ctrl-C, and pass that on to what they start.
    hear_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    run = subprocess.Popen([sys.executable, *line.split()], stdout=subprocess.PIPE, text=True, preexec_fn=hear_ctrl_c)
    try:
        while run.poll() is None and (not journal.exists() or journal.read_bytes().count(b"\n") < 4):
            time.sleep(0.02)
        run.send_signal(signal.SIGINT)
        answer = json.loads(run.communicate(timeout=60)[0])
    finally:
        run.kill()
    assert run.returncode == 130 and answer["summary"]["partial"] is True
    assert answer["rows"] == cli_json(f"{question} --trials {answer['summary']['trials']}")["rows"]
