"""An agent for Assay's command provider: it adds up the whole numbers in the latest message.

Replace answer() with your own. Standard output is for replies, so log to standard error.
"""

import json
import re
import sys


def answer(messages):
    numbers = re.findall(r"-?\d+", messages[-1]["content"])
    if not numbers:
        raise ValueError("there is nothing to add")
    return f"The sum is {sum(map(int, numbers))}."


# The loop ends when Assay closes standard input, or dies.
for line in sys.stdin.buffer:
    request = json.loads(line)
    try:
        reply = {"content": answer(request["messages"]), "model": "adder-1"}
    except ValueError as error:
        reply = {"error": str(error), "retry": False}
    print(json.dumps({"id": request["id"], **reply}), flush=True)
