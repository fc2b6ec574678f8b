"""Lesson 10: keep components up to a threshold, and rebuild a handwritten digit from them."""

import numpy as np

from knnlearn import data
from knnlearn.figures._pca import Rebuilt, draw_rebuilt, rebuilt_backdrop
from knnlearn.labs._controls import choice, slider, switch
from knnlearn.labs._frame import Lab
from knnlearn.reduction._pca import PCA, how_many


def rebuild_digit() -> Lab[Rebuilt]:
    """Move the threshold and switch scaling: the rates, and a digit rebuilt from what is kept."""
    pixels = data.digits().drop(columns="digit").to_numpy()
    fitted = {scale: PCA(scale=scale).fit(pixels) for scale in (False, True)}

    def compute(threshold: float, scale: bool, digit: int) -> Rebuilt:
        pca, original = fitted[scale], pixels[[digit]]  # the table begins with 0 to 9, in order
        kept = how_many(threshold, pca.cumulative_)
        scores = pca.transform(original)
        rebuilt = pca.inverse_transform(np.where(np.arange(scores.shape[1]) < kept, scores, 0))
        return Rebuilt(threshold, kept, pca.contribution_, pca.cumulative_, original, rebuilt)

    def report(result: Rebuilt) -> str:
        miss = np.abs(result.rebuilt - result.original).mean()
        return (
            f"A threshold of {result.threshold:.0%} keeps {result.kept} of {pixels.shape[1]} "
            f"components, with a cumulative rate of {result.cumulative[result.kept - 1]:.1%}.\n"
            f"On a scale from 0 (white) to 16 (black), the average pixel is out by {miss:.2f}."
        )

    return Lab(
        controls={
            "threshold": slider("threshold", 0.1, 1.0, 0.85, 0.01),
            "scale": switch("scale each pixel", False),
            "digit": choice("digit", range(10), 3),
        },
        compute=compute,
        backdrop=lambda figure: rebuilt_backdrop(figure, pixels.shape[1]),
        draw=draw_rebuilt,
        report=report,
        alt="The cumulative and contribution rates of the digits' components, with those kept in "
        "blue. Beside them, a handwritten digit and its copy rebuilt from the kept components.",
        height=420,
    )
