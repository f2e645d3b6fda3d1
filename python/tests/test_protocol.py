import json
import os
import subprocess
import sys

import pytest
from conftest import write

import assay

ASK = {"messages": [{"role": "user", "content": "é\n"}], "seed": 5}
SCORE = {"reply": "4", "key": "4", "input": "2+2", "fields": {}}


def serve(script, *requests, started=True):
    write("script.py", "import assay\n" + script)
    done = subprocess.run(
        [sys.executable, "script.py"],
        input="".join(json.dumps({"id": n, **asked}, ensure_ascii=False) + "\n" for n, asked in enumerate(requests)),
        env=os.environ | ({"ASSAY_SUBPROCESS": "1"} if started else {}),
        capture_output=True,
        encoding="utf-8",
        timeout=60,
        check=False,
    )
    return [json.loads(line) for line in done.stdout.splitlines() if line], done


def test_an_agent_can_use_what_is_defined_below_it_and_start_threads():
    replies, _ = serve(
        """
import asyncio
loops = set()
@assay.agent
async def answer(messages, seed, tools, max_tokens=9):
    loops.add(asyncio.get_running_loop())
    return await asyncio.to_thread(below, messages[0]["content"], seed, tools, max_tokens, len(loops))
def below(*values):
    return repr(values)
""",
        ASK,
        ASK,
    )
    assert [(reply["id"], reply["content"]) for reply in replies] == [(n, r"('é\n', 5, None, 9, 1)") for n in (0, 1)]


def test_the_function_cannot_read_requests_or_change_the_id():
    script = "import sys\n@assay.agent\ndef f(**all): return {'content': sys.stdin.read() + ' '.join(all), 'id': 7}"
    replies, _ = serve(script, ASK, ASK)
    assert [(reply["id"], reply["content"]) for reply in replies] == [(0, "messages seed"), (1, "messages seed")]


@pytest.mark.parametrize("ending", ["1 / 0", "try:\n  1 / 0\nfinally:\n  pass", "@assay.agent\ndef g(): pass"])
def test_a_script_that_fails_below_the_decorator_answers_nothing(ending):
    replies, done = serve(f"@assay.agent\ndef f(): return 'a'\n{ending}", ASK)
    assert (replies, done.returncode) == ([], 1)
    assert "Traceback" in done.stderr


def test_a_script_that_the_engine_did_not_start_is_left_alone():
    assert serve("@assay.agent\ndef f(): return 1\nprint(f())", ASK, started=False)[0] == [1]


def test_an_imported_function_is_served_only_when_the_script_says_so():
    write("library.py", "import assay\n@assay.agent\ndef f(): return 'a'\n@assay.agent\ndef g(): return 'b'")
    assert serve("import library\nassay.agent(library.g)", ASK)[0][0]["content"] == "b"


def test_scores_become_numbers_and_anything_else_is_an_error():
    results = "True, np.bool_(0), np.float32(.5), {'score': 1, 'scores': {'x': True}}, None, 2, np.nan, '1'"
    script = f"import numpy as np\nresults = [{results}]\n@assay.scorer\ndef f(): return results.pop(0)"
    replies, _ = serve(script, *[SCORE] * 8, ASK)
    assert [reply.get("score") for reply in replies] == [1, 0, 0.5, 1] + [None] * 5
    assert type(replies[0]["score"]) is type(replies[3]["scores"]["x"]) is float
    assert all("a scorer returns" in reply["error"] for reply in replies[4:8])
    assert "no @assay.agent" in replies[8]["error"]


def test_an_agent_that_returns_no_text_gives_an_error_and_can_ask_for_a_retry():
    results = "None, 5, {'content': 'a', 'measures': {'x': object()}}, {'error': 'busy', 'retry': True}"
    replies, _ = serve(f"results = [{results}]\n@assay.agent\ndef f(): return results.pop(0)", *[ASK] * 4)
    assert [("error" in reply, reply.get("retry")) for reply in replies] == [(True, None)] * 3 + [(True, True)]


def test_a_parameter_that_cannot_be_filled_is_named():
    with pytest.raises(TypeError, match="'answer'.*reply, key"):
        assay.scorer(lambda reply, answer: True)


def test_importing_the_package_does_not_import_pandas():
    assert serve("import sys\nprint(int('pandas' in sys.modules))")[0] == [0]
