"""Options that several groups share. Values stay text here: the library reads them, so both give the same messages."""

from inspect import Parameter
from typing import Annotated, Any

import typer


def text_option(metavar: str, help: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=help, show_default=False)


def shared_option(name: str, option: Any, kind: Any = str | None, default: Any = None) -> Parameter:
    """An option for `command(shared=...)`, which reaches the command's `**options`."""
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, option])


WORKERS = (shared_option("workers", text_option("N", "Threads to use. Default: all usable cores.")),)

SAMPLING = (
    shared_option("margin", text_option("CHANCE", "Sample until the 95% half-width is this, as in 0.1%.")),
    shared_option("seed", text_option("N", "Repeat a sampled run. Default: a new seed, which is printed.")),
    *WORKERS,
    shared_option("journal", text_option("FILE", "Keep finished batches here; the same command resumes from it.")),
    shared_option("cluster", text_option("ADDRESS", "Run on this Dask scheduler, or 'local' to start one.")),
)
