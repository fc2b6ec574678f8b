import numpy as np
import pandas as pd
import pytest


@pytest.fixture
def mixed():
    """Made-up rows with numbers, categories, missing cells and many ties; labels; and targets."""
    rng = np.random.default_rng(0)
    X = pd.DataFrame(
        {
            "size": rng.integers(6, size=240) * 1.0,
            "colour": rng.choice(["red", "green", "blue"], 240),
            "mass": rng.integers(5, size=240) * 250.0,
            "wild": rng.random(240) < 0.5,
        }
    )
    signal = X["size"] + 2 * (X["colour"] == "red") + rng.normal(size=240)
    for name in ("size", "colour"):
        X[name] = X[name].mask(rng.random(240) < 0.1)
    return X, np.array(["low", "mid", "top"])[np.digitize(signal, [2, 4])], signal.to_numpy()
