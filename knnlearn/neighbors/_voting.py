"""From neighbours to an answer: weights, the vote and the average, for several k at once.

`distances` has one row per query, nearest first. Results have one row per query and one column
per k, because a running total along the neighbours holds the answer for every k.
"""

import numpy as np

from knnlearn._tables import Booleans, Floats, Integers
from knnlearn.neighbors._distance import TOLERANCE


def count_voters(distances: Floats, ks: Integers) -> Integers:
    """How many rows vote: the k nearest, and every row as near as the k-th.

    >>> count_voters(np.array([[1.0, 2.0, 2.0, 5.0]]), ks=np.array([1, 2, 3]))
    array([[1, 3, 3]])
    """
    radii = distances[:, ks - 1] * (1 + TOLERANCE)
    counts = np.tile(ks, (len(distances), 1))
    following = distances[:, np.minimum(ks, distances.shape[1] - 1)]
    tied = (following <= radii) & (ks < distances.shape[1])
    for i in np.flatnonzero(tied.any(axis=1)):
        counts[i] = distances[i].searchsorted(radii[i], side="right")
    return counts


def weigh(distances: Floats, weights: str) -> Floats:
    """Equal weights, or weights in proportion to 1/d, where rows at distance 0 decide alone.

    >>> weigh(np.array([[1.0, 2.0, 4.0], [0.0, 0.0, 3.0]]), "distance")
    array([[1.  , 0.5 , 0.25],
           [1.  , 1.  , 0.  ]])
    """
    equal = np.ones(distances.shape)
    if weights == "uniform":
        return equal
    return np.divide(distances[:, :1], distances, out=equal, where=distances > 0)


def total(values: Floats, voters: Integers) -> Floats:
    """The sum of each row's first few values, for each number of voters."""
    starts = values.shape[1] * np.arange(len(values))[:, None]  # of each row, in the flat array
    return np.asarray(values.cumsum(axis=1).take(starts - 1 + voters))


def average(targets: Floats, weights: Floats, voters: Integers) -> Floats:
    """The weighted mean of the voters' targets."""
    return total(weights * targets, voters) / total(weights, voters)


def tally(labels: Integers, weights: Floats, voters: Integers, n_classes: int) -> Floats:
    """The weight of the voters in each class; the result's first axis is the class."""
    return np.array([total(np.where(labels == c, weights, 0), voters) for c in range(n_classes)])


def nearest_always_wins(labels: Integers) -> Booleans:
    """Whether the nearest row's class has over half of the votes, however many rows vote.

    Then there is no need to count. Weights that fall with distance cannot change that.

    >>> nearest_always_wins(np.array([[0, 0, 1, 0], [0, 1, 0, 0]]))
    array([ True, False])
    """
    lead = np.where(labels == labels[:, :1], 1, -1).cumsum(axis=1)
    return np.asarray((lead > 0).all(axis=1))


def vote(
    labels: Integers, distances: Floats, weights: Floats, voters: Integers, n_classes: int
) -> Integers:
    """The class with most votes; if tied, the one nearer on average; if still tied, the first."""
    votes = tally(labels, weights, voters, n_classes)
    leading = votes * (1 + TOLERANCE) >= votes.max(axis=0)
    tied = (leading.sum(axis=0) > 1).any(axis=1)
    if tied.any():
        labels, voters, counted = labels[tied], voters[tied], weights[tied] > 0
        summed = tally(labels, np.where(counted, distances[tied], 0), voters, n_classes)
        heads = tally(labels, counted.astype(float), voters, n_classes)
        mean = np.where(leading[:, tied], summed / np.maximum(heads, 1), np.inf)
        leading[:, tied] = mean <= mean.min(axis=0) * (1 + TOLERANCE)
    return np.asarray(leading.argmax(axis=0))
