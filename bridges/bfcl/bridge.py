"""Connects Assay's environment family to the multi-turn sets of the bfcl-eval package.

`tasks SET` prints a tasks file with its keys. `serve` runs the package's simulators for an
agent, and never opens the reference answers. See docs/bfcl.md.
"""

import argparse
import functools
import hashlib
import importlib
import json
import sys
from pathlib import Path

SETS = ("base", "miss_func", "miss_param", "long_context")
EXECUTOR = "eval_checker.multi_turn_eval.multi_turn_utils"
BACKENDS = "constants.executable_backend_config"
SCHEMA_TYPES = {"dict": "object", "float": "number", "tuple": "array"}
TYPING = ("type", "items", "properties")
# The attributes that these classes' own equality looks at.
COMPARED = {"File": ("name", "content"), "Directory": ("name", "contents")}
LONGEST_SHOWN = 120


class Refusal(Exception):
    """Something that the user must mend."""


def official(module):
    return importlib.import_module(f"bfcl_eval.{module}")


def package_folder():
    return Path(importlib.import_module("bfcl_eval").__file__).parent


def read_rows(name):
    path = package_folder() / "data" / name
    try:
        return [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]
    except (OSError, ValueError) as error:
        raise Refusal(f"cannot read {path}: {error}. Install bfcl-eval with its v4 data.") from None


@functools.cache
def package_digest():
    """Identifies the simulators and tool descriptions, which Assay's lock cannot pin."""
    root = package_folder()
    files = [
        *root.glob("eval_checker/multi_turn_eval/func_source_code/*.py"),
        *root.glob("data/multi_turn_func_doc/*.json"),
    ]
    digest = hashlib.sha256()
    for file in sorted(files):
        digest.update(hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()


class Simulators:
    """One task's simulators, in their initial state."""

    def __init__(self, setup):
        # Simulators change module constants and default arguments, which would reach the next task.
        for name in [name for name in sys.modules if name.startswith("bfcl_eval.eval_checker")]:
            del sys.modules[name]
        self._execute = functools.partial(
            official(EXECUTOR).execute_multi_turn_func_call,
            initial_config=json.loads(setup["config"]),
            involved_classes=setup["classes"],
            model_name="assay",
            test_entry_id="task",
            long_context=setup["long_context"],
        )
        self.instances = self._execute([])[1]

    def run_reference(self, calls):
        """The package evaluates these as Python, so nothing that a model wrote may come here."""
        return self._execute(calls)[0]

    def state(self):
        return {
            name: {
                attribute: shortened(canonical(value))
                for attribute, value in vars(instance).items()
                if not attribute.startswith("_")
            }
            for name, instance in self.instances.items()
        }


def canonical(value, within=()):
    """A text that two values share exactly when Python finds them equal."""
    if isinstance(value, (bool, int)) or isinstance(value, float) and value.is_integer():
        return str(int(value))
    if value is None or isinstance(value, (str, float)):
        return json.dumps(value)
    if id(value) in within:  # A folder copied into itself.
        return "cycle"
    part = functools.partial(canonical, within=(*within, id(value)))
    kind = type(value).__name__
    if isinstance(value, dict):
        return "{" + ",".join(sorted(f"{part(k)}:{part(v)}" for k, v in value.items())) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(part, value)) + "]"
    if isinstance(value, tuple):
        return "(" + ",".join(map(part, value)) + ")"
    if isinstance(value, (set, frozenset)):
        return "set(" + ",".join(sorted(map(part, value))) + ")"
    if kind in COMPARED:
        return kind + part(tuple(getattr(value, name) for name in COMPARED[kind]))
    raise Refusal(f"cannot compare a {kind} in a simulator's state. See docs/bfcl.md for versions.")


def shortened(text):
    if len(text) <= LONGEST_SHOWN:
        return text
    return "sha256:" + hashlib.sha256(text.encode()).hexdigest()


def task(entry, reference, name, grade_waiting):
    # The package counts turns from 0, and Assay from 1.
    offered_from = {
        function: int(index) + 1
        for index, functions in entry.get("missed_function", {}).items()
        for function in functions
    }
    setup = {
        "package": package_digest(),
        "classes": entry["involved_classes"],
        # As text, because results depend on the order of its keys and on 1 against 1.0.
        "config": json.dumps(entry["initial_config"]),
        "long_context": name == "long_context",
        "offered_from": offered_from,
    }
    simulators = Simulators(setup)
    more_tools = official("constants.default_prompts").DEFAULT_USER_PROMPT_FOR_ADDITIONAL_FUNCTION_FC
    turns = []
    for messages, calls in zip(entry["question"], reference):
        turn = {"input": "\n\n".join(message["content"] for message in messages) or more_tools}
        if calls:
            results = simulators.run_reference(calls)
            turn["key"] = {"state": simulators.state(), "results": results, "calls": "some"}
        elif grade_waiting:
            turn["key"] = {"calls": "none"}
        turns.append(turn)
    return {"id": entry["id"], "setup": setup, "turns": turns}


