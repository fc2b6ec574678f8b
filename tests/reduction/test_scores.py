import math

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import special, stats
from sklearn.metrics import mutual_info_score

import knnlearn as kl
from knnlearn.reduction._chi_square import ChiSquare, log_p_value

PAIR_FUNCTIONS = [kl.contingency, kl.chi_square, kl.information_gain, kl.gain_ratio]


def random_pair(seed):
    """Two related columns, whose table runs from full to nearly empty as the seed varies."""
    rng = np.random.default_rng(seed)
    n, values, classes = rng.integers(20, 200), *rng.choice([2, 3, 8, 150], size=2)
    x = rng.integers(values, size=n)
    return x, np.where(rng.random(n) < 0.5, x % classes, rng.integers(classes, size=n))


def scores(x, y):
    return [*kl.chi_square(x, y), kl.information_gain(x, y), kl.gain_ratio(x, y)]


def test_weather_by_hand(weather):
    x, y = weather.outlook, weather.play
    assert kl.entropy(y) == approx(0.9403, abs=5e-5)
    assert kl.split_information(x) == approx(1.5774, abs=5e-5)
    assert scores(x, y) == approx([3.5467, 2, 0.1698, 0.2467, 0.1564], abs=5e-5)
    assert kl.gain_ratio(range(14), y) == approx(0.2470, abs=5e-5)


def test_contingency_is_sorted_and_named(weather):
    table = kl.contingency(weather.outlook, weather.play)
    assert table.to_numpy().tolist() == [[0, 4], [2, 3], [3, 2]]
    assert (list(table.index), list(table.columns)) == (["o", "r", "s"], ["n", "y"])
    assert (table.index.name, table.columns.name) == ("outlook", "play")


def test_contingency_keeps_the_order_of_levels_and_puts_missing_last():
    x = pd.Categorical(["low", None, "high", "low"], categories=["low", "mid", "high"])
    table = kl.contingency(x, [1, 1, 2, 2])
    assert list(table.index[:2]) == ["low", "high"] and pd.isna(table.index[2])
    assert table.to_numpy().tolist() == [[1, 1], [0, 1], [1, 0]]


def test_chi_square_has_no_continuity_correction_and_ignores_unused_levels():
    x, y = list("aaaabbbb"), list("yyynynnn")
    assert kl.chi_square(x, y) == approx((2.0, 1, 0.1573), abs=5e-5)
    padded = pd.Categorical(x, list("azb")), pd.Categorical(y, list("?ny"))
    assert scores(*padded) == approx(scores(x, y))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("constant", [["a"] * 7, [None] * 7, [0.5] * 7])
def test_one_value_scores_plain_zero(constant):
    varied = list("abcabca")
    for pair in [(constant, varied), (varied, constant)]:
        assert repr(scores(*pair)) == "[0.0, 0, 1.0, 0.0, 0.0]"
    assert repr(kl.entropy(constant)) == "0.0"


def test_independent_columns_score_exactly_zero():
    x, y = np.repeat([0, 0, 1, 2, 2, 2, 3], 7), np.tile([0, 1, 1, 2, 2, 2, 2], 7)
    assert scores(x, y) == [0, 6, 1, 0, 0]


@pytest.mark.parametrize(
    "x",
    [
        ["a", "a", None, np.nan, "b", pd.NA],
        pd.Series([1, 1, None, None, 2, None], dtype="Int64"),
        pd.Series([1.5, 1.5, None, None, 2, None], dtype="Float64"),
        pd.Series([False, False, None, None, True, None], dtype="boolean"),
        pd.Series(["a", "a", None, None, "b", None], dtype="string"),
        pd.Series(["a", "a", None, None, "b", None], dtype="category"),
    ],
)
def test_missing_is_one_value_of_its_own(x):
    y = list("ynnnyy")
    assert scores(x, y) == approx(scores(list("aa??b?"), y))
    assert kl.contingency(x, y).to_numpy().tolist() == [[1, 1], [0, 1], [2, 1]]


@pytest.mark.parametrize("seed", range(20))
def test_agrees_with_scipy_and_scikit_learn(seed):
    x, y = random_pair(seed)
    table = stats.contingency.crosstab(x, y).count
    test = stats.chi2_contingency(table, correction=False)
    gain, split = mutual_info_score(x, y) / math.log(2), stats.entropy(table.sum(axis=1), base=2)
    assert np.array_equal(kl.contingency(x, y), table)
    assert scores(x, y) == approx([test.statistic, test.dof, test.pvalue, gain, gain / split])


@pytest.mark.parametrize("seed", range(20))
def test_gain_is_bounded_and_symmetric(seed):
    x, y = random_pair(seed)
    assert 0 <= kl.information_gain(x, y) <= min(kl.entropy(x), kl.entropy(y)) + 1e-12
    assert kl.information_gain(x, y) == approx(kl.information_gain(y, x))
    assert kl.information_gain(x, x) == approx(kl.entropy(x))


@pytest.mark.parametrize("seed", range(10))
def test_names_of_values_and_order_of_rows_change_nothing(seed):
    x, y = random_pair(seed)
    rng = np.random.default_rng(seed)
    names, order = rng.permutation(150).astype(str), rng.permutation(len(x))
    assert scores(names[x][order], -y[order]) == approx(scores(x, y))


def test_an_id_against_many_classes_builds_no_table(peak_megabytes):
    n, classes = 100_000, 10_000  # the table would take 8,000 MB
    result, peak = peak_megabytes(lambda: scores(np.arange(n), np.arange(n) % classes))
    assert result[:2] == approx([n * (classes - 1), (n - 1) * (classes - 1)])
    assert result[3:] == approx([math.log2(classes), 4 / 5])
    assert peak < 50


@pytest.mark.parametrize(("df", "statistic"), [(2, 1500), (10, 1e6), (200, 3000), (20_000, 29_000)])
def test_log_p_value_beyond_the_smallest_float(df, statistic):
    z, i = statistic / 2, np.arange(df // 2)  # with even df, the tail is a Poisson sum
    exact = special.logsumexp(i * np.log(z) - z - special.gammaln(i + 1))
    assert exact < math.log(1e-300)
    assert log_p_value(ChiSquare(statistic, df, 0.0)) == approx(exact, rel=1e-11)


def test_log_p_value_with_one_degree_of_freedom():
    exact = math.log(2) + special.log_ndtr(-50)
    assert log_p_value(ChiSquare(50.0**2, 1, 0.0)) == approx(exact, rel=1e-11)


@pytest.mark.parametrize("function", PAIR_FUNCTIONS)
@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        ([1, 2, 3], [1, 2], "x has 3 values but y has 2"),
        ([1], [1, 2], "x has 1 values but y has 2"),
        ([], [], "x is empty"),
        ([1, 2], [[1, 2], [3, 4]], "y should be a 1d array"),
        ("outlook", "play", "Pass a single column"),
    ],
)
def test_bad_columns_are_refused(function, x, y, message):
    with pytest.raises(ValueError, match=message):
        function(x, y)


def test_a_huge_contingency_table_is_refused():
    with pytest.raises(ValueError, match="limit of 10,000,000 cells"):
        kl.contingency(np.arange(4000), np.arange(4000))
