"""What a column of cells holds: numbers, dates, truth values or categories."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from knnlearn._language import mark, tr
from knnlearn.reading.cells import MISSING, fold, is_number, readings, show, tidy

# Among numbers these mean "missing" too; among words they may be categories.
_NO_NUMBER = {marker.lower() for marker in MISSING} | {"none", "-", "--", "–", "—", ".", "/"}
_NO_NUMBER |= {"无", "暂无", "空", "缺", "缺失", "未知", "不详", "未测"}
_UNIT = re.compile(r"(?<!\d)[$€£¥₹]|(?:[%$€£元]|[mck]?m|[mk]?g|lbs?|oz|ft|m[lL]|m?s|min|°[CF]?)$")
_DATE = re.compile(r"(\d{4}|\d\d?)([-/.])\d\d?\2(\d{4}|\d\d?)([ T]\d\d?:\d\d(:\d\d(\.\d+)?)?)?")
_ONES = str.maketrans("23456789", "11111111")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_NAMED_DATE = re.compile(rf"(?i)(\d\d?[ -]{_MONTH}|{_MONTH} \d\d?),?[ -]\d{{4}}( \d\d?(:\d\d)+)?")
_DATE_FORMS = {  # a shape of text, and the ways to read it
    _DATE: ["ISO8601", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y"],
    re.compile(r"\d{4}年\d\d?月\d\d?日"): ["%Y年%m月%d日"],
    _NAMED_DATE: ["mixed"],
}


def both_readings(cells: Iterable[str]) -> Any:
    """A row for each cell: its number with a decimal point, and with a decimal comma."""
    return np.fromiter(map(readings, cells), dtype=(float, 2))


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks proved by cells that can be read in only one way."""
    shapes = "\0".join(cells).translate(_ONES).split("\0")  # 1.1 tells as much as 7.4.
    return _proved(both_readings(set(shapes)))


def _proved(pairs: Any) -> set[str]:
    point, comma = np.isfinite(pairs).T
    return {mark for mark, only in [(".", point > comma), (",", comma > point)] if only.any()}


def whole_if_possible(values: Any) -> Any:
    whole = np.all((values == np.trunc(values)) & (np.abs(values) < 2**53))
    return values.astype(np.int64) if whole else values