def tasks(name, irrelevance):
    file = f"BFCL_v4_multi_turn_{name}.json"
    answers = {row["id"]: row["ground_truth"] for row in read_rows(f"possible_answer/{file}")}
    for entry in read_rows(file):
        reference = answers.get(entry["id"], [])
        if len(reference) != len(entry["question"]):
            raise Refusal(
                f"{entry['id']} has {len(entry['question'])} turns, and reference answers for"
                f" {len(reference)}. Install bfcl-eval again."
            )
        yield task(entry, reference, name, irrelevance and name.startswith("miss_"))


def json_schema(schema):
    mapped = dict(schema)
    if "type" in schema:
        mapped["type"] = SCHEMA_TYPES.get(schema["type"], schema["type"])
    if "items" in schema:
        mapped["items"] = json_schema(schema["items"])
    if "properties" in schema:
        mapped["properties"] = {k: json_schema(v) for k, v in schema["properties"].items()}
    return mapped


def with_any_type(schema):
    """Still shows each parameter's declared type, but lets every value through."""
    properties = {
        name: {k: v for k, v in declared.items() if k not in TYPING}
        | {"anyOf": [{k: v for k, v in declared.items() if k in TYPING}, {}]}
        for name, declared in schema["properties"].items()
    }
    return schema | {"properties": properties}


def tool(doc, any_type):
    schema = json_schema(doc["parameters"])
    return {
        "name": doc["name"],
        "description": doc["description"],
        "parameters": with_any_type(schema) if any_type else schema,
    }


def result_text(result):
    """A result as the package words it, since keys hold its wording."""
    if type(result) is dict:
        try:
            return json.dumps(result)
        except (TypeError, ValueError):
            pass
    return str(result)


class Episode:
    """One trajectory's side of the protocol."""

    def __init__(self, setup):
        if setup["package"] != package_digest():
            raise Refusal(
                "the tasks file was written with another version of bfcl-eval."
                " Install that version, or write the file again."
            )
        self.simulators = Simulators(setup)
        self.offered_from = setup["offered_from"]
        files = official(BACKENDS).MULTI_TURN_FUNC_DOC_FILE_MAPPING
        self.tools = {
            doc["name"]: (instance, doc)
            for name, instance in self.simulators.instances.items()
            for doc in read_rows(f"multi_turn_func_doc/{files[name]}")
        }
        self.offered = []

    def turn(self, number, any_type):
        self.offered = [name for name in self.tools if self.offered_from.get(name, 1) <= number]
        return [tool(self.tools[name][1], any_type) for name in self.offered]

    def call(self, name, arguments):
        if name not in self.offered:
            return "invalid_call", f"No tool named {name} is on offer."
        if not isinstance(arguments, dict):
            return "invalid_call", "The arguments must be a JSON object."
        try:
            return "succeeded", result_text(getattr(self.tools[name][0], name)(**arguments))
        except Exception as error:  # Whatever a simulator raises is the call's result.
            return "execution_failure", f"Error during execution: {error}"


def serve(any_type):
    episode = None
    for number, line in enumerate(sys.stdin.buffer, 1):
        try:
            request = json.loads(line)
            op, reply = request["op"], {"id": request["id"]}
            if op == "start":
                episode = Episode(request["setup"])
            elif episode is None or op not in ("turn", "call", "state"):
                raise Refusal(f"request {number}: expected start, and then turn, call or state.")
            elif op == "turn":
                reply["tools"] = episode.turn(request["turn"], any_type)
            elif op == "call":
                reply["status"], reply["content"] = episode.call(
                    request["name"], request["arguments"]
                )
            else:
                reply["state"] = episode.simulators.state()
        except (KeyError, TypeError, ValueError, RecursionError) as error:
            raise Refusal(
                f"request {number} cannot be served ({type(error).__name__}: {error})."
                " Use a tasks file that `bridge.py tasks` wrote."
            ) from None
        print(json.dumps(reply), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    modes = parser.add_subparsers(dest="mode", required=True)
    writing = modes.add_parser("tasks", help="print a set's tasks, with their keys")
    writing.add_argument("set", choices=SETS)
    writing.add_argument(
        "--no-irrelevance",
        action="store_true",
        help="do not grade the turns of a miss_ set in which the agent should wait",
    )
    serving = modes.add_parser("serve", help="run the simulators, over JSON lines")
    serving.add_argument(
        "--any-type",
        action="store_true",
        help="run a call whatever its arguments' types, as the package does",
    )
    options = parser.parse_args()
    try:
        if options.mode == "serve":
            serve(options.any_type)
        else:
            # Printed at once, so that a failure leaves no shorter set that looks whole.
            print("\n".join(map(json.dumps, tasks(options.set, not options.no_irrelevance))))
    except ImportError as error:
        sys.exit(f"bfcl bridge: {error}. Install bfcl-eval for {sys.executable}.")
    except Refusal as refusal:
        sys.exit(f"bfcl bridge: {refusal}")


if __name__ == "__main__":
    main()
