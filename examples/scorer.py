"""A scorer for Assay's `command` grader, which runs a reply's Python code against the task's tests.

Each row needs a field `tests`: Python statements that raise an exception if the code is wrong.
It needs Linux, bubblewrap and /usr/bin/python3. See docs/reference/scorers.md.
"""

import json
import re
import subprocess
import sys

SECONDS = float(sys.argv[1]) if len(sys.argv) > 1 else 10.0

# The code sees the system's programs and an empty /tmp, and has no network.
SANDBOX = [
    *("bwrap", "--unshare-all", "--die-with-parent", "--new-session", "--clearenv"),
    *("--ro-bind", "/usr", "/usr"),
    *("--ro-bind-try", "/lib", "/lib"),
    *("--ro-bind-try", "/lib64", "/lib64"),
    *("--dev", "/dev", "--size", str(64 << 20), "--tmpfs", "/tmp", "--chdir", "/tmp"),
    *("--remount-ro", "/"),
]

# Status 0 would not do, since code that calls exit() would then pass without its tests.
PASSED = 87
RUNNER = f"""
import json, os, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
names = {{"__name__": "solution"}}
for source in json.load(sys.stdin):
    exec(source, names)
os._exit({PASSED})
"""


def passes(*sources: str) -> bool:
    """Whether the sources run to their end, one after another, in a new sandbox."""
    finished = subprocess.run(
        [*SANDBOX, "/usr/bin/python3", "-I", "-c", RUNNER],
        input=json.dumps(sources).encode(),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        timeout=SECONDS,
        check=False,
    )
    return finished.returncode == PASSED


def mark(reply: str, tests: str) -> dict[str, object]:
    """Scores the reply's last code block, or the whole reply if it has none."""
    blocks = re.findall(r"^```[^\n]*\n(.*?)^```", reply, re.DOTALL | re.MULTILINE)
    try:
        passed, timed_out = passes(blocks[-1] if blocks else reply, tests), False
    except subprocess.TimeoutExpired:
        passed, timed_out = False, True
    # A failure is the reply's own only if the sandbox can run an empty program.
    if not passed and not passes():
        return {"error": "bubblewrap cannot run /usr/bin/python3 on this machine"}
    return {"score": int(passed), "scores": {"timed_out": int(timed_out)}}


for line in sys.stdin.buffer:
    request = json.loads(line)
    answer = mark(request["reply"], request["fields"]["tests"])
    print(json.dumps({"id": request["id"], **answer}), flush=True)
