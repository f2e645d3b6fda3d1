"""An environment for Assay: a stockroom whose items can be counted, added and taken.

Its tasks are in stockroom.jsonl, which it never opens. Standard output is for replies.
"""

import json
import sys

ITEM = {"item": {"type": "string"}}
AMOUNT = {**ITEM, "amount": {"type": "integer", "minimum": 1}}
TOOLS = {
    "count": ("Says how many of an item are in stock.", ITEM),
    "add": ("Puts some of an item into stock.", AMOUNT),
    "take": ("Takes some of an item out of stock.", AMOUNT),
}


def describe(name):
    description, properties = TOOLS[name]
    schema = {"type": "object", "properties": properties, "required": list(properties)}
    return {"name": name, "description": description, "parameters": {**schema, "additionalProperties": False}}


def call(stock, name, item, amount=0):
    """Assay has already held the arguments to the tool's schema."""
    held = stock.get(item, 0)
    if name == "take" and amount > held:
        return {"status": "execution_failure", "content": f"Only {held} of {item} in stock."}
    if name != "count":
        stock[item] = held + int(amount if name == "add" else -amount)
    return {"status": "succeeded", "content": f"{item}: {stock.get(item, 0)}"}


def serve():
    stock = {}
    for line in sys.stdin.buffer:
        request = json.loads(line)
        if request["op"] == "start":
            stock, reply = request["setup"], {}
        elif request["op"] == "turn":
            reply = {"tools": [describe(name) for name in TOOLS]}
        elif request["op"] == "call":
            reply = call(stock, request["name"], **request["arguments"])
        else:
            reply = {"state": stock}
        print(json.dumps({"id": request["id"], **reply}), flush=True)


serve()
