"""The exceptions, of which there is one for each exit code of the command line."""

from collections.abc import Iterable
from typing import NamedTuple


class Problem(NamedTuple):
    """One thing that is wrong. The code is a word such as "drift", and the message says what to do."""

    file: str
    line: int
    code: str
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: error [{self.code}]: {self.message}"


class AssayError(Exception):
    """The base of Assay's exceptions. It is raised itself when the engine cannot start, or dies."""

    __module__ = "assay"

    def __init__(self, message: str = "", problems: Iterable[Problem] = ()) -> None:
        self.problems = tuple(problems)
        shown = [str(problem) for problem in self.problems[:20]]
        if len(self.problems) > len(shown):
            shown.append(f"... and {len(self.problems) - len(shown)} more, which are in the exception's 'problems'.")
        super().__init__(message or "\n".join(shown))


class GovernanceError(AssayError):
    """A check found something, such as drift, leakage or a changed file."""

    __module__ = "assay"


class InvalidError(AssayError):
    """A file or an argument is not valid."""

    __module__ = "assay"


class StoppedError(AssayError):
    """The run has not reached its verdicts. Running it again resumes it."""

    __module__ = "assay"


class NotSupportedError(AssayError):
    """Support was required, and a predicted row is not SUPPORTED."""

    __module__ = "assay"


BY_EXIT_CODE = {1: GovernanceError, 2: InvalidError, 3: StoppedError, 4: NotSupportedError}
