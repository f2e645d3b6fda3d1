"""The engine's commands, as functions."""

from __future__ import annotations

import os
import re
import sys
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from assay._engine import StrPath, absolute, call
from assay._errors import InvalidError
from assay._results import Run

if TYPE_CHECKING:
    import pandas as pd


def check(
    *specs: StrPath,
    documents: StrPath | Iterable[StrPath] = (),
    require_frozen: bool = False,
    require_supported: bool = False,
) -> dict[str, Any]:
    """Applies governance to some specs, or to the workspace around the current folder. It runs nothing."""
    return call(
        "check", *specs, document=_paths(documents), require_frozen=require_frozen, require_supported=require_supported
    )


def freeze(spec: StrPath, *, timestamp: str | None = None) -> dict[str, Any]:
    """Checks a study and writes its lock. `timestamp` is the URL of an RFC 3161 authority."""
    return call("freeze", spec, timestamp=timestamp)


def run(spec: StrPath, *, pilot: bool = False, require_supported: bool = False, out: StrPath | None = None) -> Run:
    """Runs or resumes a frozen study, or with `pilot` tries a draft. A finished study is only verified."""
    result = call("run", spec, pilot=pilot, require_supported=require_supported, out=out and absolute(out))
    finished = Run(result["runs"][0]["folder"])
    for failure in finished._failures:
        print(failure, file=sys.stderr)
    return finished


def audit(
    folder: StrPath | Run,
    *,
    documents: StrPath | Iterable[StrPath] = (),
    expect_lock: str | None = None,
    expect_run: str | None = None,
    tsa_cert: StrPath | None = None,
    require_rederived: bool = False,
) -> dict[str, Any]:
    """Derives a run's verdicts again from its folder, or from a zip of it."""
    return call(
        "audit",
        folder.folder if isinstance(folder, Run) else folder,
        document=_paths(documents),
        expect_lock=expect_lock,
        expect_run=expect_run,
        tsa_cert=tsa_cert and absolute(tsa_cert),
        require_rederived=require_rederived,
    )


def draft(outcomes: pd.DataFrame, name: str, *, workspace: StrPath = ".") -> Path:
    """Saves a frame as data/NAME.csv, drafts a recorded study of it, and returns the path of the spec."""
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,99}", name):
        raise InvalidError(
            f"{name!r} cannot name a study. Start with a letter or digit, and use up to 100 letters, digits, "
            "'_', '.' and '-'."
        )
    if outcomes.empty or outcomes.columns.nlevels > 1 or outcomes.columns.has_duplicates:
        raise InvalidError(
            "the frame needs a row for each trajectory or turn, and one level of distinct column names, such as "
            "task, arm and correct."
        )
    levels = [level for level in outcomes.index.names if level is not None and level not in outcomes.columns]
    # One missing value turns a column of whole numbers into floats, and the task 7 must not become "7.0".
    table = (outcomes.reset_index(levels) if levels else outcomes).convert_dtypes()
    # With this line end, every version of Python quotes a cell that holds a carriage return.
    content = table.to_csv(index=False, lineterminator="\r\n").encode()
    file = Path(absolute(workspace), "data", f"{name}.csv")
    if os.path.lexists(file):
        raise InvalidError(f"{file} exists, and nothing is overwritten. Give another name or workspace.")
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content)
    try:
        drafted = call("init", workspace, **{"from": file, "name": name})
    except Exception:
        file.unlink()
        raise
    if drafted["to_fill"]:
        warnings.warn("\n".join(["Before the draft passes assay.check:", *drafted["to_fill"]]), stacklevel=2)
    return Path(drafted["spec"]).absolute()


def _paths(paths: StrPath | Iterable[StrPath]) -> list[str]:
    return [absolute(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
