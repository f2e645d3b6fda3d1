import json

from .func_source_code.shelf import Shelf

shelves = {}


def execute_multi_turn_func_call(
    calls, initial_config, involved_classes, model_name, test_entry_id, long_context
):
    shelf = shelves.setdefault(test_entry_id, Shelf(initial_config["Shelf"], long_context))
    results = [eval(f"shelf.{call}", {"shelf": shelf}) for call in calls]
    return [json.dumps(r) if isinstance(r, dict) else str(r) for r in results], {"Shelf": shelf}
