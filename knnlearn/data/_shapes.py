"""Made-up rows whose two classes meet along a boundary of a chosen shape."""

import numpy as np
import pandas as pd

SHAPES = ("diagonal", "ring", "corner")
WRONG = 0.15  # the chance that a row gets the other class's label


def shaped_classes(shape: str, n: int, *, seed: int = 0) -> pd.DataFrame:
    """n made-up rows, with `x1` and `x2` from −1 to 1 and a `label`, "a" or "b".

    Class b fills half of the square: the inside of a "ring", the side above a "diagonal", or a
    "corner". Each label is then swapped with a chance of 0.15, so no model can expect an accuracy
    above 0.85. With the same seed, asking for more rows keeps the earlier ones.

    >>> shaped_classes("ring", 200).shape
    (200, 3)
    """
    if shape not in SHAPES:
        raise ValueError(f"shape must be 'diagonal', 'ring' or 'corner', not {shape!r}.")
    across, up, luck = np.random.default_rng(seed).random((n, 3)).T
    x1, x2 = 2 * across - 1, 2 * up - 1
    inside = {
        "ring": x1**2 + x2**2 < 2 / np.pi,
        "diagonal": x1 + x2 > 0,
        "corner": np.minimum(x1, x2) > 1 - np.sqrt(2),
    }[shape]
    return pd.DataFrame({"x1": x1, "x2": x2, "label": np.where(inside ^ (luck < WRONG), "b", "a")})
