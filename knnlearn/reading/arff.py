"""Weka's ARFF files. They declare each column's name and kind, so nothing is guessed."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import Any

import numpy as np
import pandas as pd

from knnlearn._language import tr
from knnlearn.reading.cells import check_shape, note_missing, show
from knnlearn.reading.columns import Column, whole_if_possible
from knnlearn.reading.delimited import lines

ARFF = re.compile(r"(?i)(?:\s*+%.*+)*+\s*+@relation\s")
_ATTRIBUTE = re.compile(r"""(?i)@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)\s*(.*)""")


def read_arff(text: str, notes: list[str]) -> tuple[pd.DataFrame, Any]:
    """The table, and the number of each row's line."""
    # SciPy's parser takes no sparse rows, strings or accents. This one is behind fetch_openml.
    from sklearn.externals import _arff

    # A sparse row takes a few bytes however wide it is, so count before any is filled in.
    starts = ((at, line.lstrip()[:5].lower()) for at, line in enumerate(lines(text), 1))
    width = sum(start == "@attr" for _, start in takewhile(lambda s: s[1] != "@data", starts))
    numbers = np.fromiter((at for at, start in starts if start[:1] not in "%"), dtype=int)
    check_shape(len(numbers), width)
    decoder, dates = _arff.ArffDecoder(), set[str]()
    try:
        content = decoder.decode(_plain_lines(text, dates), return_type=_arff.DENSE_GEN)
        kinds = dict(content["attributes"])
        parts: list[list[Any]] = [[] for _ in kinds]
        while block := list(islice(content["data"], 1 + 200_000 // len(kinds))):
            for part, kind, cells in zip(
                parts, kinds.values(), zip(*block, strict=True), strict=True
            ):
                part.append(np.array(cells, dtype=float if kind == "NUMERIC" else object))
    except (_arff.ArffException, ValueError, TypeError, IndexError) as error:
        at = decoder._current_line
        cause = {
            _arff.BadNominalValue: tr("has a value that its @attribute line does not list"),
            _arff.BadNumericalValue: tr("has text where its @attribute line says numeric"),
            _arff.BadDataFormat: tr("does not have one value for each @attribute"),
            _arff.BadAttributeName: tr("repeats a name"),
            _arff.BadAttributeType: tr("has a type other than numeric, string, date or {a,b}"),
        }.get(type(error), tr("is on the wrong side of @data, or lacks a comma or quotes"))
        line = show(next(islice(lines(text), at - 1, None)))
        raise ValueError(
            tr(
                "Line {at} of the ARFF file ({line}) {cause}. Correct it.",
                at=at,
                line=line,
                cause=cause,
            )
        ) from None
    if not parts[0]:
        raise ValueError(
            tr("The ARFF file has no rows below @data. Check that all of it was saved.")
        )
    columns = {}
    for name in kinds:
        values = np.concatenate(parts.pop(0))
        if values.dtype == float and np.isinf(values).any():
            line = str(numbers[np.isinf(values).argmax()])
            raise ValueError(
                tr(
                    "Column {name} is infinite in line {at}. Write ? there.",
                    name=show(name),
                    at=line,
                )
            )
        if name in dates:
            column = Column(name, np.where(pd.isna(values), "", values), numbers, notes)
            columns[name] = column.convert({"."}, True)[column.codes]
        elif values.dtype == float:
            columns[name] = whole_if_possible(values)
        else:
            columns[name] = np.where(pd.isna(values), np.nan, values)
    table = pd.DataFrame(columns)
    note_missing(Counter({"?": int(table.isna().to_numpy().sum())}), notes)
    return table, numbers


def _plain_lines(text: str, dates: set[str]) -> Iterator[str]:
    """The lines, with each declaration in the few words that the parser reads as Weka does."""
    for line in map(str.strip, lines(text)):
        if attribute := _ATTRIBUTE.match(line):
            name, kind = attribute.groups()
            if kind.lower().startswith("date"):
                dates.add(name.strip("'\""))
                kind = "string"
            # The parser would cut 2.5 to 2 in an integer column. A range may follow the type.
            kind = re.sub(r"(?i)^(integer|real|numeric)\b.*", "numeric", kind)
            yield f"@attribute {name} {re.sub(r'%[^}]*$', '', kind)}"
        elif line[:9].lower() == "@relation":
            yield "@relation r"
        else:
            yield re.sub(r"""\s%[^'"]*$""", "", line) if "%" in line else line  # A comment.
