"""Reads a finished run's folder into frames."""

from __future__ import annotations

import hashlib
import io
import json
import re
import warnings
from collections import defaultdict
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from assay import _notebook
from assay._engine import StrPath, absolute, call
from assay._errors import GovernanceError, InvalidError, Problem, StoppedError

if TYPE_CHECKING:
    import pandas as pd

_FIGURES = ["value", "ci_low", "ci_high", "ci_level", "p"]
_COUNTS = ["n_tasks", "n_effective", "n_missing", "attempt", "look", "seed"]
# The engine puts an apostrophe before text that a spreadsheet would run, and not before a negative number.
_ESCAPE = r"^'(?= *[=+\-@\t\r])(?!-[0-9]+(?:\.[0-9]+)?\Z)"


def load(folder: StrPath) -> Run:
    """Opens a finished run, after checking its files against their digests. It does not derive anything again."""
    run = Run(folder)
    if not all(run._matches(name) for name in run._digests):
        # The engine knows which changes are harmless, and it names the cause of the others.
        call("audit", run.folder)
    if run._findings:
        warnings.warn("\n".join(run._findings), stacklevel=2)
    return run


class Run:
    """A finished run, from `assay.run` or `assay.load`. Each frame is read when it is first used."""

    __module__ = "assay"

    def __init__(self, folder: StrPath) -> None:
        self.folder = Path(absolute(folder))
        sums = self.folder / "SHA256SUMS"
        if not sums.is_file():
            if not (self.folder / "manifest.json").is_file():
                message = "this is not a run folder. Give one such as runs/NAME, and unpack a zip first."
                raise InvalidError(problems=[Problem(str(folder), 1, "invalid", message)])
            # The engine tells a run that is unfinished from one that has lost the file.
            call("audit", self.folder)
        listed = re.findall(r"(?m)^([0-9a-f]{64}) [ *](?:\./)?(.+)", sums.read_text("utf-8", "replace"))
        self._digests: dict[str, str] = {name: digest for digest, name in listed}
        self._rows = self._table("hypotheses.csv", dict.fromkeys(_FIGURES, "float64") | dict.fromkeys(_COUNTS, "Int64"))
        if (self._rows["verdict"] == "PENDING").any():
            message = "this run has rows that are PENDING. Import its labels if it waits for any, and run it again."
            raise StoppedError(problems=[Problem(str(folder), 1, "stopped", message)])
        self._findings = [
            f"Governance found a fault [{finding['code']}]: {finding['message']}"
            for finding in self._lines("5-verdict/findings.jsonl")
        ]
        self._failures = [
            f"{arm['errored']} of {arm['trajectories']} trajectories are missing in {_cell(**arm['cell'])}. "
            f"The first error: {arm.get('error')}"
            for arm in self._lines("3-scores/arms.jsonl")
            if arm["errored"]
        ]

    @cached_property
    def hypotheses(self) -> pd.DataFrame:
        """The verdicts, with a row for each hypothesis and stratum."""
        return self._rows.copy()

    @cached_property
    def turns(self) -> pd.DataFrame:
        """The measures, with a row for each turn of each trajectory."""
        measures = json.loads(self._read("1-tasks/layout.json"))["measures"]
        return self._table("3-scores/turns.csv", dict.fromkeys(measures, "float64") | {"turn": "Int64"})

    @cached_property
    def tasks(self) -> pd.DataFrame:
        """The metrics, with a row for each task in each arm, model and trial."""
        import pandas as pd

        tasks = (line["task"] for line in self._lines("1-tasks/index.jsonl"))
        by_key = {f"{task['family']}\t{task['id']}": task for task in tasks}
        texts, values = [], []
        for name in sorted(self._digests):
            if re.fullmatch(r"3-scores/outcomes-\d+\.jsonl", name):
                for line in self._lines(name):
                    task, cell = by_key[line["task"]], line["cell"]
                    texts.append(
                        {"model": None, "family": task["family"], "task": task["id"], "arm": cell["arm"]}
                        | {"trial": line["trial"], "cluster": task.get("cluster"), "error": line.get("error")}
                        | task["labels"]
                        | cell["coordinates"]
                    )
                    values.append(line["values"])
        described = pd.DataFrame(texts, dtype="string").replace("", pd.NA)
        metrics = pd.DataFrame(values, index=described.index).astype("float64")
        return described.join(metrics.rename(columns=lambda name: f"{name}_metric" if name in described else name))

    def __repr__(self) -> str:
        shown = ["hypothesis", "stratum", "verdict", "standing", "evidence", "value", "ci_low", "ci_high"]
        table = self._rows[shown].fillna({"stratum": ""}).to_string(index=False, max_rows=60)
        caveats = self._rows.dropna(subset="caveats").drop_duplicates(["hypothesis", "caveats"]).head(60)
        notes = [f"Caveat on {row['hypothesis']}: {row['caveats']}" for _, row in caveats.iterrows()]
        return "\n".join([f"Run in {self.folder}", *self._findings, table, *notes])

    def _repr_html_(self) -> str:
        return _notebook.html(self._rows, self._findings, self._failures)

    def _table(self, name: str, numbers: dict[str, str]) -> pd.DataFrame:
        import pandas as pd

        # Before version 3.1, pandas may otherwise change a number's last digit.
        version = tuple(map(int, pd.__version__.split(".")[:2]))
        exact: dict[str, Any] = {"float_precision": "round_trip"} if version < (3, 1) else {}
        table: pd.DataFrame = pd.read_csv(
            io.BytesIO(self._read(name)),
            dtype=defaultdict(lambda: "string", numbers),
            keep_default_na=False,
            na_values=[""],
            **exact,
        )
        for column in table.columns.difference(list(numbers)):
            if table[column].str.startswith("'").any():
                table[column] = table[column].str.replace(re.compile(_ESCAPE), "", regex=True)
        return table

    def _lines(self, name: str) -> list[Any]:
        return [json.loads(line) for line in self._read(name).splitlines()]

    def _matches(self, name: str) -> bool:
        file = self.folder / name
        # The list may be a stranger's, and must not lead to other files on this machine.
        if not (file.is_file() and file.resolve().is_relative_to(self.folder.resolve())):
            return False
        digest = hashlib.sha256()
        with file.open("rb") as stream:
            while block := stream.read(1 << 20):
                digest.update(block)
        return digest.hexdigest() == self._digests[name]

    def _read(self, name: str) -> bytes:
        """Checks the very bytes that are used, since a later run of the study may have replaced the file."""
        file = self.folder / name
        content = file.read_bytes() if file.is_file() else None
        if content is None or hashlib.sha256(content).hexdigest() != self._digests.get(name):
            call("audit", self.folder)
            message = "the file has changed since the run was loaded. Load the run again."
            raise GovernanceError(problems=[Problem(str(file), 1, "tampered", message)])
        return content


def _cell(arm: str, coordinates: dict[str, str], **_: object) -> str:
    return ", ".join(f"{name}={value}" for name, value in ({"arm": arm} | coordinates).items())
