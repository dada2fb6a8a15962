"""A file of finished batches, from which a run resumes. Nothing is written until every check has passed."""

import logging
import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO, NamedTuple

import numpy as np

from oddslab.errors import InputError, quoted
from oddslab.inputs.files import FilePath
from oddslab.runner import journal_format
from oddslab.runner.job import Batch, Record, SampledJob
from oddslab.runner.journal_format import Entry
from oddslab.runner.plan import SEED_LIMIT, new_seed

_MAX_LINE_BYTES = 64 * 2**20
# A written line survives the death of the process at once; syncing bounds what a power cut can take.
_SYNC_SECONDS = 1.0
_START_AFRESH = "Give another file name to start afresh."


class _Place(NamedTuple):
    offset: int
    budget: int


@contextmanager
def open_journal(path: FilePath, job: SampledJob, seed: int | None) -> Iterator["Journal"]:
    try:
        descriptor = os.open(os.path.expanduser(path), os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0), 0o666)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot open the journal {path}: {getattr(error, 'strerror', error)}.") from None
    if not stat.S_ISREG(os.fstat(descriptor).st_mode):
        os.close(descriptor)
        raise InputError(f"Cannot use {path} as a journal: it is not an ordinary file.")
    with os.fdopen(descriptor, "rb") as file:
        _lock(descriptor, path)
        journal = Journal(file, os.fspath(path), job, seed)
        try:
            yield journal
        finally:
            journal.sync()


