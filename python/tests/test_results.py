import base64
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pytest
from conftest import ROOT, released, write

import assay


@pytest.fixture
def example():
    return Path(shutil.copytree(ROOT / "runs/example", "example"))


def test_a_run_of_the_first_release_loads_with_proper_types(example):
    write(example / ".DS_Store", "left by a file manager")
    run = assay.load(example)
    helps = run.hypotheses.iloc[0]
    assert (helps["verdict"], helps["value"], helps["n_tasks"]) == ("INCONCLUSIVE", 0.072917, 24)
    assert [str(kind) for kind in run.hypotheses.dtypes[["stratum", "p", "seed"]]] == ["string", "float64", "Int64"]
    assert [str(kind) for kind in run.turns.dtypes[["task", "turn", "correct"]]] == ["string", "Int64", "float64"]
    first = run.tasks.iloc[0]
    assert first[["model", "task", "arm", "difficulty", "tokens"]].tolist() == ["sim", "000", "plain", "hard", 3516]
    from_turns = run.turns.groupby(["task", "arm"])["correct"].mean()
    assert from_turns.to_dict() == run.tasks.set_index(["task", "arm"])["accuracy"].to_dict()
    assert "INCONCLUSIVE" in repr(run)


def test_the_plot_puts_each_interval_where_its_verdict_says(example):
    page = assay.load(example)._repr_html_()
    assert "SIMULATED" in page
    assert "Few tasks" in page
    places = []
    for image in re.findall(r'base64,([^"]+)', page):
        _, region, interval, *_ = ElementTree.fromstring(base64.b64decode(image))
        left, width = float(region.get("x")), float(region.get("width"))
        places.append([left < float(end) < left + width for end in re.findall(r"[MH]([\d.]+)", interval.get("d"))])
    assert places == [[False, True], [True, True]]


@pytest.mark.parametrize("file", ["hypotheses.csv", "1-tasks/keys-00000.jsonl"])
def test_a_changed_file_is_refused(example, file):
    (example / file).write_bytes((example / file).read_bytes().replace(b"0", b"1", 1))
    with pytest.raises(assay.GovernanceError, match=f"{file}.*tampered"):
        assay.load(example)


def test_a_file_that_changes_after_the_load_is_refused(example):
    run = assay.load(example)
    (example / "3-scores/turns.csv").unlink()
    with pytest.raises(assay.GovernanceError, match="turns.csv"):
        _ = run.turns


def test_another_folder_is_refused():
    with pytest.raises(assay.InvalidError, match="not a run folder"):
        assay.load(".")


def test_a_fault_that_governance_found_is_shown():
    with pytest.warns(UserWarning, match="unmatched"):
        run = assay.load(released("unmatched"))
    assert run.hypotheses["verdict"].tolist() == ["UNADJUDICATED", "SUPPORTED"]
    assert "task sets differ" in run._repr_html_()


def test_a_swept_setting_is_a_column_of_both_frames():
    run = assay.load(released("memory"))
    assert set(run.tasks["noise"]) == set(run.turns["noise"]) == {"0.2", "0.9"}


def test_text_survives_from_a_frame_to_the_results():
    ids = ["007", "7", "NA", "null", "=x", "-1", "'-1", "-x", "@a", "1e3", 'a,"b"', "é;ü", "'tis", "True"]
    outcomes = pd.DataFrame(
        {
            "task_id": ids * 2,
            "condition": ["baseline"] * 14 + ["new"] * 14,
            "trial": 1.0,
            "passed": [True, False] * 7 + [True] * 13 + [None],
        }
    ).set_index(["task_id", "condition"])
    spec = assay.draft(outcomes, "mine", workspace="lab")
    hypothesis = "{id: H, statement: '=<script>x</script> & $', estimate: accuracy(baseline), predict: {above: 0.9}}"
    write("lab/prereg/mine.yaml", f"{{format: 1, question: Q., hypotheses: [{hypothesis}]}}")
    assay.freeze(spec)
    with pytest.raises(assay.NotSupportedError):
        assay.run(spec, require_supported=True)

    run = assay.load("lab/runs/mine")
    for frame, column in ((run.turns, "correct"), (run.tasks, "accuracy")):
        values = frame.set_index(["arm", "task"])[column]
        assert values["baseline"][ids].tolist() == [1, 0] * 7
        assert values["new"][ids].isna().tolist() == [False] * 13 + [True]
        assert set(frame["trial"]) == {"1"}
    assert run.hypotheses["statement"][0] == "=<script>x</script> & $"
    assert "<script>" not in run._repr_html_()
    assert "=&lt;script&gt;x" in run._repr_html_()

    with pytest.raises(assay.InvalidError, match="nothing is overwritten"):
        assay.draft(outcomes, "mine", workspace="lab")
    with pytest.raises(assay.InvalidError, match="cannot name a study"):
        assay.draft(outcomes, "../mine")


def test_a_draft_says_what_is_left_to_fill_in():
    with pytest.warns(UserWarning, match="FILL_IN"):
        assay.draft(pd.DataFrame({"puzzle": ["a"], "arm": ["b"], "correct": [1]}), "mine")
