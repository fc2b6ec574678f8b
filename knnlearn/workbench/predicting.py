"""Use a study's model: on a row that was typed, or on a second file."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from knnlearn._language import tr
from knnlearn.reading.cells import count, show
from knnlearn.workbench.analysis import Report, Study, ask
from knnlearn.workbench.matching import Match, match, match_names
from knnlearn.workbench.names import few
from knnlearn.workbench.scoring import Trial, trial
from knnlearn.workbench.source import Reading


@dataclass(frozen=True)
class Batch:
    """A second file, and what the model says of it."""

    reading: Reading
    renamed: dict[str, str]
    match: Match
    answers: pd.DataFrame  # the prediction, and then each class's share of the vote
    trial: Trial | None  # on the rows that have a target
    notes: list[str]

    def table(self) -> pd.DataFrame:
        """The file's columns, and then the answers under names that the file does not use."""
        table = self.reading.table.copy()
        for name, column in self.answers.items():
            while name in table:
                name = tr("{name} (new)", name=name)
            table[name] = column
        return table


def typed_row(study: Study, texts: dict[str, str]) -> Match | None:
    """What was typed, as a table of one row; None while every cell is blank."""
    cells = {name: texts.get(name, "").strip() or None for name in study.needs}
    if not any(cells.values()):
        return None
    return match(pd.DataFrame([cells], dtype=object), study.split.train)


def predict_file(study: Study, reading: Reading, report: Report = lambda *_: None) -> Batch:
    """Predict every row, and score those that have a target."""
    split, target = study.split, study.split.target
    renamed, notes = _column_names(study, reading)
    table = reading.table.rename(columns=renamed)
    if absent := [show(name) for name in study.needs if name not in table]:
        raise ValueError(
            tr(
                "The model needs {columns} that the file lacks: {names}. Columns are found by "
                "name. Add or rename them in the file, or untick them in step 2 and press Analyse.",
                columns=count(len(absent), "column"),
                names=few(absent),
            )
        )
    matched = match(table[study.needs + [target] * (target in table)], split.train, target)
    answers, notes = _answers(study, matched.rows, report), notes + matched.notes
    truth = matched.rows.get(target, pd.Series()).dropna()
    if truth.empty:
        notes.append(
            tr("The file has no values of {name}, so there is no score.", name=show(target))
        )
        return Batch(reading, renamed, matched, answers, None, notes)
    tested = trial(truth, answers.iloc[:, 0][truth.index], split.train[target], split.classify)
    if twins := _twins(matched.rows.loc[truth.index], split.train):
        notes.append(
            tr(
                "The training rows already hold {n:,} of these rows. If they are the same cases, "
                "the score is better than it will be on new rows.",
                n=twins,
            )
        )
    return Batch(reading, renamed, matched, answers, tested, notes)


def _column_names(study: Study, reading: Reading) -> tuple[dict[str, str], list[str]]:
    """The first file's name for each column that has another, and a note that says so."""
    theirs, ours, target = list(reading.table), list(study.split.train), study.split.target
    if reading.source.header:
        renamed = match_names(theirs, [*study.needs, target])
        pairs = [tr("{old} as {new}", old=show(old), new=show(new)) for old, new in renamed.items()]
        return renamed, [tr("Took the column {pairs}.", pairs=few(pairs))] if pairs else []
    if len(ours) - len(theirs) not in (0, 1):
        raise ValueError(
            tr(
                "With no header, the file needs the first file's {ours} columns in the same "
                "order, with or without the target. It has {theirs}.",
                ours=len(ours),
                theirs=len(theirs),
            )
        )
    names = [name for name in ours if name != target or len(theirs) == len(ours)]
    shown = few([*map(show, names)])
    note = tr("With no header, the columns are taken in order, as {names}.", names=shown)
    return dict(zip(theirs, names, strict=True)), [note]


def _answers(study: Study, rows: pd.DataFrame, report: Report) -> pd.DataFrame:
    model, queries = study.model, study.reduce(rows)
    name = tr("predicted {target}", target=study.split.target)
    progress = partial(report, tr("Predicting"))
    if not study.split.classify:
        return pd.DataFrame({name: ask(model.predict, queries, progress)}, rows.index)
    shares = ask(model.predict_proba, queries, progress)
    predicted = model.classes_[shares.argmax(axis=1)]
    # Only a tie needs a second search, to see whose voters are nearer.
    tied = np.isclose(shares, shares.max(axis=1, keepdims=True)).sum(axis=1) > 1
    if tied.any():
        predicted[tied] = ask(
            model.predict, queries[tied], partial(report, tr("Settling tied votes"))
        )
    answers = pd.DataFrame(shares, rows.index, model.classes_).add_prefix(tr("vote share") + " ")
    answers.insert(0, name, predicted)
    return answers


def _twins(rows: pd.DataFrame, train: pd.DataFrame) -> int:
    both = pd.concat([rows.astype(object), train[rows.columns].astype(object)])
    cells = np.column_stack([pd.factorize(column)[0] for _, column in both.items()])
    same_as = np.unique(cells, axis=0, return_inverse=True)[1].ravel()
    return int(np.isin(same_as[: len(rows)], same_as[len(rows) :]).sum())
