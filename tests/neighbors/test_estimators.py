"""The classifier and the regressor: the rules for ties, and what must never matter."""

import pickle
import tracemalloc
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator
from threadpoolctl import threadpool_limits

from knnlearn.neighbors import (
    KNNClassifier,
    KNNRegressor,
    LocallyWeightedRegressor,
    Scaler,
    _estimators,
    distances,
)
from knnlearn.neighbors._choosing_k import predict_each_k


def fitted(kind, x, y, k, **settings):
    return kind(k, scaling=None, **settings).fit([[value] for value in x], list(y))


@pytest.mark.parametrize("rows", list(permutations([(1, "a"), (-1, "b"), (-1, "b")])))
def test_every_row_as_near_as_the_kth_votes(rows):
    model = fitted(KNNClassifier, *zip(*rows, strict=True), k=1)
    assert model.predict([[0]]).tolist() == ["b"]
    assert_allclose(model.predict_proba([[0]]), [[1 / 3, 2 / 3]])


@pytest.mark.parametrize("n_queries", [1, 40])
def test_there_is_no_limit_on_ties(n_queries):
    model = fitted(KNNClassifier, [1] * 5000, "b" * 2000 + "a" * 3000, k=3)
    assert set(model.predict([[1]] * n_queries)) == {"a"}
    assert_allclose(model.predict_proba([[1]] * n_queries)[:, 0], 0.6)


@pytest.mark.parametrize(("gap", "mean"), [(5e-10, 15), (2e-9, 10)])
def test_distances_tie_within_one_part_in_a_billion(gap, mean):
    assert fitted(KNNRegressor, [1e6, -1e6 * (1 + gap)], [10, 20], k=1).predict([[0]]) == [mean]


@pytest.mark.parametrize(
    ("x", "y", "winner"),
    [([1, 3], "za", "z"), ([1, -1], "za", "a"), ([1, 9, 3, 4], "aazz", "z")],
)
def test_a_tied_vote_goes_to_the_nearer_class_and_then_the_first_label(x, y, winner):
    assert fitted(KNNClassifier, x, y, k=len(x)).predict([[0]]).tolist() == [winner]


def test_weights_are_one_over_the_distance():
    assert_allclose(fitted(KNNRegressor, [1, 3], [0, 8], 2, weights="distance").predict([[0]]), 2)


def test_rows_at_distance_zero_decide_alone():
    regressor = fitted(KNNRegressor, [0, 0, 1], [10, 20, 99], 3, weights="distance")
    assert regressor.predict([[0]]).tolist() == [15]
    classifier = fitted(KNNClassifier, [0, 0, 1e-9], "baz", 3, weights="distance")
    assert classifier.predict_proba([[0]]).tolist() == [[0.5, 0.5, 0]]


def test_kneighbors_gives_exactly_k_with_ties_by_position():
    found, positions = fitted(KNNRegressor, [5, 0.5, 0.1, 0.3, 0.1], range(5), 3).kneighbors(
        [[0.3]]
    )
    assert positions.tolist() == [[3, 1, 2]]  # although 0.3 − 0.1 is a hair under 0.5 − 0.3
    assert_allclose(found, [[0, 0.2, 0.2]])


@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize(("m", "p"), [(2, 2), (12, 2), (3, 1), (3, 3)])
def test_without_ties_answers_agree_with_scikit_learn(m, p, weights):
    rng = np.random.default_rng(0)
    X, queries, y = rng.random((400, m)), rng.random((100, m)), rng.integers(3, size=400)
    settings = {"metric": "minkowski", "p": p, "weights": weights}
    ours = KNNClassifier(7, scaling=None, **settings).fit(X, y)
    theirs = KNeighborsClassifier(7, **settings).fit(X, y)
    assert_allclose(ours.predict_proba(queries), theirs.predict_proba(queries))
    assert_allclose(ours.kneighbors(queries), theirs.kneighbors(queries))
    assert_allclose(
        KNNRegressor(7, scaling=None, **settings).fit(X, y).predict(queries),
        KNeighborsRegressor(7, **settings).fit(X, y).predict(queries),
    )


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_with_ties_each_k_agrees_with_the_rules_written_out(metric, mixed):
    X, labels, _ = mixed
    train, labels, queries, ks = X[:160], labels[:160], X[160:], [1, 2, 4, 9]

    def by_the_rules(d, k):
        votes = d <= np.sort(d)[k - 1] * (1 + 1e-9)
        classes = {c: d[votes & (labels == c)] for c in set(labels[votes])}
        return min(classes, key=lambda c: (-len(classes[c]), classes[c].mean().round(10), c))

    measured = distances(queries, train, metric=metric, scaling="minmax")
    predicted = predict_each_k(KNNClassifier(metric=metric).fit(train, labels), queries, ks)
    assert predicted.tolist() == [[by_the_rules(d, k) for d in measured] for k in ks]


