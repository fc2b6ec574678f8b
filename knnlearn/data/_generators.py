"""Made-up data whose truth is known, so that a method can be judged against it."""

import numpy as np
import pandas as pd


def with_noise(X: pd.DataFrame, columns: int, *, seed: int = 0) -> pd.DataFrame:
    """X with extra columns of uniform random numbers, which say nothing about any row.

    With the same seed, asking for more columns keeps the earlier ones.

    >>> list(with_noise(pd.DataFrame({"mass": [3750, 3800]}), 2))
    ['mass', 'noise_1', 'noise_2']
    """
    values = np.random.default_rng(seed).random((columns, len(X))).T
    names = [f"noise_{number + 1}" for number in range(columns)]
    return pd.concat([X, pd.DataFrame(values, index=X.index, columns=names)], axis=1)
