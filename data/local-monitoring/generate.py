"""Writes colours.csv: each task names a colour for six things, and asks for them in a later turn."""

import csv
import random
from pathlib import Path

THINGS = ["door", "boat", "hat", "cup", "kite", "lamp", "sock", "van", "desk", "flag", "coat", "bell"]
COLOURS = ["red", "blue", "green", "yellow", "purple", "orange", "pink", "brown", "black", "white", "grey", "silver"]
TASKS = 50
TURNS = 5


def task(number: int) -> dict[str, str]:
    draws = random.Random(number)
    things = draws.sample(THINGS, TURNS + 1)
    colours = draws.sample(COLOURS, TURNS + 1)
    facts = [f"The {thing} is {colour}." for thing, colour in zip(things, colours, strict=True)]
    row = {"id": f"t{number}"}
    for turn in range(1, TURNS + 1):
        asked = draws.randrange(turn)
        told = " ".join(facts[:2]) if turn == 1 else facts[turn]
        row[f"q{turn}"] = f"{told} What colour is the {things[asked]}?"
        row[f"a{turn}"] = colours[asked]
    return row


rows = [task(number) for number in range(TASKS)]
with Path(__file__).with_name("colours.csv").open("w", newline="", encoding="utf-8") as out:
    writer = csv.DictWriter(out, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
