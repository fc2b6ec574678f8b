"""Case-based reasoning: retrieve, reuse, revise, retain (Aamodt and Plaza, 1994)."""

from collections.abc import Hashable
from typing import Any

import pandas as pd

from knnlearn._tables import as_queries, as_row, as_table
from knnlearn.neighbors._estimators import KNNClassifier


class CaseBase:
    """Solved cases, one per row, whose column `solution` says what worked.

    The other columns describe the problem, and are compared as kNN compares rows. A problem is
    a dict, a Series, a list or a one-row DataFrame; None marks what is not known. Revising is
    your step: try the proposal, then retain the solution that really worked.

    >>> cases = pd.DataFrame(
    ...     {"light": ["off", "on"], "noise": ["none", "grinding"], "fix": ["plug in", "unjam"]}
    ... )
    >>> base = CaseBase(cases, solution="fix")
    >>> problem = {"light": "on", "noise": "beeping"}
    >>> base.reuse(problem)
    'unjam'
    >>> base.retain(problem, "add paper")
    >>> base.retrieve(problem, k=2)
             fix  distance light     noise
    2  add paper       0.0    on   beeping
    1      unjam       1.0    on  grinding
    """

    def __init__(self, cases: pd.DataFrame, solution: Hashable, *, metric: str = "manhattan"):
        if not isinstance(cases, pd.DataFrame) or solution not in cases.columns:
            raise ValueError(f"cases must be a DataFrame with a column named {solution!r}.")
        self._solution, self._metric = solution, metric
        self._remember(as_table(cases).copy())

    def __len__(self) -> int:
        return len(self._cases)

    @property
    def cases(self) -> pd.DataFrame:
        """A copy of every case so far, the newest last."""
        return self._cases.copy()

    def retrieve(self, problem: Any, k: int = 1) -> pd.DataFrame:
        """The k most similar cases and any that tie with them: solution, distance, description.

        With the default metric and symbolic cases, the distance is the number of mismatches.
        """
        voters = self._model.set_params(k=k).explain(problem)
        found = self._cases.iloc[voters.index]
        columns = [found[self._solution], voters["distance"].set_axis(found.index)]
        columns.append(found.drop(columns=[self._solution]))
        headings = [*voters.columns[:2], *voters.columns[3:]]
        return pd.concat(columns, axis=1).set_axis(headings, axis=1)

    def reuse(self, problem: Any, k: int = 1) -> Any:
        """Propose the solution that most of the retrieved cases had."""
        return self._model.set_params(k=k).predict(as_row(problem)).tolist()[0]

    def retain(self, problem: Any, solution: Any) -> None:
        """Add a solved case. Its label is the first unused whole number from `len(self)` up."""
        described = as_queries(as_row(problem), self._cases.columns.drop([self._solution]))
        self._model.set_params(k=1).predict(described)  # refuses text in a numeric column
        label = next(n for n in range(len(self), 2 * len(self) + 1) if n not in self._cases.index)
        case = {**described.to_dict("records")[0], self._solution: solution}
        rows = [*self._cases.to_dict("records"), case]
        cases = pd.DataFrame(rows, index=[*self._cases.index, label])
        coded = self._cases.select_dtypes("category").columns
        self._remember(cases.astype(dict.fromkeys(coded, "category")))

    def _remember(self, cases: pd.DataFrame) -> None:
        problems = cases.drop(columns=[self._solution]).reset_index(drop=True)
        self._model = KNNClassifier(1, metric=self._metric).fit(problems, cases[self._solution])
        self._cases = cases
