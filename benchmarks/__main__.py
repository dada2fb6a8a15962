"""Prints the tables of docs/performance.md. The exit status is 1 if oddslab and a peer disagree."""

import argparse
import os
import platform
import re
import shlex
import sys
from importlib.metadata import version
from pathlib import Path

from benchmarks import contests, fc_solve, others, scaling
from benchmarks.work import WORK

PARTS = [*(work.name for work in WORK), "libraries", "hidden-cards", "start-up", "scaling", "cluster"]
PEERS = sorted({"lonelybot-player", *(work.peer for work in WORK)})


def hardware() -> str:
    cpu_info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpu_info.read_text()) if cpu_info.exists() else None
    software = f"{platform.system()}, Python {platform.python_version()}, Numba {version('numba')}"
    return f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores; {software}."


def peer(text: str) -> tuple[str, list[str]]:
    name, _, command = text.partition("=")
    if name not in PEERS or not command:
        raise argparse.ArgumentTypeError(f"give NAME=COMMAND, with a name from: {', '.join(PEERS)}")
    return name, shlex.split(command)


def main() -> bool:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--peer", action="append", type=peer, default=[], metavar="NAME=COMMAND", help=", ".join(PEERS))
    parser.add_argument("--repeats", type=int, default=3, help="turns that each median is taken over")
    options = parser.parse_args()
    installed = {"fc-solve": [sys.executable, fc_solve.__file__]} if fc_solve.LIBRARY else {}
    peers = installed | dict(options.peer)

    print(hardware())
    agreed = contests.run_contests(options.only, peers, options.repeats)
    if "libraries" in options.only:
        agreed &= others.run_python_libraries()
    if "hidden-cards" in options.only:
        others.run_hidden_cards(peers.get("lonelybot-player"))
    if "start-up" in options.only:
        contests.run_start_up(options.repeats)
    if "scaling" in options.only:
        scaling.run_scaling(options.repeats)
    if "cluster" in options.only:
        agreed &= scaling.run_cluster()
    return agreed


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
