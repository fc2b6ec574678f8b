"""The rows of a CSV, TSV or TXT file."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from knnlearn.data._cells import TOP_ROWS, Rows, check_width, is_number

# A tie goes to the earlier one, because commas also turn up inside numbers and names.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", "，": "wide commas"}


def decode(data: bytes, encoding: str) -> str:
    """The file's text, or an error that shows which encodings to try."""
    advice = (
        'Try encoding="gb18030" for a Chinese (GBK) file, encoding="utf-16" for "Unicode text" '
        'or encoding="cp1252" for a Western European one, or save the file as "CSV UTF-8".'
    )
    wrong = ValueError(f"The file's encoding is not {encoding}, so its text is garbled. {advice}")
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise wrong from None
    except LookupError:
        raise ValueError(f"There is no encoding called {encoding!r}. {advice}") from None
    if re.search(r"(?:[^\0]\0){4}", text[:1000]):  # UTF-16 can pass for UTF-8 full of NULs.
        raise wrong
    return text.replace("\0", "").removeprefix("\ufeff")


def find_separator(text: str) -> str:
    """The separator that a sep= line names, or else the one that splits the top rows evenly."""
    if named := re.match(r'"?sep=([^"\r\n])', text, re.IGNORECASE):
        return named[1]
    tops = {separator: _top(text, separator) for separator in [*SEPARATORS, " "]}
    scores = {separator: _even_rows(top) for separator, top in tops.items()}
    best = max(SEPARATORS, key=scores.__getitem__)
    words = tops[" "]
    # Any prose has spaces, so they separate cells only as a last resort, and only numbers.
    if scores[" "] > 2 * scores[best] and len(words[0]) > 1 and any(map(is_number, words[-1])):
        return " "
    return best if scores[best] else ","


def text_rows(text: str, separator: str, notes: list[str]) -> Rows:
    """Each row that holds anything."""
    top = _top(text, separator)
    check_width(max(map(len, top), default=0))
    if separator != ",":
        names = SEPARATORS | {" ": "spaces"}
        notes.append(f"Cells are separated by {names.get(separator, repr(separator))}.")
    # R's write.table quotes its row numbers and leaves no cell above them in the header.
    if re.match(r'[^\n]*\n"\d+"', text) and len(top) > 1 and len(top[1]) == len(top[0]) + 1:
        text = '""' + separator + text
    if separator != " ":  # In strict mode, csv takes no space after a closing quote.
        text = re.sub(rf'" +(?=[{re.escape(separator)}\r\n]|$)', '"', text)
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True, strict=True)
    number = first_long = 0
    try:
        for number, cells in enumerate(reader, 1):
            if reader.line_num > number and not first_long:
                first_long = number
                notes.append(f"Quoted cells run over several lines, first in row {number}.")
            if "".join(cells).strip() and not (number == 1 and cells[0][:4].lower() == "sep="):
                yield number, cells
    except csv.Error as error:
        raise ValueError(
            f'Row {number + 1} has a quotation mark (") that is not closed at the end of its '
            f"cell, or a cell that is too long ({error}). Correct that cell."
        ) from None


def _lines(text: str) -> Iterator[str]:
    # StringIO would copy the text at four bytes a character.
    return (line[0] for line in re.finditer(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n", text))


def _top(text: str, separator: str) -> list[list[str]]:
    lines = (line.strip(" \r\n") for line in _lines(text[:1_000_000]))
    rows: list[list[str]] = []
    with suppress(csv.Error):  # A wrong separator can make a cell too long for csv.
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        rows.extend(islice(filter(None, reader), TOP_ROWS))
    return rows


def _even_rows(rows: list[list[str]]) -> int:
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
