"""A made-up town, small enough to measure by hand."""

import pandas as pd


def shops() -> pd.DataFrame:
    """Five made-up shops, A to E, by whole blocks `east` and `north` of the town's centre.

    >>> shops().loc["D"].tolist()
    [8, 6]
    """
    places = {"east": [0, -5, 4, 8, -7], "north": [6, 2, -4, 6, -3]}
    return pd.DataFrame(places, index=list("ABCDE"))
