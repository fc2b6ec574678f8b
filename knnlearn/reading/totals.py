"""Rows that sum up the others, and would pass for a case."""

import re
from typing import Any

import numpy as np
import pandas as pd

from knnlearn._language import tr
from knnlearn.reading.cells import quote, tidy

_SUMS = r"(.* )?(sub)?totals?( \(.*\))?|sum|summe|gesamt|合计|总计|小计|合計|итого"
_MEANS = r"mean|average|avg|mittelwert|平均|平均值"


def check_totals(table: pd.DataFrame, columns: list[Any], numbers: Any, notes: list[str]) -> None:
    """Look at subtotals, the first row and the last three. Refuse on two signs; note one.

    One sign is the arithmetic. The other is a label such as "Total", or an empty cell.
    """
    values = table.select_dtypes("number").to_numpy(float)
    if len(table) < 3 or not values.size:
        return
    sums, varied = np.nansum(values, axis=0), (np.abs(values) > 0).sum(axis=0) > 4
    means = sums / np.isfinite(values).sum(axis=0).clip(1)
    subtotals = np.flatnonzero((columns[0] == "Subtotal") | (columns[0] == "小计"))
    for at in dict.fromkeys([*subtotals, 0, *range(len(table))[-3:]]):
        cells = ["" if pd.isna(column[at]) else str(column[at]) for column in columns]
        row, gaps, known = values[at], "" in cells, np.isfinite(values[at])
        total, mean = (_labelled(label, cells, columns) for label in (_SUMS, _MEANS))
        exact = np.isclose(2 * row, sums, rtol=1e-6, atol=0) & varied & (row != 0)
        adds_up = exact.sum() == known.sum() > (0 if gaps else 1)
        # Below subtotals, a grand total is a third of its column's sum.
        fits = np.isclose(2 * row, sums, rtol=0.01, atol=0) | (np.isclose(3 * row, sums) & varied)
        if (
            at in subtotals
            or (adds_up and gaps)
            or (total and np.any(fits & (row != 0)))
            or (mean and np.allclose(row[known], means[known], rtol=0.01))
        ):
            raise ValueError(
                tr(
                    "The table has totals or averages in {row}. Delete every such row. "
                    "If it is a case like the others, change its label.",
                    row=quote((numbers[at], cells)),
                )
            )
        if adds_up or total or (mean and gaps):
            notes.append(
                tr(
                    "Kept {row} as a case. If it holds totals or averages, delete it.",
                    row=quote((numbers[at], cells)),
                )
            )


def _labelled(label: str, cells: list[str], columns: list[Any]) -> bool:
    """Whether one of the cells is such a label, and is the only one in its column."""
    return any(
        re.fullmatch(label, tidy(cell).lower().rstrip(":：. ")) and np.sum(column == cell) == 1
        for cell, column in zip(cells, columns, strict=True)
    )
