"""Serves a function as the program of a `command` provider or grader."""

import dis
import inspect
import json
import os
import sys
import traceback
from collections.abc import Awaitable, Callable, Mapping
from functools import cache
from numbers import Real
from types import FrameType
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    import asyncio

Function = TypeVar("Function", bound=Callable[..., Any])

_FIELDS = {
    "agent": ("messages", "conversation", "seed", "max_tokens", "tools", "tool_choice"),
    "scorer": ("reply", "key", "input", "fields"),
}
# A process that the script starts must not take itself for the agent, so the variable is removed.
_STARTED_BY_ENGINE = os.environ.pop("ASSAY_SUBPROCESS", None) is not None
_served: dict[str, Callable[[dict[str, Any]], Any]] = {}


def agent(function: Function) -> Function:
    """Makes a script's plain or async function the agent of a `command` provider, and returns it unchanged.

    The function takes any of `messages`, `conversation`, `seed`, `max_tokens`, `tools` and `tool_choice`, by name.
    It returns the reply's text, or a dict with `content` and such fields as `usage` and `measures`.
    """
    _register("agent", function, sys._getframe(1))
    return function


def scorer(function: Function) -> Function:
    """Makes a script's plain or async function the scorer of a `command` grader, and returns it unchanged.

    The function takes any of `reply`, `key`, `input` and `fields`, by name.
    It returns a bool, a number from 0 to 1, or a dict with `score` and `scores`.
    """
    _register("scorer", function, sys._getframe(1))
    return function


def _register(role: str, function: Callable[..., Any], caller: FrameType) -> None:
    wanted = _wanted(role, function)
    if not _STARTED_BY_ENGINE or caller.f_globals.get("__name__") != "__main__":
        return
    if role in _served:
        raise TypeError(f"a script can have only one @assay.{role}. Move the other into a script of its own.")
    if not _served:
        _serve_after_script(caller)
    _served[role] = lambda request: function(
        **{name: request.get(name) for name, required in wanted.items() if required or name in request}
    )


def _wanted(role: str, function: Callable[..., Any]) -> dict[str, bool]:
    """Returns the fields that the function takes, and for each whether it lacks a default."""
    wanted: dict[str, bool] = {}
    for name, parameter in inspect.signature(function).parameters.items():
        required = parameter.default is parameter.empty
        if parameter.kind is parameter.VAR_KEYWORD:
            wanted = dict.fromkeys(_FIELDS[role], False) | wanted
        elif name in _FIELDS[role] and parameter.kind is not parameter.POSITIONAL_ONLY:
            wanted[name] = required
        elif required:
            raise TypeError(
                f"@assay.{role} passes arguments by name, and cannot fill '{name}'. "
                f"Use any of these names: {', '.join(_FIELDS[role])}."
            )
    return wanted


def _serve_after_script(frame: FrameType) -> None:
    """Takes over standard input and output now, and answers requests once the script's last line has run.

    The function may use names that are defined below it, so serving cannot begin at the decorator. Nor can it begin
    in an atexit handler, where Python no longer starts threads or pools. So a trace function waits for the end.
    """
    requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout.flush()
    sys.stdout = sys.stderr

    def on_event(frame: FrameType, event: str, _: object) -> Any:
        # An exception also ends the script with a "return" event, but at another instruction.
        if event == "return" and dis.opname[frame.f_code.co_code[frame.f_lasti]].startswith("RETURN"):
            sys.settrace(None)
            with requests, replies:
                for line in requests:
                    # The first line end closes any unfinished line that was printed before the decorator.
                    replies.write(b"\n" + _reply(json.loads(line)) + b"\n")
                    replies.flush()
        return on_event

    script = frame.f_globals
    while frame.f_back and not (frame.f_globals is script and frame.f_code.co_name == "<module>"):
        frame = frame.f_back
    frame.f_trace, frame.f_trace_lines = on_event, False
    sys.settrace(lambda *_: None)


def _reply(request: dict[str, Any]) -> bytes:
    # The engine knows a reply by how it starts, and skips every other line.
    start = {"assay": 1, "id": request["id"]}
    role = "agent" if "messages" in request else "scorer"
    try:
        if role not in _served:
            raise TypeError(f"the spec uses this script as its {role}, but it has no @assay.{role} function.")
        result = _served[role](request)
        if isinstance(result, Awaitable):
            result = _event_loop().run_until_complete(result)
        return _encode(start | _fields(role, result) | start)
    except Exception as error:  # noqa: BLE001  (any failure of the user's function is that call's error)
        frames = error.__traceback__
        while frames and frames.tb_frame.f_globals.get("__name__", "").startswith(("assay.", "asyncio.")):
            frames = frames.tb_next
        return _encode(start | {"error": "".join(traceback.format_exception(type(error), error, frames))})


def _fields(role: str, result: Any) -> dict[str, Any]:
    if isinstance(result, Mapping):
        fields = dict(result)
    else:
        fields = {"content" if role == "agent" else "score": result}
    if fields.get("error") is not None:
        return fields
    if role == "agent":
        if isinstance(fields.get("content"), str) or fields.get("tool_calls"):
            return fields
        raise TypeError(f"an agent returns text, or a dict with 'content' or 'tool_calls', and not {result!r:.200}")
    score = _plain(fields.get("score"))
    if not (isinstance(score, Real) and 0 <= float(score) <= 1):
        raise TypeError(f"a scorer returns a bool, a number from 0 to 1, or a dict with 'score', not {result!r:.200}")
    scores = {name: float(value) for name, value in (fields.get("scores") or {}).items() if value is not None}
    return {"score": float(score), "scores": scores}


def _plain(value: Any) -> Any:
    """Turns a scalar of NumPy or PyTorch into Python's own."""
    return value.item() if hasattr(value, "item") else value


def _encode(reply: dict[str, Any]) -> bytes:
    def convert(value: Any) -> Any:
        if hasattr(value, "item"):
            return value.item()
        raise TypeError(f"the reply holds a {type(value).__name__}, which cannot be written as JSON")

    return json.dumps(reply, separators=(",", ":"), allow_nan=False, default=convert).encode()


@cache
def _event_loop() -> "asyncio.AbstractEventLoop":
    """One loop serves every request, because a client that is kept between requests is tied to its loop."""
    import asyncio

    loop = asyncio.new_event_loop()
    asyncio.set_event_loop(loop)
    return loop
