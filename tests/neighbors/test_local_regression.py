"""Locally weighted regression, against NumPy's weighted polynomial fit."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from knnlearn.neighbors import LocallyWeightedRegressor


@pytest.mark.parametrize(("span", "k"), [(0.29, 29), (0.555, 55), (1, 100)])
@pytest.mark.parametrize("query", [4.2, 12])
def test_the_line_has_tricube_weights_that_end_at_the_span(span, k, query):
    x = np.random.default_rng(0).uniform(0, 10, 100)
    d = np.abs(x - query)
    weights = (1 - np.minimum(d / np.sort(d)[k - 1], 1) ** 3) ** 3
    slope, intercept = np.polyfit(x, np.sin(x), 1, w=np.sqrt(weights))
    model = LocallyWeightedRegressor(span).fit(x[:, None], np.sin(x))
    line = model.local_line([query])
    assert np.count_nonzero(line.weights) == k - 1
    assert_allclose(line.weights, weights, atol=1e-12)
    assert_allclose([line.intercept, *line.slopes], [intercept, slope])
    assert_allclose(model.predict([[query]]), intercept + slope * query)


def test_a_plane_is_recovered_beside_a_constant_column():
    X = np.random.default_rng(0).random((40, 3)) * [1, 1000, 0]
    model = LocallyWeightedRegressor().fit(X, 5 + X @ [2, -3, 0])
    assert_allclose(model.predict([[2, 10, 77]]), -21)


def test_row_order_column_order_units_and_offsets_change_nothing():
    rng = np.random.default_rng(0)
    X, y, queries = rng.integers(9, size=(60, 2)), rng.random(60), rng.integers(9, size=(10, 2))
    expected = LocallyWeightedRegressor().fit(X, y).predict(queries)
    model = LocallyWeightedRegressor().fit(X[::-1, ::-1] * [1e-6, 3] + [0, 1.7e9], y[::-1])
    assert_allclose(model.predict(queries[:, ::-1] * [1e-6, 3] + [0, 1.7e9]), expected)


def test_neighbors_all_in_one_place_give_their_mean():
    model = LocallyWeightedRegressor(0.5).fit([[1], [1], [1], [9]], [1, 2, 6, 50])
    assert_allclose(model.predict([[1], [2]]), [3, 3])