class Column:
    """One column of text. Each distinct cell is looked at once, however often it occurs."""

    def __init__(self, name: str, cells: Any, rows: Any, notes: list[str]) -> None:
        self.name, self.rows, self.notes = show(name), rows, notes
        cells = cells if isinstance(cells, pd.Categorical) else cells.astype(object)
        self.codes, distinct = pd.factorize(cells)
        self.cells, self.counts = np.asarray(distinct, dtype=object), np.bincount(self.codes)

    def convert(self, marks: set[str], comma_separated: bool) -> Any:
        """Each distinct cell's value, given the decimal marks that the table as a whole uses."""
        pairs = both_readings(self.cells)
        numeric = np.isfinite(pairs).any(axis=1)
        others = ((at, fold(self.cells[at])) for at in np.flatnonzero(~numeric))
        words = {at: word for at, word in others if word.lower() not in _NO_NUMBER}
        if words and all(is_number(_UNIT.sub("", word)) for word in words.values()):
            pairs[list(words)] = self._without_unit(words, numeric)
        elif words and numeric.any():
            self._check_mixture(list(words), numeric)
            return self._words()
        elif not numeric.any() or self._is_code(self.cells[numeric]):
            return self._words()
        return whole_if_possible(self._numbers(pairs, marks, comma_separated))

    def _where(self, at: Any) -> str:
        row = self.rows[np.argmax(self.codes == at)]
        return tr("{cell} in row {row}", cell=show(self.cells[at]), row=row)

    def _note(self, text: str, **values: object) -> None:
        """Add a marked sentence about this column, whose name is the field `name`."""
        self.notes.append(tr(text, name=self.name, **values))

    def _without_unit(self, words: dict[Any, str], numeric: Any) -> Any:
        """The readings of cells such as 12 kg, $5 or 7%, which must all have the same unit."""
        units = {"".join(_UNIT.findall(word)): at for at, word in reversed(words.items())}
        examples = [*units.values(), *np.flatnonzero(numeric)[:1]]
        if len(examples) > 1:
            raise ValueError(
                tr(
                    "Column {name} has {one} but {other}. "
                    "Write every number in the same unit, and leave the unit out of the cells.",
                    name=self.name,
                    one=self._where(examples[0]),
                    other=self._where(examples[1]),
                )
            )
        (unit,) = units
        if unit == "%":
            self._note(mark("Divided by 100 and dropped the unit '%' in column {name}."))
        else:
            self._note(mark("Dropped the unit {unit!r} in column {name}."), unit=unit)
        return both_readings(_UNIT.sub("", w) for w in words.values()) / (100 if unit == "%" else 1)

    def _check_mixture(self, words: list[Any], numeric: Any) -> None:
        """Refuse a few words among numbers; many, as in ticket codes, make it categories."""
        texts, numbers = self.counts[words].sum(), self.counts[numeric].sum()
        rare = texts <= max(2, numbers / 100) or numeric.sum() >= 10 * len(words)
        if rare and numbers >= texts:
            raise ValueError(
                tr(
                    "Column {name} holds numbers, but {cell} is not one. Correct or empty the "
                    "cell, or delete the row if it holds units, totals or notes. "
                    "If the numbers are only labels, put a letter before each.",
                    name=self.name,
                    cell=self._where(words[0]),
                )
            )
        self._note(
            mark(
                "Column {name} mixes numbers with text, such as {cell}, "
                "so it is read as categories."
            ),
            cell=self._where(words[0]),
        )

    def _is_code(self, cells: Any) -> bool:
        """Whether these are digits that a number would lose: leading zeros, or over 15."""
        if not all(cell.strip().isdecimal() for cell in cells):
            return False
        code = next((c for c in map(str.strip, cells) if c[0] == "0" != c or len(c) > 15), None)
        if code:
            self._note(
                mark("Column {name} holds codes such as {code}, kept as text."), code=show(code)
            )
        return bool(code)

    def _numbers(self, pairs: Any, marks: set[str], comma_separated: bool) -> Any:
        point, comma = pairs.T
        values = np.where(np.isfinite(point), point, comma)
        unsure = np.flatnonzero(np.isfinite(pairs).all(axis=1) & (point != comma))
        commas = any("," in fold(self.cells[at]) for at in unsure)
        if comma_separated and not commas:  # Such files nearly always have decimal points.
            marks = marks | {"."}
        marks = (own := _proved(pairs)) or marks
        if len(unsure) and len(marks) != 1:
            low, high = sorted(pairs[unsure[0]], key=abs)
            raise ValueError(
                tr(
                    "Column {name} has {cell}, which could mean {low:g} or {high:g}, "
                    "and the other cells do not settle it. Save the numbers without "
                    "thousands separators, and any decimals with a fourth digit, such as 1.2340.",
                    name=self.name,
                    cell=self._where(unsure[0]),
                    low=low,
                    high=high,
                )
            )
        if marks == {","}:
            values[unsure] = comma[unsure]
        for at in unsure[:1] if commas or marks == {","} else []:
            cell = self._where(at)
            self._note(mark("In column {name}, read {cell} as {x:g}."), cell=cell, x=values[at])
        if "," in own:
            self._note(mark("Column {name} has decimal commas."))
        return values

    def _words(self) -> Any:
        texts = np.array([tidy(cell) for cell in self.cells], dtype=object)
        present = np.array([fold(text) not in MISSING for text in texts])
        if not present.any():
            self._note(mark("Column {name} has no values."))
            return np.full(len(self.cells), np.nan)
        texts[~present] = np.nan
        if all(text.lower() in ("true", "false") for text in texts[present]):
            texts[present] = [text.lower() == "true" for text in texts[present]]
            return pd.Series(texts, dtype=bool if present.all() else "boolean")
        for shape, forms in _DATE_FORMS.items():
            if all(map(shape.fullmatch, texts[present])):
                return self._dates(texts, *forms)
        if all(re.fullmatch(r"-?[\d.,]+( .+|[^\d.,]+)", text) for text in texts[present]):
            example = self._where(np.argmax(present))
            self._note(mark("Column {name} is read as categories, such as {cell}."), cell=example)
        texts[present] = self._one_spelling(texts[present], self.counts[present])
        return texts

    def _dates(self, cells: Any, *forms: str) -> Any:
        """Dates if just one form fits them all; 01/02/2024 has two meanings and stays text."""
        texts = pd.Series(cells)
        tries = [pd.to_datetime(texts, format=form, errors="coerce") for form in forms]
        if len(fits := [dates for dates in tries if dates.count() == texts.count()]) == 1:
            return fits[0].to_numpy()
        self._note(mark("Column {name} has unclear dates, kept as text. Write 2024-01-31."))
        return cells

    def _one_spelling(self, texts: Any, counts: Any) -> list[str]:
        """Each text in its commonest spelling, ignoring case, width and a final full stop."""
        times: Counter[str] = Counter()
        for text, n in zip(texts, counts.tolist(), strict=True):
            times[text] += n
        keys = {text: fold(text).casefold().removesuffix(".") for text in times}
        usual = {keys[text]: text for text, _ in reversed(times.most_common())}
        merged = [
            tr("{old} into {new}", old=show(t), new=show(usual[k]))
            for t, k in keys.items()
            if t != usual[k]
        ]
        if len(usual) < len(texts):
            shown = merged[:5] + [tr("and more")] * (len(merged) > 5)
            pairs = tr("; ").join(shown) or tr("extra spaces")
            self._note(mark("In column {name}, merged spellings: {pairs}."), pairs=pairs)
        return [usual[keys[text]] for text in texts]