class Journal:
    """Knows where each batch of earlier runs lies in the file, and reads a record only when it is wanted."""

    def __init__(self, file: BinaryIO, name: str, job: SampledJob, seed: int | None) -> None:
        self._file, self._name, self._job = file, name, job
        self._places: dict[tuple[int, int], _Place] = {}
        self._synced = time.monotonic()
        self._end = 0
        self._line_is_open = False
        first_line = file.readline(_MAX_LINE_BYTES)
        header = journal_format.parse_header(first_line)
        if header is not None:
            self.seed = self._checked_seed(header, seed)
            self._read_places(first_line)
        elif journal_format.is_cut_header(first_line):
            self.seed = new_seed() if seed is None else seed
            self._write(journal_format.header_line(journal_format.new_header(job, self.seed)))
            self.sync()
        else:
            raise InputError(f"{name} is not an oddslab journal. {_START_AFRESH}")

    def is_finished(self, batch: Batch) -> bool:
        place = self._places.get((batch.number, batch.size))
        return place is not None and place.budget == self._job.budget

    def record(self, batch: Batch) -> Record | None:
        """What an earlier run found for this batch, under this budget or a smaller one."""
        place = self._places.get((batch.number, batch.size))
        if place is None:
            return None
        self._file.seek(place.offset)
        entry = journal_format.parse_entry(self._file.readline(_MAX_LINE_BYTES))
        if entry is None:
            raise InputError(f"The journal {self._name} was changed while this run was reading it.")
        return entry.record

    def append(self, batch: Batch, record: Record) -> None:
        retried = (batch.number, batch.size) in self._places
        self._write(journal_format.entry_line(Entry(batch.number, batch.size, self._job.budget, retried, record)))
        if time.monotonic() - self._synced > _SYNC_SECONDS:
            self.sync()

    def sync(self) -> None:
        try:
            os.fsync(self._file.fileno())
        except OSError as error:
            raise self._write_error(error) from None
        self._synced = time.monotonic()

    def _checked_seed(self, header: dict[str, Any], seed: int | None) -> int:
        ours = journal_format.new_header(self._job, 0)
        if header.get("version") != journal_format.FORMAT_VERSION:
            raise InputError(
                f"The journal {self._name} has format version {quoted(header.get('version'))}, "
                "which this oddslab cannot read. Upgrade oddslab."
            )
        stored_seed = header.get("seed")
        if not (isinstance(stored_seed, int) and 0 <= stored_seed < SEED_LIMIT) or not isinstance(
            header.get("question"), dict
        ):
            raise InputError(f"The first line of the journal {self._name} is damaged. {_START_AFRESH}")
        theirs = {"command": header.get("command"), **header["question"]}
        asked = {"command": ours["command"], **ours["question"]}
        for key in {**asked, **theirs}:
            if theirs.get(key) != asked.get(key):
                raise InputError(
                    f"The journal {self._name} is for another question: it has {key} {quoted(theirs.get(key))}, "
                    f"not {quoted(asked.get(key))}. {_START_AFRESH}"
                )
        self._written_by = header.get("written_by")
        if any(header.get(key) != ours[key] for key in ("engine", "batch_size")):
            raise self._engine_error()
        if seed not in (None, stored_seed):
            raise InputError(
                f"The journal {self._name} has seed {stored_seed}, not {seed}. Leave out --seed to resume."
            )
        return stored_seed

    def _read_places(self, first_line: bytes) -> None:
        offset = self._end = len(first_line)
        self._line_is_open = not first_line.endswith(b"\n")
        damaged, specimen = 0, None
        while line := self._file.readline(_MAX_LINE_BYTES):
            entry, whole = journal_format.parse_entry(line), line.endswith(b"\n")
            if entry is not None:
                self._places[entry.number, entry.size] = _Place(offset, entry.budget)
                if specimen is None and entry.budget == self._job.budget and not entry.retried:
                    specimen = entry
            damaged += entry is None and whole and bool(line.strip())
            offset += len(line)
            if entry is not None or whole:  # Only a last line that a crash cut short is ever written over.
                self._end, self._line_is_open = offset, not whole
        self._check_budget()
        if specimen is not None:
            self._check_engine(specimen)
        if damaged:
            logging.getLogger("oddslab").warning("%s: %d damaged lines are passed over.", self._name, damaged)
        if self._places:
            logging.getLogger("oddslab").warning("Resuming from %s, with its seed %d.", self._name, self.seed)

    def _check_budget(self) -> None:
        largest = max((place.budget for place in self._places.values()), default=0)
        if largest > self._job.budget:
            raise InputError(
                f"The journal {self._name} was run with --max-nodes {largest:,}. Give at least that much to resume."
            )

    def _check_engine(self, entry: Entry) -> None:
        """Redo one batch. This also catches a changed engine whose number nobody raised."""
        redone = self._job.run_batch(Batch(self.seed, entry.number, entry.number * self._job.batch_size, entry.size))
        if redone.keys() != entry.record.keys() or not all(
            np.shape(values) == entry.record[name].shape and np.allclose(values, entry.record[name], rtol=1e-12)
            for name, values in redone.items()
        ):
            raise self._engine_error()

    def _engine_error(self) -> InputError:
        return InputError(
            f"The journal {self._name} comes from an engine whose results differ from this one's "
            f"(it was written by {self._written_by}). Resume it with that version. {_START_AFRESH}"
        )

    def _write(self, line: bytes) -> None:
        descriptor = self._file.fileno()
        unwritten = data = b"\n" * self._line_is_open + line
        # The buffered reader trusts the descriptor's position, so it is put back afterwards.
        reading_at = os.lseek(descriptor, 0, os.SEEK_CUR)
        try:
            os.ftruncate(descriptor, self._end)
            os.lseek(descriptor, self._end, os.SEEK_SET)
            while unwritten:
                unwritten = unwritten[os.write(descriptor, unwritten) :]
        except OSError as error:
            os.ftruncate(descriptor, self._end)
            raise self._write_error(error) from None
        finally:
            os.lseek(descriptor, reading_at, os.SEEK_SET)
        self._end += len(data)
        self._line_is_open = False

    def _write_error(self, error: OSError) -> InputError:
        return InputError(
            f"Cannot write to the journal {self._name}: {error.strerror}. "
            "What it holds is safe: make room, and run the same command again."
        )


def _lock(descriptor: int, path: FilePath) -> None:
    """The system drops this lock when its process dies, so a crash leaves none behind."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        raise InputError(f"The journal {path} is in use by another run. Wait for it, or give another name.") from None
    except OSError as error:
        raise InputError(f"Cannot lock the journal {path}: {error.strerror}. Keep it on a local disk.") from None
