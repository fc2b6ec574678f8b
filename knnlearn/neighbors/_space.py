"""Rows of a table as points: scaled numbers, and a code for each category."""

import numpy as np
import pandas as pd

from knnlearn._tables import (
    LARGEST,
    Floats,
    Table,
    as_numbers,
    as_queries,
    first_cell,
    numeric_columns,
)
from knnlearn.neighbors._scaling import STATISTICS, minmax, scale


class Space:
    """The training rows as points (`train`), and the way to place a query among them.

    A missing cell, or a category that training never saw, becomes NaN. Codes are only ever
    compared for equality, so their order means nothing.

    >>> space = Space(pd.DataFrame({"size": [0, 10], "colour": ["red", "blue"]}), "minmax")
    >>> space.locate([[3, "blue"], [20, "green"]])
    array([[0.3, 1. ],
           [2. , nan]])
    """

    def __init__(self, table: pd.DataFrame, scaling: str | None) -> None:
        if scaling not in [*STATISTICS, None]:
            raise ValueError(f"scaling must be 'minmax', 'zscore' or None, not {scaling!r}.")
        self.columns, self.numeric = table.columns, numeric_columns(table)
        self._levels = {
            j: pd.Index(table.iloc[:, j].dropna().unique(), dtype=object)
            for j in np.flatnonzero(~self.numeric).tolist()
        }
        numbers = self._numbers(table)
        low, spread = minmax(numbers)
        self._never_known = np.isnan(low)
        self._statistics = STATISTICS[scaling](numbers) if scaling else None
        outside = (low < 0) | (low + spread > 1)
        self._needs_every_number = outside & (scaling is None) | (scaling == "zscore")
        self.train = self._points(table, numbers)

    def locate(self, queries: Table, owner: str = "the training table") -> Floats:
        """Queries as points, on the training rows' scale."""
        table = as_queries(queries, self.columns, owner)
        return self._points(table, self._numbers(table))

    def _numbers(self, table: pd.DataFrame) -> Floats:
        return as_numbers(table.loc[:, self.numeric] if self._levels else table)

    def _points(self, table: pd.DataFrame, numbers: Floats) -> Floats:
        if (gaps := np.isnan(numbers) & self._needs_every_number).any():
            raise ValueError(
                f"{first_cell(table.loc[:, self.numeric], gaps)} is missing (NaN). The rule for "
                "missing numbers needs a scale from 0 to 1: use scaling='minmax', or fill the cell."
            )
        if self._statistics:
            with np.errstate(over="ignore"):
                numbers = scale(numbers, *self._statistics)
            if (far := np.abs(numbers) > LARGEST).any():
                raise ValueError(
                    f"{first_cell(table.loc[:, self.numeric], far)} is too far from the "
                    "training values to be measured. Check its units."
                )
        points = np.empty(table.shape, order="F")
        points[:, self.numeric] = numbers
        points[:, np.flatnonzero(self.numeric)[self._never_known]] = np.nan
        for j, levels in self._levels.items():
            codes = levels.get_indexer(pd.Index(table.iloc[:, j], dtype=object))
            points[:, j] = np.where(codes >= 0, codes, np.nan)
        return points
