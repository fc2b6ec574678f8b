"""Lesson 03: what units, scaling and an outlier do to a query's neighbours."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from knnlearn._tables import Floats, Integers
from knnlearn.figures._picture import picture
from knnlearn.figures._plane import Limits, draw_classes, draw_query, legend_above
from knnlearn.figures._style import GREY, INK, PALE, look

_ANGLES = np.linspace(0, 2 * np.pi, 361)
_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
Panels = tuple[Axes, Axes, Axes]


@dataclass(frozen=True)
class View:
    """The birds as one choice of units and scaling presents them to the distance."""

    seen: Floats  # every bird, in the numbers that the distance gets
    classes: Integers
    slip: bool  # whether the first bird's mass is mistyped
    query: tuple[float, float]  # like `voters` and `reach`, in millimetres and grams
    voters: Floats
    reach: Floats  # how far the neighbourhood extends along each attribute
    tally: Integers
    winner: int
    mass_share: float  # of the squared differences between all pairs of birds but the first


def view_backdrop(
    figure: Figure, X: pd.DataFrame, y: pd.Series, across: Limits, up: Limits
) -> Panels:
    """The birds on ordinary axes, an empty square for the distance's view, and an empty bar."""
    figure.set_layout_engine("none")
    plane = figure.add_axes((0.085, 0.12, 0.55, 0.81))
    draw_classes(plane, X, y)
    plane.set(xlim=across, ylim=up, title="As you see it")
    legend_above(plane)

    seen = figure.add_axes((0.7, 0.36, 0.29, 0.57))
    seen.set(xlim=(-0.55, 0.55), ylim=(-0.55, 0.55), xticks=[], yticks=[], aspect="equal")
    seen.set(title="As the distance sees it", xlabel="bill length", ylabel="body mass")

    share = figure.add_axes((0.7, 0.12, 0.29, 0.07))
    share.set(xlim=(0, 1), ylim=(0, 1), title="Who has the say")
    share.set_axis_off()
    return plane, seen, share


def draw_view(panels: Panels, view: View) -> None:
    """The neighbourhood and its voters, the cloud with equal units, and each attribute's say."""
    plane, seen, share = panels
    plane.plot(*(_CIRCLE * view.reach + view.query).T, color=GREY, lw=1)
    plane.plot(*view.voters.T, "o", ms=9, mfc="none", mec=INK, zorder=4)
    draw_query(plane, view.query, look(view.winner)["color"])

    low, high = view.seen.min(axis=0), view.seen.max(axis=0)
    cloud = (view.seen - (low + high) / 2) / (high - low).max()
    for position in range(len(view.tally)):
        seen.plot(*cloud[view.classes == position].T, ls="", ms=3, mew=0, **look(position))
    if view.slip:
        seen.plot(*cloud[0], "o", ms=8, mfc="none", mec=INK)
        seen.annotate("the slip", cloud[0], (8, 0), textcoords="offset points", va="center")

    bill_share = 1 - view.mass_share
    share.fill([0, bill_share, bill_share, 0], [0, 0, 1, 1], color=INK, lw=0)
    share.fill([1, bill_share, bill_share, 1], [0, 0, 1, 1], color=PALE, lw=0)
    share.text(0, -0.2, f"bill {bill_share:.0%}", va="top")
    share.text(1, -0.2, f"mass {view.mass_share:.0%}", va="top", ha="right", color=GREY)


@picture(height=220)
def column_shapes(figure: Figure, table: pd.DataFrame) -> str:
    """A histogram of each column, side by side, each over its own range."""
    axes = figure.subplots(1, table.shape[1], sharey=True, squeeze=False)[0]
    for ax, (name, values) in zip(axes, table.items(), strict=True):
        ax.hist(values, bins=20, color=GREY, edgecolor="white")
        ax.set_xlabel(str(name))
    axes[0].set_ylabel("rows")
    ranges = (f"{name} from {v.min():.1f} to {v.max():.1f}" for name, v in table.items())
    return f"Histograms side by side: {'; '.join(ranges)}."
