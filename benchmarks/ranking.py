"""`rank_attributes` on a long categorical table, beside scikit-learn's mutual information.

scikit-learn gets plain integer codes, so it spends no time on text, and gives one score where
`rank_attributes` gives five.
"""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from sklearn.metrics import mutual_info_score

import knnlearn as kl
from benchmarks.timing import Row, medians


def rows(n: int = 1_000_000, m: int = 20) -> Iterator[Row]:
    """Three classes, and attributes of 3 to m + 2 values that tell more and more about them."""
    rng = np.random.default_rng(0)
    y = rng.integers(3, size=n)
    codes = [np.where(rng.random(n) < j / m, y, rng.integers(j + 3, size=n)) for j in range(m)]
    X = pd.DataFrame({j: pd.Categorical(x) for j, x in enumerate(codes)})

    def ours() -> pd.DataFrame:
        return kl.rank_attributes(X, y)

    def theirs() -> list[float]:
        return [mutual_info_score(x, y) / np.log(2) for x in codes]

    np.testing.assert_allclose(ours()["information_gain"].sort_index(), theirs(), atol=1e-12)
    work = f"`rank_attributes`, {n:,} × {m} categorical"
    our_time, their_time = medians(ours, theirs, runs=3)
    yield Row(work, "`mutual_info_score` per column", 5, our_time, their_time)
