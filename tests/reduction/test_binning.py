import inspect
import sys
from collections import Counter
from math import log2

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import knnlearn as kl


def plain_mdl(rows):
    """Fayyad and Irani's rule as it is usually written, on sorted (value, class) pairs."""

    def h(part):
        return sum(c / len(part) * log2(len(part) / c) for c in classes(part).values())

    def classes(part):
        return Counter(label for _, label in part)

    def remaining(i):
        return (i * h(rows[:i]) + (n - i) * h(rows[i:])) / n

    n = len(rows)
    places = [i for i in range(1, n) if rows[i - 1][0] < rows[i][0]]
    if not places:
        return []
    i = min(places, key=lambda i: round(remaining(i), 10))
    whole, left, right = (len(classes(part)) * h(part) for part in (rows, rows[:i], rows[i:]))
    delta = log2(3 ** len(classes(rows)) - 2) - (whole - left - right)
    if h(rows) - remaining(i) <= (log2(n - 1) + delta) / n:
        return []
    return [*plain_mdl(rows[:i]), (rows[i - 1][0] + rows[i][0]) / 2, *plain_mdl(rows[i:])]


@pytest.mark.parametrize("seed", range(40))
def test_mdl_agrees_with_the_plain_rule_in_any_order(seed):
    rng = np.random.default_rng(seed)
    y = rng.integers(rng.choice([2, 3, 6, 30]), size=rng.integers(2, 120))
    x = (y + rng.normal(size=len(y)) * rng.choice([0.2, 0.6, 2])).round(rng.integers(3))
    expected = plain_mdl(sorted(zip(x.tolist(), y.tolist(), strict=True)))
    assert kl.cut_points(x, y).tolist() == approx(expected)
    assert kl.cut_points(x[::-1], y[::-1]).tolist() == approx(expected)


def test_mdl_pays_log2_of_n_minus_one():
    # One b after the a's: the gain is H. On 6 rows, 0.650 > (log2 5 + log2 7 − 2H) / 6 = 0.638,
    # and log2 6 would make that 0.682. On 7 rows, 0.592 < 0.601.
    assert kl.cut_points(range(6), list("aaaaab")).tolist() == [4.5]
    assert kl.cut_points(range(7), list("aaaaaab")).tolist() == []


def test_mdl_ignores_missing_cells():
    x = pd.Series([1, None, 2, 3, None, 7, 8, 9], dtype="Int64")
    assert kl.cut_points(x, list("acaacbbb")).tolist() == [5]


def test_mdl_separates_neighboring_floats():
    low = np.nextafter(1.0, 2)
    high = np.nextafter(low, 2)
    (cut,) = kl.cut_points([low] * 5 + [high] * 5, list("aaaaabbbbb"))
    assert low <= cut < high


def test_mdl_on_a_million_rows(peak_megabytes):
    x = np.arange(1_000_000)
    cuts, peak = peak_megabytes(lambda: kl.cut_points(x, x >= 123_456))
    assert cuts.tolist() == [123_455.5]
    assert peak < 200


def test_mdl_with_a_thousand_classes(peak_megabytes):
    x = np.arange(30_000)  # rows × classes would take 240 MB, and 3 ** 1000 is not a float
    cuts, peak = peak_megabytes(lambda: kl.cut_points(x // 15_000, x // 30))
    assert cuts.tolist() == [0.5]
    assert peak < 20


def test_mdl_cuts_may_nest_deeper_than_the_call_stack():
    x, limit = np.arange(200 * 40), sys.getrecursionlimit()  # each cut peels off one stripe
    sys.setrecursionlimit(len(inspect.stack(0)) + 100)
    try:
        cuts = kl.cut_points(x, x // 40 % 2)
    finally:
        sys.setrecursionlimit(limit)
    assert cuts.tolist() == (np.arange(1, 200) * 40 - 0.5).tolist()


def test_width_and_quantile_agree_with_numpy():
    x = np.random.default_rng(0).exponential(size=58)
    gappy = np.append(x, np.nan)
    assert kl.cut_points(gappy, method="width") == approx(np.histogram_bin_edges(x, 5)[1:-1])
    assert kl.cut_points(gappy, method="quantile") == approx(np.quantile(x, [0.2, 0.4, 0.6, 0.8]))


def test_repeated_quantile_edges_merge():
    assert kl.cut_points([0] * 8 + [1, 2], method="quantile").tolist() == approx([0, 0.2])
    assert kl.cut_points([0, 1] + [2] * 8, method="quantile").tolist() == approx([1.8])


@pytest.mark.parametrize("method", ["width", "quantile"])
def test_a_value_on_an_edge_falls_in_the_lower_bin_despite_rounding(method):
    for start in range(-30, 60, 7):
        for bins in range(2, 12):
            x = (start + 3 * np.arange(bins + 1)) / 10
            cuts = kl.cut_points(x, method=method, bins=bins)
            assert np.searchsorted(cuts, x).tolist() == [0, *range(bins)]


@pytest.mark.parametrize("method", ["mdl", "width", "quantile"])
@pytest.mark.parametrize("x", [[0.1] * 4, [None] * 4, [None, 2, None, None]])
def test_nothing_to_cut(x, method):
    assert kl.cut_points(x, list("aabb"), method=method).tolist() == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"y": None}, "MDL needs the classes"),
        ({"y": ["a"]}, "2 rows but y has 1"),
        ({"y": ["a", None]}, "missing .* row 1"),
        ({"y": [0.5, 0.7]}, "continuous numbers"),
        ({"x": pd.Series(["a", "b"], name="colour")}, "'colour' must hold numbers"),
        ({"x": [1, np.inf]}, "row 1 is infinite"),
        ({"method": "equal"}, "method must be"),
        *(({"bins": bins}, "bins must be") for bins in (0, 2.5, True, "5", 10**12)),
    ],
)
def test_bad_input_is_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        kl.cut_points(**{"x": [1, 2], "y": ["a", "b"], **arguments})