@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev", "minkowski"])
def test_row_order_column_order_and_units_change_nothing(metric, weights, mixed):
    X, labels, targets = mixed

    def answers(X, rows):
        settings = {"k": 4, "metric": metric, "p": 3, "weights": weights}
        return (
            KNNClassifier(**settings).fit(X.iloc[rows], labels[rows]).predict(X[160:]),
            KNNRegressor(**settings).fit(X.iloc[rows], targets[rows]).predict(X[160:]),
        )

    rows = np.arange(160)
    classes, means = answers(X, rows)
    for other_classes, other_means in [
        answers(X, np.random.default_rng(0).permutation(rows)),
        answers(X.iloc[:, ::-1], rows),
        answers(X.assign(size=X["size"] * 1.8 + 32, mass=X["mass"] / 453.6), rows),
    ]:
        assert_array_equal(other_classes, classes)
        assert_allclose(other_means, means)


def test_units_matter_only_without_scaling():
    X, y = np.array([[0, 0], [1, 10], [0.5, 30]]), ["a", "b", "c"]

    def answers(scaling):
        units = ([1, 1], [1, 0.001])
        return {
            KNNClassifier(1, scaling=scaling).fit(X * u, y).predict([[1, 1] * np.array(u)])[0]
            for u in units
        }

    assert (answers(None), answers("zscore")) == ({"a", "b"}, {"b"})


def test_a_query_is_answered_the_same_alone_and_in_any_batch(mixed, monkeypatch):
    X, _, targets = mixed
    model = KNNRegressor().fit(X[:200], targets[:200])
    alone = [model.predict(X[i : i + 1])[0] for i in range(200, 240)]
    assert model.predict(pd.concat([X[200:], X[:1].assign(mass=1e12)]))[:-1].tolist() == alone
    monkeypatch.setattr(_estimators, "BATCH", 1)
    assert model.predict(pd.concat([X[200:]] * 30)).tolist() == alone * 30


def test_queries_are_matched_by_column_name(mixed):
    X, labels, _ = mixed
    model = KNNClassifier().fit(X, labels)
    assert_array_equal(model.predict(X.iloc[:, ::-1].assign(note="x")), model.predict(X))


@pytest.mark.parametrize("text", ["string", "category", object])
def test_pandas_dtypes_with_na_behave_as_plain_ones(text, mixed):
    X, labels, _ = mixed
    X = X.assign(wild=X["wild"].astype(object).mask(X.index % 9 == 0))
    typed = X.astype({"size": "Int64", "mass": "Float64", "wild": "boolean", "colour": text})
    expected = KNNClassifier().fit(X, labels).predict_proba(X)
    for train, queries in [(typed, typed), (typed, X), (X, typed), (X.to_numpy().tolist(), typed)]:
        assert_array_equal(KNNClassifier().fit(train, labels).predict_proba(queries), expected)


@pytest.mark.parametrize(
    ("labels", "dtype"),
    [([3, 7], "Int64"), ([3, 7], "category"), ([True, False], "boolean"), (["1", "b"], "string")],
)
def test_predictions_keep_the_labels_type(labels, dtype):
    for y in (labels, pd.Series(labels, dtype=dtype)):
        predicted = KNNClassifier(1).fit([[0], [1]], y).predict([[0], [1]]).tolist()
        assert [(type(label), label) for label in predicted] == [(type(c), c) for c in labels]


