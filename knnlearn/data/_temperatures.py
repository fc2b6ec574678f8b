"""A made-up day whose true temperature is known, read by a noisy thermometer."""

import numpy as np
import pandas as pd

NOISE = 2.0  # the standard deviation of a reading's error, in °C


def temperatures(n: int = 48, *, seed: int = 0) -> pd.DataFrame:
    """n made-up readings, evenly spaced over a day: the `hour`, the `truth` and the `reading`.

    The truth is a wave from 10 °C at 02:00 to 22 °C at 14:00. Each reading adds its own normal
    error, with a standard deviation of 2 °C. Another seed is another thermometer on the same day.

    >>> temperatures().loc[28, ["hour", "truth"]].tolist()
    [14.0, 22.0]
    """
    hour = np.linspace(0, 24, n, endpoint=False)
    truth = 16 + 6 * np.cos(2 * np.pi * (hour - 14) / 24)
    reading = truth + np.random.default_rng(seed).normal(0, NOISE, n)
    return pd.DataFrame({"hour": hour, "truth": truth, "reading": reading})
