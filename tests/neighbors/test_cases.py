"""Retrieve, reuse and retain, on made-up printer faults."""

import pandas as pd
import pytest

from knnlearn.neighbors import CaseBase


@pytest.fixture
def cases():
    rows = [["off", "none", 0, "plug in"], ["on", "grinding", 4, "unjam"], ["on", "none", 8, "ink"]]
    return pd.DataFrame(rows, [3, 1, 7], ["light", "noise", "age", "fix"])


def test_retrieve_counts_mismatches_and_keeps_ties(cases):
    found = CaseBase(cases, "fix").retrieve({"light": "on", "noise": None, "age": 6})
    assert found.index.tolist() == [1, 7]
    assert found.columns.tolist() == ["fix", "distance", "light", "noise", "age"]
    assert found["distance"].tolist() == [1.25, 1.25]


@pytest.mark.parametrize("dtype", [object, "category"])
def test_a_retained_case_is_reused_and_nothing_is_overwritten(cases, dtype):
    cases = cases.astype({"noise": dtype, "fix": dtype})
    base, problem = CaseBase(cases, "fix"), ["on", "beeping", 3]
    assert base.reuse(problem) == "unjam"
    base.retain(problem, "add paper")
    assert base.reuse(problem) == "add paper"
    assert base.cases["fix"].to_dict() == {3: "plug in", 1: "unjam", 7: "ink", 4: "add paper"}
    assert (len(base), len(cases)) == (4, 3)


def test_reuse_takes_a_vote(cases):
    base = CaseBase(cases.assign(fix=["a", "b", "b"]), "fix")
    assert [base.reuse(cases.iloc[0], k) for k in (1, 3)] == ["a", "b"]


def test_a_retained_case_may_have_unknown_cells(cases):
    base = CaseBase(cases, "fix")
    base.retain({"light": "red", "noise": None, "age": None}, "call")
    assert base.retrieve(["red", "hum", 4])[["fix", "distance"]].to_numpy().tolist() == [
        ["call", 1.5]
    ]


@pytest.mark.parametrize(
    ("problem", "solution", "message"),
    [
        ({"light": "on", "age": 1}, "wait", "'noise'"),
        (["on", "none", "old"], "wait", "'age'.*'old'"),
        (["on", "none", 1], None, "missing"),
    ],
)
def test_a_refused_case_leaves_the_base_as_it_was(cases, problem, solution, message):
    base = CaseBase(cases, "fix")
    with pytest.raises(ValueError, match=message):
        base.retain(problem, solution)
    pd.testing.assert_frame_equal(base.cases, cases)
    assert base.reuse(cases.iloc[1]) == "unjam"


def test_the_solution_column_must_exist(cases):
    with pytest.raises(ValueError, match="column named 'cure'"):
        CaseBase(cases, "cure")
