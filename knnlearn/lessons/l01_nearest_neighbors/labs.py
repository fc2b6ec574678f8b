"""Lesson 01: place a query, and watch its neighbours vote."""

from functools import cache, lru_cache, partial
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import NDArray

from knnlearn import data, plain
from knnlearn._language import listed, mark, sentences, tr
from knnlearn._tables import Column, Floats, Integers, Table
from knnlearn.kit import Lab, choice, slider
from knnlearn.kit._plane import grid
from knnlearn.kit._sample import Sample, sample
from knnlearn.lessons.l01_nearest_neighbors.figures import (
    Vote,
    draw_vote,
    table_backdrop,
    vote_backdrop,
)
from knnlearn.neighbors import KNNClassifier, Scaler
from knnlearn.neighbors._choosing_k import predict_each_k

__all__ = ["vote"]

BILL = ["bill_length_mm", "bill_depth_mm"]
LENGTHS, DEPTHS = (31.0, 60.0), (12.5, 22.0)
CELLS = (82, 250)
LARGEST_K = 40
SCALED, SCALED_CELLS = (-0.05, 1.05), (90, 90)

# What the report says when distances tie, and when votes do.
BIRD_TIES = (
    mark("{n} birds vote, because the farthest are equally far."),
    mark("A tie: it goes to the species whose voters are nearer on average."),
)
ROW_TIES = (
    mark("{n} rows vote, because the farthest are equally far."),
    mark("A tie: it goes to the class whose voters are nearer on average."),
)

Regions = NDArray[np.int8]


def vote(X: Table | None = None, y: Column | None = None) -> Lab[Vote]:
    """Click a new row onto the plot and move k: its neighbours, their vote, the regions.

    It shows the penguins, or any two numeric columns of your own X, with the classes y.
    """
    if X is not None or y is not None:
        return _vote_on(sample(X, y, numbers=2, most=500))
    bills, species, regions = _penguins()
    names, classes = np.unique(species, return_inverse=True)
    points = bills.to_numpy()
    return Lab(
        controls={
            "length": slider(tr("bill length (mm)"), *LENGTHS, 44.5, 0.1),
            "depth": slider(tr("bill depth (mm)"), *DEPTHS, 18.3, 0.1),
            "k": slider("k", 1, LARGEST_K, 5),
        },
        compute=lambda k, length, depth: _elect(points, classes, (length, depth), k, regions),
        backdrop=lambda figure: vote_backdrop(figure, bills, species, LENGTHS, DEPTHS),
        draw=draw_vote,
        report=partial(_report, names, BIRD_TIES),
        alt=tr(
            "Penguins by bill length and depth, on a background tinted by the predicted species. "
            "A circle around a star, the new penguin, holds its neighbours. "
            "Their votes are counted."
        ),
        height=500,
        click=("length", "depth"),
        challenges={
            tr("Make the vote tie."): lambda vote: vote.tied,
            tr(
                "With k at 20 or more, get every vote for one species in an empty part of the plot."
            ): (lambda vote: vote.tally.max() == vote.tally.sum() >= 20 and _gap(vote) > 1.5),
        },
        site_steps={
            "length": [32 + 1.5 * i for i in range(19)],
            "depth": [12.5, 13.5, 14.5, 15.5, 16.5, 17.5, 18.3, 19.5, 20.5, 21.5],
            "k": [1, 2, 3, 4, 5, 7, 10, 20, 30, 40],
        },
    )


@cache
def _penguins() -> tuple[pd.DataFrame, pd.Series, Regions]:
    birds = data.penguins().dropna(subset=BILL)
    cells = grid(BILL, LENGTHS, DEPTHS, CELLS).to_numpy().reshape(*CELLS, 2)
    classes = np.unique(birds["species"], return_inverse=True)[1]
    return birds[BILL], birds["species"], _regions(birds[BILL].to_numpy(), classes, cells)


