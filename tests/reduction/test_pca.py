import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pytest import approx
from sklearn import decomposition
from sklearn.datasets import load_wine
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

import knnlearn as kl

CROSS = [[2, 0], [-2, 0], [0, 1], [0, -1]]


def cloud(seed=0, n=30, m=4):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(n, m)) @ rng.normal(size=(m, m)) + rng.normal(size=m)


def test_by_hand():
    pca = kl.PCA().fit(np.add(CROSS, [10, 20]))
    assert pca.eigenvalues_ == approx([8 / 3, 2 / 3])
    assert pca.contribution_ == approx([0.8, 0.2])
    assert pca.cumulative_ == approx([0.8, 1])
    assert pca.components_ == approx(np.eye(2))
    assert pca.transform([[13, 19]]) == approx(np.array([[3, -1]]))


@pytest.mark.parametrize(("wanted", "kept"), [(0.8, 1), (0.8001, 2), (1.0, 2), (1, 1), (None, 2)])
def test_fewest_components_that_reach_the_rate(wanted, kept):
    for angle in np.linspace(0, 3, 12):  # rounding leaves the rate on either side of 0.8
        turn = [[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]
        pca = kl.PCA(wanted).fit(np.dot(CROSS, turn))
        assert (pca.n_components_, len(pca.components_), len(pca.cumulative_)) == (kept, kept, 2)


@pytest.mark.parametrize("scale", [False, True])
def test_agrees_with_scikit_learn(scale):
    X, _ = load_wine(return_X_y=True)
    prepared = X / X.std(axis=0, ddof=1) if scale else X
    ours, theirs = kl.PCA(scale=scale).fit(X), decomposition.PCA(svd_solver="full").fit(prepared)
    assert_allclose(ours.eigenvalues_, theirs.explained_variance_)
    assert_allclose(ours.contribution_, theirs.explained_variance_ratio_)
    assert_allclose(ours.components_, theirs.components_, atol=1e-9)
    assert_allclose(ours.transform(X), theirs.transform(prepared), atol=1e-8)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("shape", [(30, 4), (5, 9), (6, 1)])
def test_variance_is_kept_and_scores_are_uncorrelated(seed, shape):
    X = cloud(seed, *shape)
    pca = kl.PCA().fit(X)
    assert pca.eigenvalues_.sum() == approx(X.var(axis=0, ddof=1).sum())
    assert_allclose(np.cov(pca.transform(X).T), np.diag(pca.eigenvalues_), atol=1e-9)
    assert_allclose(pca.inverse_transform(pca.transform(X)), X, atol=1e-9)


def test_rebuilding_loses_the_dropped_eigenvalues():
    X = cloud()
    pca = kl.PCA(2, scale=True).fit(X)
    lost = (X - pca.inverse_transform(pca.transform(X))) / X.std(axis=0, ddof=1)
    assert np.sum(lost**2) / (len(X) - 1) == approx(pca.eigenvalues_[2:].sum())


@pytest.mark.parametrize("X", [cloud(), cloud(n=3, m=6), np.eye(4)], ids=["tall", "wide", "tied"])
def test_order_of_rows_changes_no_axis(X):
    assert_array_equal(kl.PCA().fit(X[::-1]).components_, kl.PCA().fit(X).components_)


@pytest.mark.parametrize("seed", range(10))
def test_of_equal_loadings_the_first_is_positive(seed):
    axes = kl.PCA(scale=True).fit(cloud(seed, m=2)).components_
    assert axes[:, 0] == approx([0.5**0.5] * 2)


@pytest.mark.parametrize("offset", [1.7e9, 1e15])
def test_a_large_offset_changes_nothing(offset):
    X = (10 * cloud()).round()
    moved, plain = kl.PCA().fit(X + offset), kl.PCA().fit(X)
    assert_allclose(moved.eigenvalues_, plain.eigenvalues_, rtol=1e-10)
    assert_allclose(moved.components_, plain.components_, atol=1e-10)


@pytest.mark.parametrize("scale", [False, True])
def test_a_constant_column_adds_nothing(scale):
    X = cloud()
    padded = kl.PCA(scale=scale).fit(np.column_stack([X, np.full(len(X), 0.1)]))
    assert padded.eigenvalues_ == approx([*kl.PCA(scale=scale).fit(X).eigenvalues_, 0])


def test_units_do_not_matter_when_scaled():
    X = cloud()
    converted = kl.PCA(scale=True).fit_transform(X * [1e-12, 1, 1e3, 1e12])
    assert_allclose(converted, kl.PCA(scale=True).fit_transform(X), atol=1e-9)


def test_a_wide_table_builds_no_covariance_matrix(peak_megabytes):
    X = np.random.default_rng(0).normal(size=(50, 20_000))  # that matrix would take 3,200 MB
    pca, peak = peak_megabytes(lambda: kl.PCA().fit(X))
    assert pca.eigenvalues_.sum() == approx(X.var(axis=0, ddof=1).sum())
    assert peak < 80


def test_data_frames_keep_their_names():
    X = pd.DataFrame(cloud(n=5, m=3), list("vwxyz"), list("abc")).astype("Float64")
    pca = kl.PCA(2).fit(X)
    scores = pca.transform(X[["c", "a", "b"]])
    assert (list(scores.index), list(scores.columns)) == (list("vwxyz"), ["PC1", "PC2"])
    assert_allclose(scores, pca.transform(X.to_numpy(dtype=float)))
    rebuilt = pca.inverse_transform(scores)
    assert rebuilt.index.equals(X.index) and rebuilt.columns.equals(X.columns)


def test_in_a_pipeline_a_full_rotation_keeps_every_neighbor():
    X, y = load_wine(return_X_y=True, as_frame=True)
    rotated = make_pipeline(kl.PCA(scale=True), kl.KNNClassifier(scaling=None))
    plain = kl.KNNClassifier(scaling="zscore")
    assert_allclose(*(kl.sweep_k(model, X, y, [1, 7], cv=3) for model in (rotated, plain)))


@pytest.mark.parametrize("wanted", [0, 3, -1, 1.5, 0.0, np.nan, True, "all"])
def test_impossible_n_components_is_refused(wanted):
    with pytest.raises(ValueError, match="whole number from 1 to 2"):
        kl.PCA(wanted).fit(CROSS)


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"a": [1, 2], "sex": ["f", "m"]}, "'sex' must hold numbers"),
        ({"a": [1, 2], "mass": [1, None]}, "'mass', row 1 is missing"),
        ({"a": [1, np.inf]}, "'a', row 1 is infinite"),
        ({"a": [0.1] * 3}, "two different rows"),
        ({"a": [1], "b": [2]}, "two different rows"),
    ],
)
def test_bad_tables_are_refused(columns, message):
    with pytest.raises(ValueError, match=message):
        kl.PCA().fit(pd.DataFrame(columns))


def test_misuse_is_refused():
    X = pd.DataFrame(CROSS, columns=["a", "b"])
    with pytest.raises(NotFittedError):
        kl.PCA().transform(X)
    with pytest.raises(ValueError, match="True or False"):
        kl.PCA(scale="minmax").fit(X)
    with pytest.raises(ValueError, match="lacks the training column 'b'"):
        kl.PCA().fit(X).transform(X[["a"]])
    with pytest.raises(ValueError, match="expecting 1"):
        kl.PCA(1).fit(X).inverse_transform(CROSS)


def test_scikit_learn_conventions():
    check_estimator(kl.PCA(), on_skip=None)
