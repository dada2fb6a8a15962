"""The `oddslab` command."""

import gc
import os
import sys

INTERRUPTED = 130


def main() -> None:
    # Start-up is most of a small query: spare it BLAS's threads, and collections among objects that will all live on.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)
    try:
        from oddslab.cli.root import app

        app(prog_name="oddslab")
    except KeyboardInterrupt:
        _leave_at_once()
    except SystemExit as ending:
        if ending.code == INTERRUPTED:
            _leave_at_once()
        raise
    finally:
        gc.freeze()


def _leave_at_once() -> None:
    """A normal exit would wait for threads that may be deep in the compiler."""
    try:
        sys.stdout.flush()
        if sys.stderr.isatty():
            sys.stderr.write("\x1b[?25h")  # A progress bar may have hidden the cursor.
        sys.stderr.flush()
    finally:
        os._exit(INTERRUPTED)
