import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal
from pytest import approx
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

import knnlearn as kl

CRITERIA = ["chi_square", "p_value", "information_gain", "gain_ratio"]


def mixed(n=90):
    rng = np.random.default_rng(0)
    y = rng.integers(3, size=n)
    gaps = rng.random(n) < 0.2
    columns = {
        "noise": rng.normal(size=n),
        "count": pd.Series(5 * y + rng.integers(7, size=n), dtype="Int64").mask(gaps),
        "colour": pd.Categorical(np.where(gaps, "grey", np.array(["red", "tan", "blue"])[y])),
        "size": y + rng.normal(size=n) / 2,
        "only_gaps_tell": np.where(y == 0, np.nan, rng.normal(size=n)),
        "flag": rng.random(n) < 0.5,
        "constant": 0.1,
        "empty": np.nan,
    }
    return pd.DataFrame(columns), y


def test_weather_by_hand(weather):
    ranking = kl.rank_attributes(weather.drop(columns="play"), weather.play)
    assert list(ranking.index) == ["outlook", "humidity", "wind", "temperature"]
    assert list(ranking.information_gain) == approx([0.2467, 0.1518, 0.0481, 0.0292], abs=5e-5)
    assert ranking.loc["humidity"].to_dict() == approx(
        {
            "chi_square": 2.8,
            "p_value": 0.0943,
            "information_gain": 0.1518,
            "split_information": 1,
            "gain_ratio": 0.1518,
        },
        abs=5e-5,
    )


@pytest.mark.parametrize("method", ["mdl", "width", "quantile"])
def test_each_row_holds_the_scores_of_the_binned_column(method):
    X, y = mixed()
    ranking = kl.rank_attributes(X, y, method=method, bins=4)
    for name, x in X.items():
        if name not in ("colour", "flag"):
            x = pd.cut(x, [-np.inf, *kl.cut_points(x, y, method=method, bins=4), np.inf])
        test = kl.chi_square(x, y)
        information = kl.information_gain(x, y), kl.split_information(x), kl.gain_ratio(x, y)
        assert list(ranking.loc[name]) == approx([test.statistic, test.p_value, *information])


@pytest.mark.parametrize(("n", "m"), [(1000, 60), (30_000, 3)])
def test_an_attribute_is_scored_exactly_when_mdl_cuts_it(n, m):
    rng = np.random.default_rng(0)
    y = rng.integers(2, size=n)
    X = rng.normal(size=(n, m)) + np.outer(y, np.arange(m) % 3 / 2)
    cut = [len(kl.cut_points(x, y)) > 0 for x in X.T]
    assert 0 < sum(cut) < m
    assert list(kl.rank_attributes(X, y).sort_index().gain_ratio > 0) == cut


def test_missing_cells_are_scored_even_where_mdl_makes_no_cut():
    x, y = [1, 2, 3, 4, None, None, None, None], list("abaabbab")  # the table 3 1 / 1 3
    assert kl.rank_attributes(pd.DataFrame({"x": x}), y).chi_square["x"] == approx(2)


@pytest.mark.parametrize("by", CRITERIA)
def test_best_comes_first(by):
    scores = list(kl.rank_attributes(*mixed(), by=by)[by])
    assert scores == sorted(scores, reverse=by != "p_value")


@pytest.mark.parametrize("by", CRITERIA)
def test_ties_keep_the_column_order(by):
    rng = np.random.default_rng(0)
    x, y = rng.integers(12, size=(2, 500))  # the order of the levels changes the order of each sum
    X = pd.DataFrame({f"c{j}": pd.Categorical(x, rng.permutation(12)) for j in range(30)})
    assert list(kl.rank_attributes(X, y, by=by).index) == list(X.columns)


def test_p_values_that_underflow_are_still_ranked():
    i = np.arange(6000)
    y = i % 2
    X = pd.DataFrame({"fair": y ^ (i < 1200), "split": i % 600, "good": y ^ (i < 60)}).astype(str)
    ranking = kl.rank_attributes(X, y, by="p_value")
    assert list(ranking.p_value) == [0, 0, 0]
    assert list(ranking.index) == ["good", "split", "fair"]  # χ² alone would put "split" first


def test_selection_keeps_names_dtypes_and_the_input():
    X, y = mixed()
    X.index = X.index[::-1]
    before, select = X.copy(), kl.SelectAttributes(4).fit(X, y)
    names = ["count", "colour", "size", "only_gaps_tell"]
    kept = select.transform(X.iloc[:, ::-1])
    assert_frame_equal(kept, X[names])
    assert list(select.get_feature_names_out()) == names
    assert select.selected_ == list(kl.rank_attributes(X, y).index[:4])
    kept.iloc[0, 2] = 99
    assert_frame_equal(X, before)


def test_selection_from_lists_gives_an_array():
    X, y = [[1, "a"], [1, "b"]] * 2, ["no", "yes"] * 2
    assert kl.SelectAttributes(1).fit_transform(X, y).tolist() == [["a"], ["b"]] * 2
    assert kl.SelectAttributes(9).fit_transform(X, y).tolist() == X


@pytest.mark.parametrize(("by", "best"), [("information_gain", "id"), ("gain_ratio", "good")])
def test_the_criterion_decides(by, best):
    X = pd.DataFrame({"good": list("aaaabbba"), "id": list("12345678")})
    assert kl.SelectAttributes(1, by=by).fit(X, list("nnnnyyyy")).selected_ == [best]


def test_sweep_k_selects_inside_each_fold():
    X, y = np.random.default_rng(0).normal(size=(100, 2000)), np.arange(100) % 2
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    model = make_pipeline(kl.SelectAttributes(20), kl.KNNClassifier(5))
    honest = kl.sweep_k(model, X, y, [5], cv=folds).cv_error[5]
    leaky = kl.sweep_k(model[-1], model[0].fit_transform(X, y), y, [5], cv=folds).cv_error[5]
    assert_allclose(honest, 1 - cross_val_score(model, X, y, cv=folds).mean())
    assert honest == approx(0.5, abs=0.15)  # three standard errors of 100 coin tosses
    assert leaky < 0.35


def test_a_pipeline_carries_categories_and_missing_cells():
    X, y = mixed()
    model = make_pipeline(kl.SelectAttributes(4), kl.KNNClassifier()).fit(X, y)
    by_hand = X[["count", "colour", "size", "only_gaps_tell"]]
    assert_allclose(model.predict_proba(X), kl.KNNClassifier().fit(by_hand, y).predict_proba(X))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"by": "split_information"}, "by must be"),
        ({"method": "equal"}, "method must be"),
        ({"bins": 0}, "bins must be"),
        ({"y": None}, "requires y"),
        ({"y": ["a"]}, "2 rows but y has 1"),
        ({"y": ["a", None]}, "missing .* row 1"),
        ({"y": [0.5, 0.7]}, "Bin them first"),
        ({"X": pd.DataFrame({"mass": [1, np.inf]})}, "'mass', row 1 is infinite"),
        ({"X": ["u", "v"]}, "must be a table"),
    ],
)
def test_bad_input_is_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        kl.rank_attributes(**{"X": [["u"], ["v"]], "y": ["a", "b"], **arguments})


@pytest.mark.parametrize("n", [0, -1, 0.5, True, "all", None])
def test_impossible_n_is_refused(n):
    with pytest.raises(ValueError, match="n must be a whole number"):
        kl.SelectAttributes(n).fit([[1], [2]], ["a", "b"])


def test_scikit_learn_conventions():
    check_estimator(kl.SelectAttributes(2), on_skip=None)
