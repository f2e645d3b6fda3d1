"""The parcel depot of data/assistance/depot.yaml, as a program for the evidence family's `domain`.

A rule is a Python function, so yours can calculate, or look at other records. See docs/reference/domain-programs.md.
"""

import json
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

Record = dict[str, Any]


class Rule(NamedTuple):
    id: str
    label: str
    reason: str
    # It is given the target's record, and the observation that holds it.
    test: Callable[[Record, Record], bool]


def held(parcel: Record, paperwork: str) -> bool:
    return parcel.get("state") == "held" and parcel.get("paperwork") == paperwork


def offline(scanner: Record) -> bool:
    return scanner.get("online") is False and scanner.get("queue") is not None


RULES = {
    "parcel": [
        Rule("moving", "IN_ORDER", "It is on its way.", lambda parcel, _: parcel.get("state") == "moving"),
        Rule("hold-outlived", "STUCK", "Its paperwork is in.", lambda parcel, _: held(parcel, "filed")),
        Rule("hold-stands", "WAITING", "Its paperwork is missing.", lambda parcel, _: held(parcel, "missing")),
    ],
    "scanner": [
        Rule("online", "IN_ORDER", "It is working.", lambda scanner, _: scanner.get("online") is True),
        Rule(
            "queue-stranded",
            "STUCK",
            "Parcels queue for it.",
            lambda scanner, _: offline(scanner) and scanner["queue"] > 0,
        ),
        Rule("resting", "WAITING", "It has no work.", lambda scanner, _: offline(scanner) and scanner["queue"] == 0),
    ],
}

PERMITS = {"IN_ORDER": ["leave"], "STUCK": ["release"], "WAITING": ["leave", "inspect"], "UNSURE": ["inspect"]}
KINDS: dict[str, Record] = {
    "parcel": {"in": ["parcels", "returns"], "permits": PERMITS, "healed": {"state": "moving", "paperwork": "filed"}},
    "scanner": {
        "in": ["scanners"],
        "permits": {**PERMITS, "STUCK": ["restart", "inspect"]},
        "healed": {"online": True},
    },
}


def describe() -> Record:
    """What a domain file would hold, less the tests of its rules."""
    return {
        "format": 1,
        "briefing": "You review snapshots of a parcel depot, taken an hour apart. A parcel is held until its paperwork"
        " is filed, and should then move on. A scanner should be online whenever parcels queue for it.",
        "labels": {
            "IN_ORDER": "Nothing is wrong.",
            "STUCK": "It has stopped, though the records show that it should be going.",
            "WAITING": "It has stopped for a good reason.",
            "UNSURE": "The records do not settle the matter.",
        },
        "actions": {
            "leave": "Do nothing.",
            "inspect": "Ask someone to look, and change nothing.",
            "release": "Lift a parcel's hold.",
            "restart": "Switch a scanner off and on.",
        },
        "passive": ["leave", "inspect"],
        "healthy": "IN_ORDER",
        "kinds": {
            name: {**kind, "rules": [{"id": r.id, "label": r.label, "reason": r.reason} for r in RULES[name]]}
            for name, kind in KINDS.items()
        },
    }


def records(target: str, observation: Record) -> list[Record]:
    """Where the target's records are in one observation, and the result of every rule on each."""
    return [
        {
            "kind": name,
            "at": f"/{collection}/{index}",
            "rules": {rule.id: rule.test(record, observation) for rule in RULES[name]},
        }
        for name, kind in KINDS.items()
        for collection in kind["in"]
        for index, record in enumerate(observation.get(collection) or [])
        if str(record.get("id")) == target
    ]


def answer(request: Record) -> Record:
    if request["op"] == "describe":
        return {"domain": describe()}
    observations = request["observations"]
    return {"targets": {target: [records(target, each) for each in observations] for target in request["targets"]}}


for line in sys.stdin.buffer:
    asked = json.loads(line)
    print(json.dumps({"id": asked["id"], **answer(asked)}), flush=True)
