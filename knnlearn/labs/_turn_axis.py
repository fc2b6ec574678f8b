"""Lesson 10: turn an axis by hand to find the first principal component."""

import numpy as np

from knnlearn import data
from knnlearn.figures._pca import Shadows, draw_shadows, shadows_backdrop
from knnlearn.labs._controls import slider
from knnlearn.labs._frame import Lab


def turn_axis() -> Lab[Shadows]:
    """Turn an axis through the Gentoos' flippers and bills: the variance along it and across it."""
    birds = data.penguins().query("species == 'Gentoo'")
    X = birds[["flipper_length_mm", "bill_length_mm"]].dropna()
    rows = X.to_numpy()
    center = rows.mean(axis=0)
    radians = np.radians(np.arange(181))
    axes = np.column_stack([np.cos(radians), np.sin(radians)])
    scores = axes @ (rows - center).T
    variances = scores.var(axis=1, ddof=1)

    def compute(angle: int) -> Shadows:
        feet = center + np.outer(scores[angle], axes[angle])
        along, across = variances[angle], variances[(angle + 90) % 180]
        return Shadows(angle, axes[angle], center, rows, feet, along, across)

    def report(shadows: Shadows) -> str:
        total = shadows.along + shadows.across
        best = f"The best angle keeps {variances.max() / total:.1%}."
        verdict = "No angle keeps more." if shadows.angle == variances.argmax() else best
        return (
            f"At {shadows.angle}°: variance {shadows.along:.2f} along the axis and "
            f"{shadows.across:.2f} across it, {total:.2f} mm² in all.\n"
            f"The shadows keep {shadows.along / total:.1%}. {verdict}"
        )

    return Lab(
        controls={"angle": slider("angle (degrees)", 0, 180, 60)},
        compute=compute,
        backdrop=lambda figure: shadows_backdrop(figure, X, variances),
        draw=draw_shadows,
        report=report,
        alt="A tilted cloud of penguins, each joined to its shadow on an axis. The variance of the "
        "shadows, plotted against the angle, peaks where the axis runs along the cloud.",
        height=400,
    )
