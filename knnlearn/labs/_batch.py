"""Lesson 03: scale a skewed batch of test rows by its own statistics, and see it misplaced."""

import numpy as np

from knnlearn import data
from knnlearn.figures._batch import Batch, batch_backdrop, draw_batch
from knnlearn.figures._plane import grid
from knnlearn.labs._controls import choice, slider
from knnlearn.labs._frame import Lab
from knnlearn.labs._scaling import COLUMNS, METHODS
from knnlearn.neighbors import KNNClassifier, Scaler

LENGTHS, MASSES = (23.0, 61.0), (1300.0, 7000.0)
CELLS = (100, 120)
SIZE = 40


def skewed_batch() -> Lab[Batch]:
    """Change the mix of species in a test batch that is scaled rightly and wrongly."""
    birds = data.penguins().dropna(subset=COLUMNS)
    names, y = np.unique(birds["species"], return_inverse=True)
    X, train = birds[COLUMNS].to_numpy(), (birds["year"] < 2009).to_numpy()
    test = np.random.default_rng(0).permutation(np.flatnonzero(~train))
    is_gentoo = names[y[test]] == "Gentoo"
    cells = grid(COLUMNS, LENGTHS, MASSES, CELLS).to_numpy()
    scalers = {method: Scaler(method).fit(X[train]) for method in METHODS.values()}
    models = {method: KNNClassifier(scaling=method).fit(X[train], y[train]) for method in scalers}
    regions = {method: model.predict(cells).reshape(CELLS) for method, model in models.items()}

    def compute(gentoos: int, method: str) -> Batch:
        rows = np.concatenate([test[is_gentoo][:gentoos], test[~is_gentoo][: SIZE - gentoos]])
        # The model reads any scaled number on the training scale, whatever it was scaled by.
        misplaced = scalers[method].inverse_transform(Scaler(method).fit_transform(X[rows]))
        points = [X[rows], np.asarray(misplaced)]
        wrong = models[method].predict(np.vstack(points)).reshape(2, SIZE) != y[rows]
        return Batch(y[rows], points, list(wrong), regions[method])

    def report(batch: Batch) -> str:
        counts = np.bincount(batch.classes, minlength=len(names))
        mix = ", ".join(f"{name} {count}" for name, count in zip(names, counts, strict=True))
        theirs, own = ((~wrong).sum() for wrong in batch.wrong)
        return (
            f"The batch: {mix}.\n"
            f"Right by the training statistics: {theirs} of {SIZE}. By its own: {own} of {SIZE}."
        )

    return Lab(
        controls={
            "gentoos": slider(f"Gentoos among the {SIZE}", 0, SIZE, SIZE),
            "method": choice("scaling", METHODS, "minmax"),
        },
        compute=compute,
        backdrop=lambda figure: batch_backdrop(figure, names.tolist(), LENGTHS, MASSES),
        draw=draw_batch,
        report=report,
        alt="One batch of birds over the same decision regions twice. Scaled by the training "
        "statistics, Gentoos stay in their region. By their own, they spread over all three.",
        height=400,
    )
