import os
import re
import shutil
from pathlib import Path

import nbclient
import nbformat
import pytest
from conftest import ROOT, write

import assay


def test_the_guide(here, monkeypatch, capsys):
    monkeypatch.syspath_prepend(here)
    names = {}
    guide = (ROOT / "docs/guides/python.md").read_text("utf-8")
    for block in re.findall(r"(?ms)^```(?:python|yaml)\n(.*?)^```", guide):
        if file := re.match(r"# (\S+)\n", block):
            write(file[1], block)
        else:
            exec(block, names)  # noqa: S102
    row = names["run"].hypotheses.iloc[0]
    assert (row["value"], row["standing"]) == (0.3, "retrospective")
    assert names["pilot"].tasks.groupby("arm")["accuracy"].mean().to_dict() == {"plain": 1, "distracted": 0}
    assert capsys.readouterr().out.endswith("not-frozen\n")


def test_the_notebook(here, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(here))
    monkeypatch.setenv("IPYTHONDIR", str(here))
    notebook = nbclient.execute(nbformat.read(ROOT / "examples/python/study.ipynb", 4), timeout=300)
    shown = [output.data for cell in notebook.cells for output in cell.get("outputs", []) if "data" in output]
    assert "SUPPORTED" in shown[0]["text/html"]
    assert "<img" in shown[0]["text/html"]
    assert shown[-1]["text/plain"] == "True"


@pytest.mark.skipif("ASSAY_TEST_SERVER" not in os.environ, reason="needs a served model")
def test_the_framework_on_the_local_model():
    shutil.copytree(ROOT / "examples/python", ".", dirs_exist_ok=True)
    script = Path("pydantic_agent.py")
    write(script, script.read_text().replace("http://127.0.0.1:8080/v1", os.environ["ASSAY_TEST_SERVER"]))
    turns = assay.run("specs/products.yaml", pilot=True).turns
    assert len(turns) == 4
    assert turns["error"].isna().all()
    assert turns[["correct", "tool_uses"]].notna().all(axis=None)
    assert (turns["completion_tokens"] > 0).all()
