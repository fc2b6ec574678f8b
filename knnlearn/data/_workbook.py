"""The rows of one sheet of an XLSX workbook."""

import io
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from knnlearn.data._cells import MAX_BYTES, STORED, TOP_ROWS, Rows, count


def open_workbook(data: bytes, *, formulas: bool = True) -> Any:
    """The workbook, its sheets not yet read; with formulas, or with their saved results."""
    import openpyxl  # Here, so that lessons without workbooks do not wait for it.

    with _parsing(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = sum(part.file_size for part in archive.infolist())
    if size > MAX_BYTES:
        raise ValueError(
            f"The workbook unpacks to {size / 1e6:,.0f} MB, over the limit of "
            f"{MAX_BYTES / 1e6:.0f} MB. Save the sheet that you need as CSV, which is smaller."
        )
    with _parsing():
        return openpyxl.load_workbook(
            io.BytesIO(data), read_only=True, data_only=not formulas, keep_links=False
        )


def sheet_rows(data: bytes, sheet: str | int | None, notes: list[str]) -> Rows:
    """Each row of the sheet that holds anything, as text."""
    from openpyxl.utils import get_column_letter

    book = open_workbook(data)
    page = _choose(book.worksheets, sheet)
    others = ", ".join(repr(other.title) for other in book.worksheets if other is not page)
    notes.append(f"Read the sheet {page.title!r}{f', and not {others}' if others else ''}.")
    merges = _merged_down(page)
    if merges:
        blocks = count(sum(map(len, merges.values())), "merged cell")
        notes.append(f"Repeated the value of {blocks} in each row covered.")
    results = _results(data, page.title)
    carried: dict[int, tuple[int, str]] = {}
    for number, cells in _filled(page):
        texts = {column: _text(cell.value) for column, cell in cells.items()}
        if formulas := [column for column, cell in cells.items() if cell.data_type == "f"]:
            saved = next(row for at, row in results if at == number)
            for column in formulas:
                if saved[column].value is None and saved[column].data_type != "str":
                    raise ValueError(
                        f"Cell {get_column_letter(column + 1)}{number} of the sheet "
                        f"{page.title!r} is a formula whose result was never saved. "
                        "Open the workbook in Excel or LibreOffice and save it again."
                    )
                texts[column] = _text(saved[column].value)
        carried = {column: merge for column, merge in carried.items() if merge[0] >= number}
        carried |= {column: (last, texts.get(column, "")) for column, last in merges[number]}
        texts |= {column: text for column, (_, text) in carried.items()}
        if "".join(texts.values()).strip():
            yield number, [texts.get(column, "") for column in range(max(texts) + 1)]


@contextmanager
def _parsing() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # They are about styles and the like.
            yield
    except Exception as error:  # A damaged file can raise nearly any kind inside openpyxl.
        raise ValueError(
            "The file is a damaged workbook, or a ZIP archive of another kind such as .ods, "
            ".numbers or .docx. Unpack it, or open it and save the table as XLSX or CSV."
        ) from error


def _choose(pages: list[Any], sheet: str | int | None) -> Any:
    if sheet is None and pages:
        visible = [page for page in pages if page.sheet_state == "visible"] or pages
        sizes = [sum(len(row) for _, row in islice(_filled(page), TOP_ROWS)) for page in visible]
        return next(p for p, size in zip(visible, sizes, strict=True) if 2 * size >= max(sizes))
    for position, page in enumerate(pages):
        if sheet in (position, page.title):
            return page
    names = [page.title for page in pages]
    raise ValueError(f"The workbook has no sheet {sheet!r}. Choose one of {names}.")


def _stored_rows(page: Any) -> Iterator[tuple[int, Any]]:
    page.reset_dimensions()  # The stated size may be wrong, or huge because of one stray cell.
    rows = ((number, row) for number, row in enumerate(page.iter_rows(), 1) if row)
    while True:
        with _parsing():
            batch = list(islice(rows, TOP_ROWS))
        if not batch:
            return
        yield from batch


def _filled(page: Any) -> Iterator[tuple[int, dict[int, Any]]]:
    for number, row in _stored_rows(page):
        if cells := {column: cell for column, cell in enumerate(row) if cell.value is not None}:
            yield number, cells


def _results(data: bytes, title: str) -> Iterator[tuple[int, Any]]:
    """A second pass over the sheet, which starts only if a formula asks for its result."""
    yield from _stored_rows(open_workbook(data, formulas=False)[title])


def _merged_down(page: Any) -> dict[int, list[tuple[int, int]]]:
    """The column and last row of each cell that is merged downwards, by its first row."""
    from openpyxl.utils import range_boundaries

    merges = defaultdict(list)
    # openpyxl lists merged cells only in the mode that keeps every cell in memory.
    with _parsing(), page._get_source() as xml:
        for block in re.findall(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', xml.read()):
            column, first, _, last = range_boundaries(block.decode())
            if last > first:
                merges[first].append((column - 1, last))
    return merges


def _text(value: object) -> str:
    if isinstance(value, float):
        return STORED + repr(value).removesuffix(".0")
    return "" if value is None else str(value)
