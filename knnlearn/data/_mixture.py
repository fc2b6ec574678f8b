"""Two made-up classes that overlap, and the least error that any classifier can have on them.

Each class is a mixture of round normal blobs, in the manner of chapter 2 of Hastie, Tibshirani and
Friedman's The Elements of Statistical Learning. The blobs' places are this course's own.
"""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

CENTERS = np.array(
    [
        [(-2.0, 1.6), (-1.8, -0.2), (-0.2, 0.3), (0.2, -2.0), (1.9, 1.8)],  # class A
        [(-0.2, 1.9), (1.4, 0.3), (1.9, -1.5), (0.2, -0.9), (-1.7, -1.8)],  # class B
    ]
)
SPREAD = 0.6  # the standard deviation of every blob, along both attributes


def mixture(n: int = 200, *, seed: int = 0) -> pd.DataFrame:
    """n made-up rows: the attributes `x1` and `x2`, and a `label` that is A and B by turns.

    With the same seed, asking for more rows keeps the earlier ones.

    >>> mixture(4)["label"].tolist()
    ['A', 'B', 'A', 'B']
    """
    pick, scatter = np.random.default_rng(seed).spawn(2)
    classes = np.arange(n) % 2
    blobs = pick.integers(CENTERS.shape[1], size=n)
    x1, x2 = scatter.normal(CENTERS[classes, blobs], SPREAD).T
    return pd.DataFrame({"x1": x1, "x2": x2, "label": np.array(["A", "B"])[classes]})


def mixture_probability(X: ArrayLike) -> NDArray[np.float64]:
    """For each point (x1, x2), the true probability that a `mixture` row there is of class B.

    >>> mixture_probability([[-2, 2], [2, -1]]).round(2).tolist()
    [0.01, 1.0]
    """
    a, b = _densities(np.asarray(X, dtype=float))
    return np.asarray(b / (a + b))


def mixture_bayes_error() -> float:
    """The share of all `mixture` rows that lie where the other class is the likelier one.

    >>> round(mixture_bayes_error(), 1)
    0.2
    """
    ticks, step = np.linspace(-6, 6, 241, retstep=True)
    cells = np.stack(np.meshgrid(ticks, ticks), axis=-1).reshape(-1, 2)
    return float(_densities(cells).min(axis=0).sum() * step**2)


def _densities(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """For A and for B, the share of all rows per unit of area at each point."""
    if points.ndim != 2 or points.shape[1] != 2:
        raise ValueError("Give a list of points (x1, x2), as in [[0, 1], [2, 2]].")
    squares = ((points - CENTERS[:, :, None]) ** 2).sum(axis=-1)
    blobs = np.exp(-squares / (2 * SPREAD**2)) / (2 * np.pi * SPREAD**2)
    return np.asarray(blobs.mean(axis=1) / 2)
