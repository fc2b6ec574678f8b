"""Lesson 08: a flat average and a local line, inside the training range and beyond it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from knnlearn._tables import Floats
from knnlearn.figures._picture import picture
from knnlearn.figures._plane import Limits, draw_query, legend_above
from knnlearn.figures._style import BLUE, GREEN, GREY, INK, ORANGE, RED


@dataclass(frozen=True)
class LocalFit:
    """One query's line, the weights that made it, and the curve that all such lines trace."""

    query: float
    intercept: float
    slope: float
    rows: Floats  # the training rows' ages and masses
    weights: Floats
    curve: Floats  # ages and predictions
    by_knn: float

    @property
    def prediction(self) -> float:
        return self.intercept + self.slope * self.query


def _draw_chicks(ax: Axes, young: pd.DataFrame, old: pd.DataFrame) -> None:
    ax.axvspan(young["age_days"].min(), young["age_days"].max(), color=BLUE, alpha=0.06, lw=0)
    ax.plot("age_days", "mass_g", "o", data=young, ms=3.5, color=BLUE, label="training set")
    ax.plot("age_days", "mass_g", "x", data=old, ms=4, color=GREY, label="held back")
    ax.set_ylabel("mass (g)")


@picture(height=300)
def growth(figure: Figure, young: pd.DataFrame, old: pd.DataFrame, predicted: ArrayLike) -> str:
    """Young and old chicks, and the masses that kNN predicts for them, in that order."""
    ax = figure.subplots()
    _draw_chicks(ax, young, old)
    ages, masses = pd.concat([young, old])["age_days"], np.asarray(predicted)
    ax.plot(ages, masses, color=ORANGE, lw=2, label="kNN", zorder=1)
    ax.set_xlabel("age (days)")
    legend_above(ax)
    return (
        f"Mass against age. kNN follows the {len(young)} young chicks, then ends level at "
        f"{masses[-1]:.0f} g, while the older chicks grow to {old['mass_g'].max()} g."
    )


def local_line_backdrop(
    figure: Figure, young: pd.DataFrame, old: pd.DataFrame, by_knn: Floats, ages: Limits
) -> tuple[Axes, Axes]:
    """The chicks and kNN's curve, over an empty plot of weights."""
    plot, weights = figure.subplots(2, sharex=True, height_ratios=(4, 1))
    _draw_chicks(plot, young, old)
    plot.plot(*by_knn.T, color=ORANGE, lw=1.5, label="kNN", zorder=1)
    plot.plot([], [], color=RED, lw=2, label="this query's line")
    plot.plot([], [], color=GREEN, ls="--", label="all predictions")
    plot.set(xlim=(ages[0] - 1, ages[1] + 1), ylim=(-300, 6500))
    legend_above(plot)
    weights.set(ylim=(0, 1.1), yticks=[0, 1], xlabel="age (days)", ylabel="weight")
    return plot, weights


def draw_local_line(axes: tuple[Axes, Axes], fit: LocalFit) -> None:
    """The rows that count, sized by weight, their line, and the prediction on it."""
    plot, weights = axes
    counted = fit.weights > 0
    ages, masses = fit.rows[counted].T
    ends = np.array([min(ages.min(), fit.query) - 3, max(ages.max(), fit.query) + 3])
    plot.plot(*fit.curve.T, color=GREEN, ls="--", lw=1.3)
    plot.scatter(ages, masses, s=20 + 110 * fit.weights[counted], color=BLUE, alpha=0.4, lw=0)
    plot.plot(ends, fit.intercept + fit.slope * ends, color=RED, lw=2)
    draw_query(plot, (fit.query, fit.prediction))
    weights.vlines(ages, 0, fit.weights[counted], color=BLUE, lw=5)
    weights.plot([fit.query] * 2, [0, 1.1], color=INK, lw=1, ls=":")