@pytest.mark.parametrize("scaling", ["minmax", None])
def test_a_model_keeps_its_own_copy_and_changes_no_input(scaling):
    X, y = np.array([[1.0], [3.0]]), np.array([10.0, 20.0])
    model = KNNRegressor(1, scaling=scaling).fit(X, y)
    assert X.tolist() == [[1], [3]]
    X[:], y[:] = 0, 0
    assert model.predict([[1], [3]]).tolist() == [10, 20]


def test_explain_lists_every_voter_and_adds_up_to_the_prediction(mixed):
    X, _, targets = mixed
    model = KNNRegressor(3, weights="distance").fit(X[:200], pd.Series(targets[:200], name="y"))
    tables = [model.explain(X.iloc[i]) for i in range(200, 220)]
    assert max(map(len, tables)) > 3
    assert_allclose([t["y"] @ t["weight"] for t in tables], model.predict(X[200:220]))
    for table in tables:
        assert_allclose(table[X.columns].sum(axis=1), table["distance"] > 0)


@pytest.mark.parametrize(
    ("metric", "shares"),
    [("euclidean", [0.36, 0.64]), ("manhattan", [3 / 7, 4 / 7]), ("chebyshev", [0, 1])],
)
def test_explain_takes_any_kind_of_row_and_keeps_headings_apart(metric, shares):
    X = pd.DataFrame({"weight": [3], "distance": [4]})
    model = KNNClassifier(1, metric=metric, scaling=None).fit(X, ["a"])
    for row in ([0, 0], {"distance": 0, "weight": 0}, (X * 0).iloc[0], X * 0):
        assert_allclose(
            model.explain(row)[["weight (attribute)", "distance (attribute)"]], [shares]
        )


NAME_CLASH = dict.fromkeys(
    ["check_estimator_sparse_array", "check_estimator_sparse_matrix"],
    "the check takes any class named Scaler for StandardScaler, and sets with_mean",
)
TIED_VOTE = {
    "check_classifiers_train": "a tied vote goes to the nearer class, not the first largest share"
}


@pytest.mark.parametrize(
    ("estimator", "expected"),
    [
        (Scaler(), NAME_CLASH),
        (Scaler("zscore"), NAME_CLASH),
        (KNNClassifier(), TIED_VOTE),
        (KNNClassifier(weights="distance", scaling="zscore"), {}),
        (KNNRegressor(), {}),
        (LocallyWeightedRegressor(), {}),
    ],
)
def test_scikit_learn_estimator_checks(estimator, expected):
    results = check_estimator(estimator, expected_failed_checks=expected, on_skip=None)
    assert {result["check_name"] for result in results if result["status"] == "xfail"} == set(
        expected
    )


def test_clone_pickle_and_grid_search(mixed):
    X, labels, _ = mixed
    pipeline = make_pipeline(Scaler(), KNNClassifier(metric="manhattan"))
    search = GridSearchCV(pipeline, {"knnclassifier__k": [120, 9]}, cv=2).fit(X, labels)
    assert search.best_params_ == {"knnclassifier__k": 9}
    expected = KNNClassifier(9, metric="manhattan").fit(X, labels).predict(X)
    assert_array_equal(pickle.loads(pickle.dumps(search)).predict(X), expected)
    assert_array_equal(clone(search.best_estimator_).fit(X, labels).predict(X), expected)


def extra_megabytes(model, queries):
    with threadpool_limits(1):
        tracemalloc.start()
        answers = model.predict(queries)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return (peak - answers.nbytes) / 1e6


@pytest.mark.parametrize(
    ("m", "metric", "spread"),
    [(2, "euclidean", 1), (8, "euclidean", 1), (1, "minkowski", 1), (1, "euclidean", 0)],
    ids=["tree", "product", "plain", "all tied"],
)
def test_memory_never_holds_queries_times_rows(m, metric, spread):
    X = np.random.default_rng(0).random((3500, m)) * spread
    model = KNNRegressor(metric=metric, p=3).fit(X, X[:, 0])
    assert extra_megabytes(model, X) < 3500 * 3500 * 4 / 1e6 / 2  # half a float32 matrix


def test_with_more_queries_only_the_answers_take_more_memory():
    X = np.random.default_rng(0).random((100_000, 64))
    model = KNNClassifier(1).fit(X[:20], np.arange(20) % 2)
    assert extra_megabytes(model, X) < 1.5 * extra_megabytes(model, X[:20_000])
