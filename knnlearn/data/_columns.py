"""What a column of cells holds: numbers, dates, truth values or categories."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from knnlearn.data._cells import MISSING, fold, readings, show, tidy

# Among numbers these mean "missing" too; among words they may be categories.
_NO_NUMBER = {marker.lower() for marker in MISSING} | {"none", "-", "--", "–", "—", "."}
_WITH_UNIT = re.compile(
    r"([-+]?)([$€£¥₹]?) ?([-+]?[\d.,][\d.,' ]*?) ?"
    r"([%$€£¥₹元]|[mck]?m|[mk]?g|lbs?|oz|ft|m[lL]|m?s|min|°[CF]?|)"
)
_DATE = re.compile(r"(\d{4}|\d\d?)([-/.])\d\d?\2(\d{4}|\d\d?)([ T]\d\d?:\d\d(:\d\d(\.\d+)?)?)?")


def decimal_marks(pairs: NDArray[Any]) -> set[str]:
    """The decimal marks proved by cells that can be read in only one way."""
    point, comma = np.isfinite(pairs).T
    return {mark for mark, only in [(".", point > comma), (",", comma > point)] if only.any()}


def both_readings(cells: Iterable[str]) -> NDArray[Any]:
    """A row for each cell: its number with a decimal point, and with a decimal comma."""
    return np.fromiter(map(readings, cells), dtype=(float, 2))


class Column:
    """One column of text. Each distinct cell is looked at once, however often it occurs."""

    def __init__(self, name: str, cells: NDArray[Any], rows: NDArray[Any]) -> None:
        self.name, self.rows = show(name), rows
        self.codes, self.cells = pd.factorize(cells.astype(object))
        self.counts = np.bincount(self.codes)
        self.notes: list[str] = []
        self.missing: Counter[str] = Counter()

    def convert(self, marks: set[str], comma_separated: bool) -> Any:
        """The column's values, given the decimal marks that the table as a whole uses."""
        pairs = both_readings(self.cells)
        numeric = np.isfinite(pairs).any(axis=1)
        words = {at: fold(self.cells[at]) for at in np.flatnonzero(~numeric)}
        strays = {at: word for at, word in words.items() if word.lower() not in _NO_NUMBER}
        if strays and self._strip_unit(strays, pairs, numeric):
            numeric, strays = np.isfinite(pairs).any(axis=1), {}
        if strays and numeric.any():
            self._check_mixture(list(strays), numeric)
        if (
            strays
            or self._is_code(numeric)
            or not (numeric.any() or set(words.values()) - MISSING == set())
        ):
            return self._words()
        if not numeric.any():
            self.notes.append(f"Column {self.name} has no values.")
        self._count_missing(~numeric)
        values = self._numbers(pairs, marks, comma_separated)[self.codes]
        whole = np.all((values == np.trunc(values)) & (np.abs(values) < 2**53))
        return values.astype(np.int64) if whole else values

    def _where(self, at: Any) -> str:
        row = self.rows[np.argmax(self.codes == at)]
        return f"{show(self.cells[at])} in row {row}"

    def _count_missing(self, absent: NDArray[Any]) -> None:
        for at in np.flatnonzero(absent):
            self.missing[tidy(self.cells[at])] += int(self.counts[at])

    def _strip_unit(self, strays: dict[Any, str], pairs: Any, numeric: NDArray[Any]) -> bool:
        """Fill in pairs if each cell is a number with the same unit, such as 12 kg or $5."""
        units: dict[str, Any] = {"": np.argmax(numeric)} if numeric.any() else {}
        numbers = []
        for at, word in strays.items():
            if not (match := _WITH_UNIT.fullmatch(word)) or not (unit := match[2] + match[4]):
                return False
            units.setdefault(unit, at)
            numbers.append(match[1] + match[3])
        found = both_readings(numbers)
        if not np.isfinite(found).any(axis=1).all():
            return False
        if len(units) > 1:
            one, other, *_ = map(self._where, units.values())
            raise ValueError(
                f"Column {self.name} has {one} but {other}. "
                "Write every number in the same unit, and leave the unit out of the cells."
            )
        pairs[list(strays)] = found
        self.notes.append(f"Dropped the unit {next(iter(units))!r} from column {self.name}.")
        return True

    def _check_mixture(self, strays: list[Any], numeric: NDArray[Any]) -> None:
        """Refuse a few words among numbers; many, as in ticket codes, make it categories."""
        words, numbers = self.counts[strays].sum(), self.counts[numeric].sum()
        rare = words <= max(2, numbers / 100) or numeric.sum() >= 10 * len(strays)
        if rare and numbers >= words:
            raise ValueError(
                f"Column {self.name} holds numbers, but {self._where(strays[0])} is not one. "
                "Correct or empty the cell, or delete the row if it holds units, totals or notes. "
                "If the numbers are only labels, put a letter before each."
            )
        self.notes.append(
            f"Column {self.name} mixes numbers with text, such as {self._where(strays[0])}, "
            "so it is read as categories."
        )

    def _is_code(self, numeric: NDArray[Any]) -> bool:
        """Whether these are digits that a number would lose: leading zeros, or over 15."""
        cells = self.cells[numeric]
        if not all(cell.strip().isdecimal() for cell in cells):
            return False
        code = next((c for c in map(str.strip, cells) if c[0] == "0" != c or len(c) > 15), None)
        if code:
            self.notes.append(f"Column {self.name} holds codes such as {show(code)}, kept as text.")
        return bool(code)

    def _numbers(self, pairs: NDArray[Any], marks: set[str], comma_separated: bool) -> Any:
        point, comma = pairs.T
        own = decimal_marks(pairs)
        values: Any = np.where(np.isfinite(point), point, comma)
        unsure: Any = np.flatnonzero(np.isfinite(pairs).all(axis=1) & (point != comma))
        commas = [at for at in unsure if "," in fold(self.cells[at])]
        # Where decimals follow a comma, programs do not put commas between cells.
        marks = own or marks or ({"."} if comma_separated and not commas else set())
        if len(unsure) and len(marks) != 1:
            low, high = sorted(pairs[unsure[0]], key=abs)
            raise ValueError(
                f"Column {self.name} has {self._where(unsure[0])}, which could mean {low:g} or "
                f"{high:g}, and the other cells do not settle it. Save the numbers without "
                "thousands separators, and any decimals with a fourth digit, such as 1.2340."
            )
        if marks == {","}:
            values[unsure] = comma[unsure]
        if len(unsure) and (commas or marks == {","}):
            at = unsure[0]
            self.notes.append(f"In column {self.name}, read {self._where(at)} as {values[at]:g}.")
        if "," in own:
            self.notes.append(f"Column {self.name} has decimal commas.")
        return values

    def _words(self) -> Any:
        texts = np.array([tidy(cell) for cell in self.cells], dtype=object)
        absent = np.array([fold(text) in MISSING for text in texts])
        self._count_missing(absent)
        texts[absent] = np.nan
        present = texts[~absent]
        if {text.lower() for text in present} <= {"true", "false"}:
            texts[~absent] = [text.lower() == "true" for text in present]
            return pd.Series(texts[self.codes], dtype="boolean" if absent.any() else bool)
        if all(map(_DATE.fullmatch, present)):
            return self._dates(pd.Series(texts)).to_numpy()[self.codes]
        texts[~absent] = self._one_spelling(present, self.counts[~absent])
        return texts[self.codes]

    def _dates(self, texts: pd.Series) -> pd.Series:
        """Dates if just one order of day, month and year fits all of them; or else the text."""
        dashed = texts.str.replace(r"^(\d+)[/.](\d+)[/.]", r"\1-\2-", regex=True)
        fits = []
        for order in (r"\3-\2-\1", r"\3-\1-\2"):
            iso = dashed.str.replace(r"^(\d\d?)-(\d\d?)-(\d{4})", order, regex=True)
            dates = pd.to_datetime(iso, format="ISO8601", errors="coerce")
            if dates.count() == texts.count() == iso.str.match(r"\d{4}").eq(True).sum():
                fits.append(dates)
        if fits and fits[0].equals(fits[-1]):
            return fits[0]
        self.notes.append(
            f"Column {self.name} looks like dates, but the order of day, month and year is not "
            "clear or a date does not exist, so it is kept as text. Write dates as 2024-01-31."
        )
        return texts

    def _one_spelling(self, texts: NDArray[Any], counts: NDArray[Any]) -> list[str]:
        """Each text in its commonest spelling, ignoring case, width and a final full stop."""
        keys = [fold(text).casefold().removesuffix(".") for text in texts]
        shared = {key for key, times in Counter(keys).items() if times > 1}
        groups: dict[str, Counter[str]] = defaultdict(Counter)
        for key, text, times in zip(keys, texts, counts, strict=True):
            if key in shared:
                groups[key][text] += times
        usual = {key: group.most_common(1)[0][0] for key, group in groups.items()}
        merged = [
            f"{', '.join(show(text) for text in group if text != usual[key]) or 'extra spaces'} "
            f"into {show(usual[key])}"
            for key, group in groups.items()
        ]
        if merged:
            more = f"; and {len(merged) - 5:,} more" if len(merged) > 5 else ""
            listed = "; ".join(merged[:5])
            self.notes.append(f"In column {self.name}, merged spellings: {listed}{more}.")
        return [usual.get(key, text) for key, text in zip(keys, texts, strict=True)]
