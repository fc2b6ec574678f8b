"""Lesson 08: a case base as a table, with its mismatches against one problem shaded."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from knnlearn._tables import Booleans
from knnlearn.figures._style import BLUE, GREY, ORANGE, PALE

_PROBLEM, _HEADINGS = -2.4, -1.0  # heights; the cases are at 0, 1, 2, ...
_LEFT, _DISTANCE, _RIGHT = -1.75, 5.0, 5.9  # the four attributes are at 0 to 3, the fix at 4


@dataclass(frozen=True)
class Consultation:
    """One problem put to a case base. Arrays have a row for every case, held or not."""

    problem: Sequence[str]
    held: Booleans
    mismatches: Booleans
    retrieved: Booleans
    distance: float
    proposal: str
    cure: str


def case_backdrop(figure: Figure, cases: pd.DataFrame) -> Axes:
    """Every case that the base could hold, as a table."""
    figure.set_layout_engine("none")
    ax = figure.add_axes((0.01, 0.01, 0.98, 0.98))
    ax.set(xlim=(_LEFT - 0.05, _RIGHT + 0.05), ylim=(len(cases) + 0.5, _PROBLEM - 0.7))
    ax.set_axis_off()
    _write(ax, _PROBLEM, "the problem", ["", "", "", "", "?"], "bold")
    _write(ax, _HEADINGS, "", [*cases.columns, "mismatches"], "bold")
    for height, (name, case) in enumerate(cases.iterrows()):
        _write(ax, height, str(name), case.tolist())
    ax.hlines([_HEADINGS - 0.65, -0.5], _LEFT, _RIGHT, color=PALE, lw=1)
    key = "Shaded: differs from the problem. Framed: retrieved. Dotted: not retained."
    ax.text(_LEFT + 0.1, len(cases) + 0.1, key, color=GREY, va="center")
    return ax


def draw_consultation(ax: Axes, asked: Consultation) -> None:
    """The problem, each case's mismatches with it, and a frame on the nearest cases."""
    for column, cell in enumerate(asked.problem):
        ax.text(column, _PROBLEM, cell, ha="center", va="center", color=BLUE, weight="bold")
    rows, columns = np.nonzero(asked.mismatches & asked.held[:, None])
    ax.hlines(rows, columns - 0.47, columns + 0.47, color=ORANGE, alpha=0.3, lw=17)
    counts = asked.mismatches.sum(axis=1) * asked.held
    dots = [(_DISTANCE - 0.3 + 0.2 * i, row) for row, n in enumerate(counts) for i in range(n)]
    ax.plot(*np.transpose(dots), "o", color=ORANGE)
    # A case that is not held is part of the backdrop, so it has to be painted out.
    absent = np.flatnonzero(~asked.held)
    ax.hlines(absent, -0.5, _RIGHT, color="white", lw=17)
    ax.hlines(absent, -0.47, 4.47, color=PALE, lw=1, linestyles=":")
    for row in np.flatnonzero(asked.retrieved):
        across = [_LEFT, _RIGHT, _RIGHT, _LEFT, _LEFT]
        ax.plot(across, row + np.array([-1, -1, 1, 1, -1]) * 0.48, color=BLUE, lw=1.6)


def _write(
    ax: Axes, height: float, name: str, cells: Sequence[str], weight: str = "normal"
) -> None:
    ax.text(_LEFT + 0.1, height, name, va="center")
    for column, cell in enumerate(cells):
        ax.text(column, height, cell, ha="center", va="center", weight=weight)