def _vote_on(table: Sample) -> Lab[Vote]:
    """The same lab on the min-max scale, because two columns seldom share a unit."""
    names, classes = np.unique(table.y, return_inverse=True)
    scaled = pd.DataFrame(Scaler().fit_transform(table.X[table.numbers]))
    cells = grid(["across", "up"], SCALED, SCALED, SCALED_CELLS).to_numpy()

    @lru_cache(4)
    def plane(across: str, up: str) -> tuple[Floats, Integers, Regions]:
        points = scaled[[across, up]].dropna()
        if points.empty:
            raise ValueError(
                tr("no row has both {across} and {up}. Choose another pair.", across=across, up=up)
            )
        rows = points.to_numpy(), classes[points.index]
        return *rows, _regions(*rows, cells.reshape(*SCALED_CELLS, 2))

    def compute(across: str, up: str, x: float, y: float, k: int) -> Vote:
        points, labels, regions = plane(across, up)
        return _elect(points, labels, (x, y), min(k, len(points)), regions, len(names))

    def backdrop(figure: Figure, across: str, up: str) -> Any:
        return table_backdrop(figure, table.X[[across, up]], table.y, SCALED)

    scale = tr("Both columns are on the min-max scale; a row that lacks one is not shown.")
    note = sentences(table.note, scale)
    return Lab(
        controls={
            "across": choice(tr("across"), table.numbers, table.numbers[0]),
            "up": choice(tr("up"), table.numbers, table.numbers[1]),
            "k": slider("k", 1, min(LARGEST_K, len(classes)), 5),
            "x": slider(tr("star across (0 to 1)"), 0, 1, 0.5, 0.01),
            "y": slider(tr("star up (0 to 1)"), 0, 1, 0.5, 0.01),
        },
        compute=compute,
        backdrop=backdrop,
        draw=draw_vote,
        report=lambda vote: f"{_report(names, ROW_TIES, vote)}\n{note}",
        alt=tr(
            "Your rows by two of their columns, on a background tinted by the predicted class. "
            "A circle around a star, the new row, holds its neighbours. Their votes are counted."
        ),
        height=470,
        click=("x", "y"),
    )


def _regions(points: Floats, classes: Integers, cells: Floats) -> Regions:
    """The winning class in each cell of a grid, for every k, from one search at the largest."""
    ks = range(1, min(LARGEST_K, len(points)) + 1)
    model = KNNClassifier(1, scaling=None).fit(points, classes)
    winners = predict_each_k(model, cells.reshape(-1, 2), ks)
    return winners.astype(np.int8).reshape(len(ks), *cells.shape[:2])


def _elect(
    points: Floats,
    classes: Integers,
    query: tuple[float, float],
    k: int,
    regions: Regions,
    n_classes: int = 3,
) -> Vote:
    offsets = points - query
    d = np.hypot(*offsets.T).tolist()
    near = sorted(plain.voters(d, k), key=d.__getitem__)
    winner = plain.vote(classes[near].tolist(), [d[i] for i in near])
    tally = np.bincount(classes[near], minlength=n_classes)
    return Vote(k, query, offsets[near], classes[near], tally, winner, regions[k - 1])


def _gap(vote: Vote) -> float:
    """The distance from the query to its nearest row."""
    return float(np.hypot(*vote.offsets[0]))


def _report(names: NDArray[Any], ties: tuple[str, str], vote: Vote) -> str:
    tied_distances, tied_votes = ties
    counts, winner = zip(names, vote.tally, strict=True), names[vote.winner]
    tally = listed(tr("{count} for {name}", count=count, name=name) for name, count in counts)
    lines = [
        tr("k = {k}. Votes: {tally}. Prediction: {winner}.", k=vote.k, tally=tally, winner=winner)
    ]
    if vote.tally.sum() > vote.k:
        lines.append(tr(tied_distances, n=vote.tally.sum()))
    if vote.tied:
        lines.append(tr(tied_votes))
    return "\n".join(lines)
