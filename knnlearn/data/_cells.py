"""What one cell says, and the limits and types that the readers of files share."""

import math
import re
import unicodedata
from collections.abc import Iterator

MAX_BYTES = 200_000_000
MAX_COLUMNS = 20_000
TOP_ROWS = 100  # The separator, the sheet and the header are chosen from this many rows.

Row = tuple[int, list[str]]  # The number that a spreadsheet would show, and the cells.
Rows = Iterator[Row]

# Put before a number that a workbook stores as one: its 1.234 cannot mean 1234.
STORED = "\x1f"
MISSING = {"", "?", "NA", "N/A", "n/a", "NaN", "nan", "<NA>", "NULL", "null"}
MISSING |= {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"}

_PLAIN = re.compile(r"-?\d{1,15}(\.(?:\d\d?|\d{4,}))?")
_POINT, _COMMA = (
    re.compile(
        rf"[-+]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{group} '’]\d{{3}})+)(?:[{mark}]\d*)?|[{mark}]\d+)"
        r"(?:[eE][-+]?\d{1,3})?"
    )
    for mark, group in (".,", ",.")
)


def tidy(cell: str) -> str:
    """The cell without stray spaces, and with each accented letter as one character.

    >>> tidy("  bill   length ")
    'bill length'
    """
    visible = cell.replace("\ufeff", "").replace("\u200b", "")
    return " ".join(unicodedata.normalize("NFC", visible).split())


def fold(cell: str) -> str:
    """The tidy cell with full-width characters and minus signs as plain ones."""
    return unicodedata.normalize("NFKC", tidy(cell)).replace("−", "-")


def readings(cell: str) -> tuple[float, float]:
    """The cell's number if decimals follow a point, and if they follow a comma; NaN for none.

    >>> readings("3,5"), readings("3,750")
    ((nan, 3.5), (3750.0, 3.75))
    """
    if plain := _PLAIN.fullmatch(cell):  # Most cells; a short cut.
        return float(cell), math.nan if plain[1] else float(cell)
    if cell.startswith(STORED) and _POINT.fullmatch(cell, 1):
        return float(cell[1:]), float(cell[1:])
    text = fold(cell)
    bare = text.replace(" ", "").replace("'", "").replace("’", "")
    return (
        float(bare.replace(",", "")) if _POINT.fullmatch(text) else math.nan,
        float(bare.replace(".", "").replace(",", ".")) if _COMMA.fullmatch(text) else math.nan,
    )


def is_number(cell: str) -> bool:
    """Whether the cell is a number with either decimal mark."""
    return any(map(math.isfinite, readings(cell)))


def show(cell: str) -> str:
    """The cell in quotes, cut short for a message."""
    text = tidy(cell)
    return repr(text if len(text) <= 40 else text[:39] + "…")


def count(n: int, noun: str) -> str:
    """A number with its noun: 1 row, 2 rows."""
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def check_width(cells: int) -> None:
    """Refuse a row of more cells than the limit."""
    if cells > MAX_COLUMNS:
        raise ValueError(
            f"The file has more than {MAX_COLUMNS:,} columns, which is the limit. "
            "Save a copy with fewer columns and one case in each row."
        )
