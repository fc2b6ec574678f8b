"""Lesson 03: change the unit, the scaling or one cell, and watch the neighbours change."""

from itertools import product

import numpy as np

from knnlearn import data
from knnlearn.figures._scaling import View, draw_view, view_backdrop
from knnlearn.labs._controls import choice, steps
from knnlearn.labs._frame import Lab
from knnlearn.neighbors import KNNClassifier, Scaler

COLUMNS = ["bill_length_mm", "body_mass_g"]
LENGTHS, MASSES = (31.0, 61.0), (2500.0, 6500.0)
METHODS = {"min-max": "minmax", "z-score": "zscore"}
UNITS = {"grams": 1, "kilograms": 1000}
QUERY = (49.0, 4000.0)
TYPED = (3750, 13_750, 37_500, 375_000)  # the first bird's mass in grams, then three slips


def units() -> Lab[View]:
    """Weigh in grams or kilograms, scale or not, mistype one mass: who are the neighbours?"""
    birds = data.penguins().dropna(subset=COLUMNS)
    X, y = birds[COLUMNS], birds["species"]
    names, classes = np.unique(y, return_inverse=True)

    def look_at(unit: int, method: str, typed: int) -> View:
        rows = X.to_numpy(copy=True)
        rows[0, 1] = typed
        step = np.array([1.0, unit])  # the millimetres and grams that count as 1
        scaling = METHODS.get(method)
        model = KNNClassifier(scaling=scaling).fit(rows / step, classes)
        voters, winner = model.explain(QUERY / step), int(model.predict([QUERY / step])[0])
        if scaling:
            step *= Scaler(scaling).fit(rows / step).spread_
        seen, reach = rows / step, voters["distance"].max() * step
        tally = np.bincount(classes[voters.index], minlength=len(names))
        # Over all pairs of rows, the mean squared difference is twice the variance.
        share = seen[1:, 1].var() / seen[1:].var(axis=0).sum()
        slip = typed != TYPED[0]
        return View(seen, classes, slip, QUERY, rows[voters.index], reach, tally, winner, share)

    settings = product(UNITS.values(), ["none", *METHODS], TYPED)
    views = {setting: look_at(*setting) for setting in settings}

    def report(view: View) -> str:
        tally = ", ".join(f"{name} {count}" for name, count in zip(names, view.tally, strict=True))
        bill, mass = np.ptp(view.seen, axis=0)
        return (
            f"Votes: {tally}. Prediction: {names[view.winner]}.\n"
            f"To the distance, bill length spans {bill:,.1f} and body mass spans {mass:,.1f}.\n"
            f"Body mass makes up {view.mass_share:.0%} of the squared distances."
        )

    return Lab(
        controls={
            "unit": choice("mass in", UNITS, 1),
            "method": choice("scaling", ["none", *METHODS], "none"),
            "typed": steps("bird 0 typed as", {f"{mass:,} g": mass for mass in TYPED}, TYPED[0]),
        },
        compute=lambda unit, method, typed: views[unit, method, typed],
        backdrop=lambda figure: view_backdrop(figure, X, y, LENGTHS, MASSES),
        draw=draw_view,
        report=report,
        alt="Penguins by bill length and mass, with a query's neighbours ringed. Beside them, the "
        "same birds with one unit equally long on both axes: in grams they form a thin line.",
        height=420,
    )
