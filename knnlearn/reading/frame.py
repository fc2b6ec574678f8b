"""From a file's rows of text to a DataFrame."""

from collections import Counter
from contextlib import suppress
from itertools import chain, islice
from typing import Any

import numpy as np
import pandas as pd

from knnlearn._language import tr, tr_n
from knnlearn.reading.bulk import read_bulk
from knnlearn.reading.cells import TOP_ROWS, Rows, check_shape, count, note_missing, quote, tidy
from knnlearn.reading.columns import Column, decimal_marks, whole_if_possible
from knnlearn.reading.layout import ROW_LABEL, find_layout
from knnlearn.reading.totals import check_totals

_BLOCK = 20_000  # Cells are gathered this many at a time. The first block settles 1.234.


def from_rows(
    rows: Rows, header: Any, notes: list[str], text: str = "", separator: str = ""
) -> tuple[pd.DataFrame, Any]:
    """The table among the rows. Given the text that they come from, it can take a short cut."""
    top = list(islice(rows, TOP_ROWS))
    check_shape(1, max((len(cells) for _, cells in top), default=0))
    layout = find_layout(top, notes, headed=header is True, padded=not text)
    body, size = layout.body(chain(top, rows), notes), 1 + _BLOCK // len(layout.names)
    if not (head := list(islice(body, size))):
        raise ValueError(
            tr(
                "There is a header, {row}, but no rows of data below it. "
                "Check that the whole table was saved, and that the encoding and sheet are right.",
                row=quote(layout.header),
            )
        )
    marks = decimal_marks(chain.from_iterable(cells for _, cells in head))
    points = marks == {"."} or (separator == "," and not marks)
    bulk = None
    if text and len(head) == size:
        with suppress(ValueError):  # Row by row, the same file is read or gets a better message.
            bulk = read_bulk(text, separator, layout, head, points, notes)
    columns, numbers = bulk or _gather(chain(head, body), size)
    if header is True:
        named = dict(zip(layout.names.values(), columns, strict=True))
    else:
        named = _name(columns, header)
    return _convert(named, numbers, marks, separator == ",", notes), numbers


def _gather(rows: Rows, size: int) -> tuple[list[Any], Any]:
    """Each column's cells, and each row's number."""
    blocks, numbers = [], []
    while block := list(islice(rows, size)):
        numbers.append(np.array([number for number, _ in block]))
        # NumPy's own strings take a quarter of the memory of Python's.
        blocks.append(np.array([cells for _, cells in block], dtype=np.dtypes.StringDType()))
        check_shape((len(blocks) - 1) * size + len(block), blocks[0].shape[1])
    return list(np.concatenate(blocks).T), np.concatenate(numbers)


def _name(columns: list[Any], header: Any) -> dict[str, Any]:
    """The columns of a file with no header. Empty ones are left out, unless they have a name."""
    if header is False or len(header) != len(columns):
        columns = [cells for cells in columns if any(str(cell).strip() for cell in cells)]
    names = [f"column {at + 1}" for at in range(len(columns))] if header is False else header
    if not len(names) == len(set(names)) == len(columns):
        raise ValueError(
            tr(
                "The table has {columns}, but header has {names}. "
                "Give each column a name of its own.",
                columns=count(len(columns), "column"),
                names=tr_n("{n:,} different name", "{n:,} different names", len(set(names))),
            )
        )
    return dict(zip(names, columns, strict=True))


def _convert(
    columns: dict[str, Any], numbers: Any, marks: set[str], commas: bool, notes: list[str]
) -> pd.DataFrame:
    remarks: list[str] = []
    values, missing = {}, Counter[str]()
    for name, cells in columns.items():
        if cells.dtype.kind in "if":
            values[name] = whole_if_possible(cells)
            missing += Counter({"": int(np.isnan(cells).sum())})
        else:
            column = Column(name, cells, numbers, remarks)
            distinct = pd.Series(column.convert(marks, commas))
            values[name] = distinct.array.take(column.codes)
            for at in np.flatnonzero(distinct.isna()):
                missing[tidy(column.cells[at])] += int(column.counts[at])
    table = pd.DataFrame(values)
    check_totals(table, list(columns.values()), numbers, notes)
    note_missing(missing, notes)
    name, first = next(table.items())
    if name in (ROW_LABEL, "Unnamed: 0") and first.dtype.kind == "i" and first.is_unique:
        notes.append(tr("Dropped the column {name!r}, which only numbers the rows.", name=name))
        del table[name]
    elif len(columns) == 1 and " " in name:
        notes.append(tr("Found only one column. If there are more, put commas between them."))
    notes += remarks
    return table
