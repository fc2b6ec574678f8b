"""A percentage on standard error, for work that turns out to be long."""

import sys

PATIENCE = 2e9  # work done in silence; the unit is one attribute of one pair of rows, measured


class Progress:
    """Counts queries answered and work done. It never reads the clock, so output is repeatable."""

    def __init__(self, task: str, total: int, *, quiet: bool = False) -> None:
        self._task, self._total, self._quiet = task, total, quiet
        self._done, self._work, self._shown = 0, 0.0, -1

    def advance(self, queries: int, work: float) -> None:
        """Record that some more queries have been answered, and what that took."""
        self._done, self._work = self._done + queries, self._work + work
        percent = min(100 * self._done // self._total, 100)
        if self._work > PATIENCE and percent > self._shown and not self._quiet:
            self._shown, end = percent, "\n" if percent == 100 else ""
            print(f"\r{self._task}: {percent}%", end=end, file=sys.stderr, flush=True)
