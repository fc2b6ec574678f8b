"""Scaler and distances, against hand calculations and SciPy."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist

from knnlearn.neighbors import Scaler, distances

COLOURS = pd.DataFrame({"x": [0, 10, None], "colour": ["red", "blue", "red"]})


def column(*values):
    return [[value] for value in values]


@pytest.mark.parametrize(
    ("method", "values", "expected"),
    [
        ("minmax", [10, 20, 50], [0, 0.25, 1]),
        ("minmax", [1e-12, 2e-12, 3e-12], [0, 0.5, 1]),
        ("minmax", [1, None, 3], [0, np.nan, 1]),
        ("minmax", [7, 7, 7], [0, 0, 0]),
        ("zscore", [1, 2, 3], [-1, 0, 1]),
        ("zscore", [1e-12, 2e-12, 3e-12], [-1, 0, 1]),
        ("zscore", [1, None, 2, 3], [-1, np.nan, 0, 1]),
        ("zscore", [0.1, 0.1, 0.1], [0, 0, 0]),
        ("zscore", [4], [0]),
    ],
)
def test_scaled_values(method, values, expected):
    assert_allclose(Scaler(method).fit_transform(column(*values))[:, 0], expected, atol=1e-12)


def test_a_query_is_not_clipped_and_changes_no_statistic():
    scaler = Scaler().fit(column(10, 30))
    assert scaler.transform(column(0, 50)).tolist() == column(-0.5, 2)
    assert (scaler.center_.tolist(), scaler.spread_.tolist()) == ([10], [20])


@pytest.mark.parametrize("method", ["minmax", "zscore"])
def test_categories_pass_through_and_scaling_can_be_undone(method, mixed):
    X = mixed[0].set_axis(range(500, 740))
    before, scaler = X.copy(), Scaler(method).fit(X)
    scaled = scaler.transform(X)
    pd.testing.assert_frame_equal(scaled[["colour", "wild"]], X[["colour", "wild"]])
    assert scaled["mass"].max() < 2
    pd.testing.assert_frame_equal(scaler.inverse_transform(scaled), X)
    pd.testing.assert_frame_equal(X, before)


def test_a_table_of_categories_alone_is_unchanged():
    pd.testing.assert_frame_equal(Scaler().fit_transform(COLOURS[["colour"]]), COLOURS[["colour"]])


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev", "minkowski"])
def test_distances_agree_with_scipy(metric):
    rng = np.random.default_rng(0)
    queries, train = rng.normal(size=(300, 4)), rng.normal(size=(400, 4))  # several blocks
    settings = {"p": 3.5} if metric == "minkowski" else {}
    expected = cdist(queries, train, metric.replace("manhattan", "cityblock"), **settings)
    assert_allclose(distances(queries, train, metric=metric, p=3.5), expected)


def test_a_large_offset_loses_nothing():
    assert distances([[1.7e9 + 4]], 1.7e9 + np.array(column(0, 1, 5))).tolist() == [[4, 3, 1]]


@pytest.mark.parametrize("p", [200, np.inf])
def test_a_high_power_does_not_overflow(p):
    assert_allclose(distances([[0, 0]], [[300, 400], [0, 0]], metric="minkowski", p=p), [[400, 0]])


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ([3, "red"], [0.3, 1.2207, 0.7]),
        ([None, None], [1.4142, 1.4142, 1.4142]),
        ([0, "mauve"], [1, 1.4142, 1.4142]),
        ([None, "red"], [1, 1.4142, 1]),  # so the third row is not at distance 0 from itself
        ([20, "red"], [2, 1.4142, 2]),
    ],
)
def test_categories_and_missing_cells(query, expected):
    assert_allclose(distances([query], COLOURS, scaling="minmax"), [expected], atol=5e-5)


@pytest.mark.parametrize("scaling", ["minmax", "zscore"])
def test_a_column_constant_in_training_adds_nothing(scaling):
    with_it = distances([[1, 99]], [[0, 7], [4, 7]], scaling=scaling)
    assert_array_equal(with_it, distances([[1]], column(0, 4), scaling=scaling))


@pytest.mark.parametrize("scaling", ["minmax", None])
def test_a_column_never_known_in_training_adds_one(scaling):
    train = np.array([[0, np.nan], [1, np.nan]])
    assert distances([[0, 0.5]], train, metric="manhattan", scaling=scaling).tolist() == [[1, 2]]


def test_missing_numbers_need_no_scaling_between_zero_and_one():
    assert distances([[None]], column(0.25, 1)).tolist() == [[0.75, 1]]


@pytest.mark.parametrize("scaling", ["zscore", None])
def test_missing_numbers_are_refused_on_other_scales(scaling):
    with pytest.raises(ValueError, match=r"Column 'x', row 2 is missing.*minmax"):
        distances(COLOURS[:1], COLOURS, scaling=scaling)
    with pytest.raises(ValueError, match=r"Column 'x', row 2 is missing.*minmax"):
        distances(COLOURS, COLOURS[:2], scaling=scaling)


def test_missing_categories_are_allowed_on_any_scale():
    train = [[0, "a"], [2, "b"], [4, "c"], [2, None]]
    assert distances([[2, None]], train, metric="manhattan").tolist() == [[3, 1, 3, 1]]
    assert distances([[2, None]], train, scaling="zscore")[0, 1::2].tolist() == [1, 1]


def test_number_codes_marked_as_categories_are_only_equal_or_not():
    train = pd.DataFrame({"zone": pd.Categorical([1, 2, 90])})
    assert distances([[2]], train).tolist() == [[1, 0, 1]]
