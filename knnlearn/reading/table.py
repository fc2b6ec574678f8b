"""A learner's file as a table, or an error that says what to change in it."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import pandas as pd

from knnlearn._language import mark, tr, tr_n
from knnlearn.reading.arff import ARFF, read_arff
from knnlearn.reading.cells import MAX_BYTES, check_limit
from knnlearn.reading.delimited import decode, standardise, text_rows
from knnlearn.reading.frame import from_rows
from knnlearn.reading.workbook import WORKBOOK, open_sheets, sheet_rows

Source = str | os.PathLike[str] | bytes | bytearray | memoryview | BinaryIO

_MAX_NOTES = 100  # pandas copies the notes at every step taken with the table.
_OTHER_FORMATS = {
    rb"%PDF": mark("a PDF"),
    rb"\x89PNG|\xff\xd8\xff": mark("a picture"),
    rb"\x1f\x8b|7z\xbc\xaf|Rar!": mark("a compressed archive"),
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|table|\?xml)": mark("a web page or XML"),
    rb'(\xef\xbb\xbf)?[\s\[]*\{\s*("|\\rtf)': mark("JSON or rich text"),
}
_CANNOT_OPEN = {  # The system's own words for these are English everywhere.
    FileNotFoundError: mark("No such file or directory"),
    IsADirectoryError: mark("Is a directory"),
    PermissionError: mark("Permission denied"),
}


def read_table(
    path: Source,
    *,
    encoding: str = "utf-8-sig",
    sheet: str | int | None = None,
    header: bool | Sequence[str] = True,
) -> pd.DataFrame:
    r"""Read a CSV, TSV, TXT, ARFF, XLSX, XLS or ODS file from its path, bytes or binary file.

    encoding is that of a text file. sheet is a workbook's sheet, by name or by position from 0;
    by default, the first that holds a sizeable table. For a file with no header, give
    header=False, which names the columns "column 1", "column 2" and so on, or a list of names.
    What was tidied is listed in table.attrs["notes"]. A file that cannot be read safely
    raises ValueError.

    >>> table = read_table(b"Our birds\nmass;sex\n3,5;male\n?;MALE\n")
    >>> table
       mass   sex
    0   3.5  male
    1   NaN  male
    >>> table.attrs["notes"][-1]
    "In column 'sex', merged spellings: 'MALE' into 'male'."
    """
    return read_numbered(path, encoding=encoding, sheet=sheet, header=header)[0]


def read_numbered(
    path: Source,
    *,
    encoding: str = "utf-8-sig",
    sheet: str | int | None = None,
    header: bool | Sequence[str] = True,
) -> tuple[pd.DataFrame, Any]:
    r"""read_table's table, and an array of each row's number as a spreadsheet shows it.

    Private: it lets the form point to a row without changing what read_table returns.

    >>> read_numbered(b"Our birds\nmass,sex\n3.5,male\n\n4.5,female\n")[1].tolist()
    [3, 5]
    """
    listed = np.ndim(header) == 1 and all(isinstance(name, str) for name in header)  # type: ignore[union-attr]
    if not (listed or isinstance(header, bool)):
        raise TypeError(
            tr("header must be True, False, or a list of names for a file that has none.")
        )
    data = _load(path)
    notes: list[str] = []
    if data.startswith(WORKBOOK):
        table, numbers = from_rows(sheet_rows(data, sheet, notes), header, notes)
    elif sheet is not None:
        raise ValueError(
            tr(
                "The file is not a workbook, so it has no sheet {sheet!r}. Leave it out.",
                sheet=sheet,
            )
        )
    elif not ARFF.match(text := decode(data, encoding)):
        del data
        text, separator = standardise(text, notes)
        rows = text_rows(text, separator, notes)
        table, numbers = from_rows(rows, header, notes, text, separator)
    elif header is True:
        table, numbers = read_arff(text, notes)
    else:
        raise ValueError(tr("An ARFF file names its own columns. Leave out header."))
    if (more := len(notes) - _MAX_NOTES) > 0:
        notes[_MAX_NOTES:] = [
            tr_n("Left out {n:,} further note.", "Left out {n:,} further notes.", more)
        ]
    table.attrs["notes"] = notes
    return table, numbers


def sheet_names(source: Source) -> list[str]:
    """The names of a workbook's sheets, in order; none for a text file."""
    data = _load(source)
    return [sheet.name for sheet in open_sheets(data)] if data.startswith(WORKBOOK) else []


def _load(source: Any) -> bytes:
    if isinstance(source, str | os.PathLike):
        if re.fullmatch(r"(?i)~\$.*\.xls.?", name := Path(source).name):
            raise ValueError(
                tr(
                    "{name!r} is the lock file that Excel keeps beside an open workbook, and holds "
                    "no table. Read the workbook itself, whose name does not start with ~$.",
                    name=name,
                )
            )
        try:
            # Path.expanduser takes ~old.csv for a user's folder, and fails.
            with Path(os.path.expanduser(source)).open("rb") as file:  # noqa: PTH111
                return _load(file)
        except OSError as error:
            why = tr(_CANNOT_OPEN[type(error)]) if type(error) in _CANNOT_OPEN else error.strerror
            raise ValueError(
                tr(
                    "Cannot open {path!r}: {why}. "
                    "Give the path of a file, in full or starting from {folder}.",
                    path=os.fspath(source)[:200],
                    why=why,
                    folder=Path.cwd(),
                )
            ) from error
    if hasattr(source, "read"):
        size = MAX_BYTES
        if source.seekable():
            size = source.seek(0, os.SEEK_END)
            check_limit(size / 1e6, MAX_BYTES / 1e6, "MB")
            source.seek(0)  # An upload is often read twice: for its sheets, then for one.
        source = source.read(size + 1)  # This sets aside as much memory as it is asked for.
    if not isinstance(source, bytes | bytearray | memoryview):
        raise TypeError(tr('Give a path, bytes or a file opened in binary mode ("rb").'))
    check_limit(len(source) / 1e6, MAX_BYTES / 1e6, "MB")
    for signature, kind in _OTHER_FORMATS.items():
        if re.match(signature, source[:1000]):
            raise ValueError(
                tr(
                    "The file is {kind}, whatever its name says. "
                    "Open it in the program that made it, and save the table as CSV or XLSX.",
                    kind=tr(kind),
                )
            )
    return bytes(source)
