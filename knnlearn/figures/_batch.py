"""Lesson 03: one batch of test rows, scaled in the right way and in the wrong way."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import NDArray

from knnlearn._tables import Floats, Integers
from knnlearn.figures._plane import Limits, draw_regions
from knnlearn.figures._style import INK, look

_TITLES = ("Scaled by the training statistics", "Scaled by its own statistics")
_RING: dict[str, Any] = {"ls": "", "marker": "o", "ms": 11, "mfc": "none", "mec": INK}


@dataclass(frozen=True)
class Batch:
    """Test rows. Each pair is: scaled by the training statistics, then by their own."""

    classes: Integers
    points: Sequence[Floats]  # where the model takes them to be, in millimetres and grams
    wrong: Sequence[NDArray[np.bool_]]
    regions: NDArray[np.integer[Any]]


def batch_backdrop(figure: Figure, names: Sequence[str], across: Limits, up: Limits) -> list[Axes]:
    """Two empty planes of bill length and mass."""
    figure.set_layout_engine("none")
    planes = [figure.add_axes((left, 0.2, 0.43, 0.73)) for left in (0.085, 0.555)]
    for ax, title in zip(planes, _TITLES, strict=True):
        ax.set(xlim=across, ylim=up, title=title, xlabel="bill length, to the model (mm)")
    planes[0].set_ylabel("body mass, to the model (g)")
    planes[1].tick_params(labelleft=False)
    keys = [Line2D([], [], ls="", label=name, **look(i)) for i, name in enumerate(names)]
    keys.append(Line2D([], [], label="wrongly classified", **_RING))
    figure.legend(handles=keys, loc="lower center", ncols=len(keys), borderaxespad=0)
    return planes


def draw_batch(planes: list[Axes], batch: Batch) -> None:
    """The same decision regions twice, and where each scaling puts the batch among them."""
    for ax, points, wrong in zip(planes, batch.points, batch.wrong, strict=True):
        draw_regions(ax, batch.regions)
        for position in np.unique(batch.classes).tolist():
            ax.plot(*points[batch.classes == position].T, ls="", ms=5, **look(position))
        ax.plot(*points[wrong].T, **_RING)
        score = f"{(~wrong).sum()} of {len(wrong)} right"
        ax.text(0.02, 0.98, score, transform=ax.transAxes, va="top", weight="bold")
