"""Pre-registered experiments on LLM agents. The Java engine does the work, and computes every statistic."""

from assay._commands import audit, check, draft, freeze, run
from assay._errors import AssayError, GovernanceError, InvalidError, NotSupportedError, Problem, StoppedError
from assay._protocol import agent, scorer
from assay._results import Run, load

__all__ = [
    "AssayError",
    "GovernanceError",
    "InvalidError",
    "NotSupportedError",
    "Problem",
    "Run",
    "StoppedError",
    "agent",
    "audit",
    "check",
    "draft",
    "freeze",
    "load",
    "run",
    "scorer",
]
