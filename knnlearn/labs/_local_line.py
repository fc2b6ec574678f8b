"""Lesson 08: move a query, and watch a line being fitted for it alone."""

import numpy as np

from knnlearn import data
from knnlearn.figures._local_line import LocalFit, draw_local_line, local_line_backdrop
from knnlearn.labs._controls import slider, steps
from knnlearn.labs._frame import Lab
from knnlearn.neighbors import KNNRegressor, LocallyWeightedRegressor

AGES = (1, 60)
OLDEST_IN_TRAINING = 30
SPANS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1.0)


def local_line() -> Lab[LocalFit]:
    """Move the query and the span: the weights, the local line and its prediction."""
    chicks = data.chicks()
    is_young = chicks["age_days"] <= OLDEST_IN_TRAINING
    young, old = chicks[is_young], chicks[~is_young]
    rows = young.to_numpy(dtype=float)
    X, y = rows[:, :1], rows[:, 1]
    ages = np.arange(AGES[0], AGES[1] + 1.0)[:, None]
    by_knn = np.column_stack([ages, KNNRegressor(5).fit(X, y).predict(ages)])
    models = {span: LocallyWeightedRegressor(span).fit(X, y) for span in SPANS}
    curves = {span: np.column_stack([ages, model.predict(ages)]) for span, model in models.items()}

    def compute(age: int, span: float) -> LocalFit:
        intercept, (slope,), weights = models[span].local_line([age])
        flat = by_knn[age - AGES[0], 1]
        return LocalFit(age, intercept, slope, rows, weights, curves[span], flat)

    def report(fit: LocalFit) -> str:
        return (
            f"Rows with a weight above 0: {np.count_nonzero(fit.weights)}. "
            f"Slope of their line: {fit.slope:z.0f} g a day.\n"
            f"At day {fit.query} the line predicts {fit.prediction:z.0f} g, "
            f"and kNN {fit.by_knn:.0f} g."
        )

    return Lab(
        controls={"age": slider("query (days)", *AGES, 35), "span": steps("span", SPANS, 0.5)},
        compute=compute,
        backdrop=lambda figure: local_line_backdrop(figure, young, old, by_knn, AGES),
        draw=draw_local_line,
        report=report,
        alt="Chick mass against age. A line fitted to the rows nearest the query climbs on past "
        "the training set, where kNN stays level. Bars below show each row's weight.",
        height=420,
    )
