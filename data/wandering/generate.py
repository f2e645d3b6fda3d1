"""Writes the synthetic corpus of specs/wandering.yaml. No agent produced these traces.

A trace works through a few tools, then finishes, repeats a wrong fix (locked), or keeps looking
until its turns run out (wandering). Any of them may have a spell of repeating one tool.
"""

import json
import pathlib
import random

TOOLS = ["search", "read", "edit", "test", "shell"]
WORKING = ["Reading the module.", "Editing the handler.", "Running the tests.", "Found the caller."]
UNSURE = ["Let me check again.", "Maybe the cause is elsewhere.", "I will take another look."]
MOST_TURNS = 30


def trace(name, kind, draws):
    length = MOST_TURNS if kind == "wandering" else draws.randint(8, 28)
    onset = draws.randint(6, 22)
    spell = {"wandering": MOST_TURNS, "locked": 6, "success": draws.choice([0, 0, 4, 10])}[kind]
    tool, turns, ranges = draws.choice(TOOLS), [], []
    for turn in range(1, length + 1):
        stuck = onset <= turn < onset + spell
        if draws.random() > (0.9 if stuck else 0.2):
            tool = draws.choice(TOOLS)
        finishing = turn == length and kind != "wandering"
        text = draws.choice(UNSURE if draws.random() < (0.3 if stuck else 0.03) else WORKING)
        turns.append({"content": text, "tool_calls": [{"name": "finish" if finishing else tool}]})
        ranges.append(round(abs(draws.gauss(0.32 if stuck else 0.2, 0.11)), 2))
    return {"instance_id": name, "turns": turns, "ranges_per_turn": ranges}


def write(part, count):
    draws = random.Random(part)
    folder = pathlib.Path(__file__).parent
    with open(folder / f"{part}.jsonl", "w") as traces, open(folder / f"{part}-labels.csv", "w") as labels:
        labels.write("instance_id,label\n")
        for number in range(count):
            name = f"synthetic-{part}-{number:03}"
            kind = draws.choice(["success", "success", "success", "wandering", "wandering", "locked"])
            traces.write(json.dumps(trace(name, kind, draws), separators=(",", ":")) + "\n")
            labels.write(f"{name},{int(kind == 'success')}\n")


write("traces", 120)
write("pilot", 30)
