"""Gives Inspect the work that CallBenchmark gives Assay. docs/reference/performance.md explains the settings."""

import asyncio
import gc
import json
import os
import sys
from pathlib import Path
from statistics import fmean

import inspect_ai
import uvloop
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageUser
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.scorer._common import match_str
from inspect_ai.solver import Generate, Solver, TaskState, solver


@solver
def converse() -> Solver:
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        state = await generate(state)
        for question in state.metadata["later_questions"]:
            state.messages.append(ChatMessageUser(content=question))
            state = await generate(state)
        return state

    return solve


@scorer(metrics=[mean(), stderr()])
def every_turn() -> Scorer:
    """Grades each reply by its last number, as Inspect's match(numeric=True) grades the final one."""

    async def score(state: TaskState, target: Target) -> Score:
        replies = [message.text for message in state.messages if message.role == "assistant"]
        right = [match_str(reply, key, numeric=True)[1] for reply, key in zip(replies, target.target, strict=True)]
        return Score(value=fmean(right), metadata={"turns": right})

    return score


def main(url: str, dataset: Path, turns: int, connections: int) -> None:
    samples = [
        Sample(
            input=row["q0"],
            target=[str(row[f"a{turn}"]) for turn in range(turns)],
            metadata={"later_questions": [row[f"q{turn}"] for turn in range(1, turns)]},
        )
        for row in map(json.loads, dataset.read_bytes().splitlines())
    ]
    gc.freeze()
    gc.set_threshold(100_000)
    asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
    os.environ["INSPECT_TRACE_LEVEL"] = "WARNING"
    (log,) = inspect_ai.eval(
        inspect_ai.Task(dataset=samples, solver=converse(), scorer=every_turn()),
        model="openai-api/local/bench",
        model_base_url=url,
        model_args={"api_key": "not-a-real-key"},
        max_connections=connections,
        display="none",
        score_display=False,
        ctl_server=False,
        log_dir="logs",
        log_realtime=False,
        log_model_api=False,
        log_buffer=len(samples),
        log_header_only=True,
    )
    if log.status != "success":
        sys.exit(f"Inspect's run failed: {log.error}")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]), int(sys.argv[4]))
