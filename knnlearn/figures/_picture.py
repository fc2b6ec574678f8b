"""Turn a drawing into a PNG that a notebook can show."""

import base64
import inspect
import io
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Concatenate, ParamSpec, cast

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from knnlearn.figures._style import WIDTH, new_figure, style

P = ParamSpec("P")


def encode(figure: Figure) -> bytes:
    """What is on the figure's canvas, as a PNG that favours speed over size."""
    canvas = cast(FigureCanvasAgg, figure.canvas)
    image = Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba())  # type: ignore[no-untyped-call]
    file = io.BytesIO()
    image.convert("RGB").save(file, "PNG", compress_level=1)
    return file.getvalue()


@dataclass(frozen=True)
class Picture:
    """A finished figure, and a description for readers who cannot see it."""

    png: bytes = field(repr=False)
    alt: str

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        data = {"image/png": base64.b64encode(self.png).decode(), "text/plain": self.alt}
        return data, {"image/png": {"alt": self.alt}}


def picture(
    height: int, width: int = WIDTH
) -> Callable[[Callable[Concatenate[Figure, P], str]], Callable[P, Picture]]:
    """Make `draw(figure, ...) -> alt text` into a function that a lesson can call."""

    def decorate(draw: Callable[Concatenate[Figure, P], str]) -> Callable[P, Picture]:
        @wraps(draw)
        def show(*args: P.args, **kwargs: P.kwargs) -> Picture:
            with style():
                figure = new_figure(height, width)
                alt = draw(figure, *args, **kwargs)
                figure.canvas.draw()
                return Picture(encode(figure), alt)

        # help() should not show the figure argument, which the caller never passes.
        signature = inspect.signature(draw)
        parameters = list(signature.parameters.values())[1:]
        vars(show)["__signature__"] = inspect.Signature(parameters, return_annotation=Picture)
        return show

    return decorate
