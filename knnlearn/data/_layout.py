"""Where the table lies among a file's rows: below any title and above any footnotes."""

from collections import Counter
from itertools import chain, islice
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from knnlearn.data._cells import (
    MAX_BYTES,
    MISSING,
    TOP_ROWS,
    Row,
    Rows,
    check_width,
    count,
    fold,
    is_number,
    readings,
    show,
    tidy,
)

MAX_CELLS = MAX_BYTES // 2  # As many as the largest text file can fill.
_SUMS = r"(.* )?(sub)?totals?( \(.*\))?|sum|summe|gesamt|合计|总计|小计|合計|итого"
_MEANS = r"mean|average|avg|mittelwert|平均|平均值"


def find_table(
    rows: Rows, notes: list[str], *, padded: bool
) -> tuple[list[str], NDArray[Any], NDArray[Any]]:
    """The column names, the cells below them as text, and each row's number in the file.

    With padded, a row that ends early has empty cells there; without, it is an error.
    """
    top = []
    for row in islice(rows, TOP_ROWS):
        check_width(len(row[1]))
        top.append(row)
    if not top:
        raise ValueError("The file or sheet is empty. Save the table again, or choose another.")
    start = _header_position([cells for _, cells in top])
    if start:
        notes.append(f"Skipped {count(start, 'row')} above the header, from {_quote(top[0])}.")
    header, below = top[start], top[start + 1 :]
    names = _names(header, below)
    body = _body(chain(below, rows), header, list(names), notes, padded)
    blocks, numbers = [], []
    while block := list(islice(body, 1 + 20_000 // len(names))):
        numbers.append(np.array([number for number, _ in block]))
        # NumPy's own strings take a quarter of the memory of Python's.
        blocks.append(np.array([cells for _, cells in block], dtype=np.dtypes.StringDType()))
        if len(blocks) * blocks[0].size > MAX_CELLS:
            raise ValueError(f"The table has over {MAX_CELLS:,} cells. Save a part of it.")
    if not blocks:
        raise ValueError(
            f"There is a header, {_quote(header)}, but no rows of data below it. "
            "Check that the whole table was saved, and that the encoding and sheet are right."
        )
    return list(names.values()), np.concatenate(blocks), np.concatenate(numbers)


def check_no_totals(table: pd.DataFrame, cells: NDArray[Any], numbers: NDArray[Any]) -> None:
    """Refuse a table that ends in a row of totals or averages, which is not a case."""
    values = table.select_dtypes("number").to_numpy(dtype=float)
    for at in range(max(2, len(table) - 3), len(table) if values.size else 0):
        above, last = values[:at], values[at]
        sums = np.nansum(above, axis=0)
        means = sums / np.maximum(1, np.isfinite(above).sum(axis=0))
        varied = (np.abs(above) > 0).sum(axis=0) > 2
        adds_up = np.sum(np.isclose(last, sums, rtol=1e-6, atol=0) & varied & (last != 0))
        gaps = any(not cell.strip() for cell in cells[at])
        averages = gaps or np.isclose(last, means, rtol=0.01, atol=0).any()
        words = pd.Series([fold(cell).lower().rstrip(":. ") for cell in cells[at]], dtype=object)
        labels = np.flatnonzero(words.str.fullmatch(f"{_SUMS}|{_MEANS}" if averages else _SUMS))
        labelled = any(cells[at, column] not in cells[:at, column] for column in labels)
        if labelled or (at > 4 and adds_up and adds_up == np.isfinite(last).sum() > 1 - gaps):
            raise ValueError(
                "The table ends in totals or averages, not cases: "
                f"{_quote((numbers[at], cells[at]))}. "
                "Delete that row, and any subtotals above it."
            )


def _quote(row: tuple[int, Any]) -> str:
    return f"row {row[0]} ({show(', '.join(cell for cell in row[1] if cell.strip()))})"


def _filled(cells: list[str]) -> list[int]:
    return [column for column, cell in enumerate(cells) if cell.strip()]


def _header_position(top: list[list[str]]) -> int:
    """The first full row if it is words above numbers, or else the first over half full."""
    sizes = [len(_filled(cells)) for cells in top]
    width = sorted(sizes)[-2:][0]  # Not the largest, which one stray cell would raise.
    full = next(at for at, size in enumerate(sizes) if size >= width)
    words = not any(is_number(cell) or tidy(cell) in MISSING - {""} for cell in top[full])
    if words and any(map(is_number, chain(*top[full + 1 : full + 3]))):
        return full
    # Over a single column of values, the header has an empty cell for the row numbers.
    return next(at for at, size in enumerate(sizes) if 2 * (size + (top[at][0] == "")) > width)


def _names(header: Row, below: list[Row]) -> dict[int, str]:
    """The name of each column by its position; "" for row labels to the left of the others."""
    names = {column: tidy(header[1][column]) for column in _filled(header[1])}
    if below and _is_data(names, [dict(enumerate(cells)) for _, cells in below[:20]]):
        raise ValueError(
            f"The table has no header: {_quote(header)} looks like data. "
            "Add a row above it that gives each column a name in words."
        )
    name, times = Counter(names.values()).most_common(1)[0]
    if times > 1:
        raise ValueError(
            f"The column name {show(name)} is repeated in row {header[0]}. "
            "Keep one header row, and give each column a name of its own."
        )
    left = min(names) - 1
    labelled = left >= 0 and all("".join(cells[left : left + 1]).strip() for _, cells in below[:3])
    return {left: ""} | names if labelled else names


def _is_data(names: dict[int, str], below: list[dict[int, str]]) -> bool:
    """Whether the supposed names are like the cells under them."""
    numbers = [np.fmax(*readings(name)) for name in names.values() if is_number(name)]
    rising = len(numbers) > 1 and all(np.diff(numbers) > 0)
    years = rising and numbers[0] >= 1900 and numbers[-1] <= 2100
    if years or (rising and (len(numbers) >= 10 or numbers == list(range(len(names))))):
        return False  # Columns named by year, by wavelength, or by pandas.
    cases = [row for row in below if any(tidy(row.get(c, "")) != names[c] for c in names)]
    over_numbers = [n for c, n in names.items() if any(is_number(r.get(c, "")) for r in cases)]
    if over_numbers:
        return bool(numbers) and all(is_number(name) or name in MISSING for name in over_numbers)
    recurring = sum(any(tidy(row.get(c, "")) == n for row in cases) for c, n in names.items())
    return 2 * recurring > len(names)


def _body(rows: Rows, header: Row, columns: list[int], notes: list[str], padded: bool) -> Rows:
    """The cells in the named columns, without repeated headers or the notes at the foot."""
    width, named, previous = len(columns), set(columns), header[0]
    held: list[Row] = []  # Lone cells: footnotes, unless the table goes on after them.
    compact, repeats = columns[-1] == width - 1, 0

    def pick(number: int, cells: list[str]) -> Row:
        if stray := [column for column in _filled(cells) if column not in named]:
            raise ValueError(
                f"Row {number} has {show(cells[stray[0]])} in column {stray[0] + 1}, which has no "
                f"name in the header, {_quote(header)}. Name the column or delete the cell. In a "
                "text file, put quotes round any cell that holds the separator."
            )
        if len(cells) <= columns[-1] and not padded:
            raise ValueError(
                f"Row {number} has {count(len(cells), 'cell')} but the header, {_quote(header)}, "
                f"has {columns[-1] + 1}. Complete or delete the row; write NA for a missing value."
            )
        return number, [cells[column] if column < len(cells) else "" for column in columns]

    for number, cells in rows:
        lone = width > 1 and len(cells) - cells.count("") == 1
        apart = held or number > previous + 1
        if lone and (apart or (width > 2 and not is_number("".join(cells)))):
            held.append((number, cells))
        elif cells == header[1] and width > 1:
            repeats += 1
        else:
            if held:
                yield from (pick(*row) for row in held)
                held = []
            yield (number, cells) if compact and len(cells) == width else pick(number, cells)
        previous = number
    if repeats:
        notes.append(f"Skipped {count(repeats, 'row')} repeating the header.")
    if held:
        notes.append(f"Skipped {count(len(held), 'row')} below the table, from {_quote(held[0])}.")
