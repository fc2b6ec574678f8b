"""One line of a benchmark table, and a fair way to time rivals on a noisy machine."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from time import perf_counter


@dataclass(frozen=True)
class Row:
    """One measurement: two median times in seconds or, with `unit="MB"`, one memory figure.

    For times, `target` is the least ratio wanted, or None for a peer that is only reported.
    For memory, it is the figure to stay under.

    >>> row = Row("predict", peer="a loop", target=3, ours=0.5, theirs=2.0)
    >>> row.ratio, row.met
    (4.0, True)
    >>> Row("extra memory", peer="", target=256, ours=300, unit="MB").met
    False
    """

    work: str
    peer: str
    target: float | None
    ours: float
    theirs: float | None = None
    unit: str = "s"

    @property
    def ratio(self) -> float | None:
        """How many times faster than the peer; None if there is no peer."""
        return None if self.theirs is None else self.theirs / self.ours

    @property
    def met(self) -> bool | None:
        """Whether the target holds; None if there is no target."""
        if self.target is None:
            return None
        return self.ours < self.target if self.ratio is None else self.ratio >= self.target


def medians(*rivals: Callable[[], object], runs: int = 5) -> list[float]:
    """Each rival's median time in seconds. They take turns, so that noise falls on all alike.

    Nothing is run beforehand: comparing the rivals' answers first also warms them up.
    """
    times: list[list[float]] = [[] for _ in rivals]
    for _ in range(runs):
        for rival, taken in zip(rivals, times, strict=True):
            start = perf_counter()
            rival()
            taken.append(perf_counter() - start)
    return [median(taken) for taken in times]
