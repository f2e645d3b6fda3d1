"""Runs one command of the engine: shows its progress, stops it on an interrupt, and reads its result."""

import contextlib
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from assay import _java
from assay._errors import BY_EXIT_CODE, AssayError, Problem

StrPath = str | os.PathLike[str]

# The engine gives calls in flight five seconds.
_SECONDS_TO_STOP = 15
_CLEAR_LINE = "\r\x1b[K"
_PROBLEM = re.compile(r".*?:\d+: error \[[a-z-]+\]: |\.\.\. and \d+ more; ")


def call(command: str, *paths: StrPath, **options: object) -> dict[str, Any]:
    """Runs `assay NAME PATH... --OPTION=VALUE...`, and returns its JSON or raises its problems."""
    arguments = [command, *map(absolute, paths), "--format=json"]
    for option, values in options.items():
        flag = "--" + option.replace("_", "-")
        for value in values if isinstance(values, list) else [values]:
            if value is not None and value is not False:
                arguments.append(flag if value is True else f"{flag}={value}")
    redraws = sys.stderr is not None and (sys.stderr.isatty() or "ipykernel" in sys.modules)
    words = _java.command(arguments, redraws, f"-Dassay.caller={os.getpid()}")
    # Files are used because a read from a pipe cannot be interrupted on Windows.
    with tempfile.TemporaryDirectory(prefix="assay-", ignore_cleanup_errors=True) as scratch:
        out, err = Path(scratch, "out"), Path(scratch, "err")
        code = _wait(words, out, err, _Display())
        try:
            result: dict[str, Any] = json.loads(out.read_bytes())
        except ValueError:
            said = (err.read_bytes() + out.read_bytes()).decode(errors="replace").replace(_CLEAR_LINE, "\n").strip()
            kind = BY_EXIT_CODE[code] if code in (2, 3) else AssayError
            raise kind(f"the engine ended with status {code} and no result.\n{said[-4000:]}") from None
    problems = [Problem(*(problem[field] for field in Problem._fields)) for problem in result.pop("problems")]
    if code:
        raise BY_EXIT_CODE.get(code, AssayError)(problems=problems)
    return result


def absolute(path: StrPath) -> str:
    """The engine cannot mistake an absolute path for an option. An address such as s3://runs is left as it is."""
    text = os.fspath(path)
    return text if "://" in text else str(Path(text).expanduser().absolute())


class _Display:
    """Passes on the engine's standard error, less the problems, which the exception will hold."""

    def __init__(self) -> None:
        self._pending = ""
        self._width = 0

    def add(self, text: str) -> None:
        *lines, pending = (self._pending + text).split("\n")
        for line in lines:
            line = line.rpartition(_CLEAR_LINE)[2].rstrip()
            if line and not _PROBLEM.match(line):
                self.redraw("")
                print(line, file=sys.stderr, flush=True)
        _, clear, status = pending.rpartition(_CLEAR_LINE)
        self._pending = clear + status
        if text and clear:
            self.redraw(status)

    def redraw(self, status: str) -> None:
        # Notebooks understand a carriage return, but not the code that clears a line.
        if status or self._width:
            print(f"\r{status:{self._width}}", end="" if status else "\r", file=sys.stderr, flush=True)
        self._width = len(status)


def _wait(words: list[str], out: Path, err: Path, display: _Display) -> int:
    with out.open("wb") as stdout, err.open("wb") as stderr:
        # In a group of its own, the engine and its agents get no signal that is meant for Python.
        process = subprocess.Popen(
            words,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=stdout,
            stderr=stderr,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    try:
        with err.open(encoding="utf-8", errors="replace", newline="") as said:
            while process.returncode is None:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(0.1)
                display.add(said.read())
    except KeyboardInterrupt:
        display.redraw("")
        print("Stopping. Finished work is kept, and the same call resumes it.", file=sys.stderr, flush=True)
        raise
    finally:
        try:
            # Any input asks the engine to stop, if it has not yet ended.
            process.communicate(b"\n", timeout=_SECONDS_TO_STOP)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
        display.redraw("")
    return process.returncode
