"""The frame that turns controls, a computation and a drawing into a lab."""

import inspect
import threading
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, Generic, TypeVar

import ipywidgets as widgets

from knnlearn._language import tr
from knnlearn.kit._controls import Control, nearest, typed_step
from knnlearn.kit._picture import Picture
from knnlearn.kit._screen import Screen
from knnlearn.kit._stage import Stage
from knnlearn.kit._still import Bundle, bundle

Results = TypeVar("Results")


class Lab(Generic[Results]):
    """A picture and some numbers that follow a few controls.

    controls    the widgets, by name
    compute     (**values) -> results; a pure function
    backdrop    (figure) -> axes; draws all that stays put: limits, ticks, titles, legends. Further
                parameters name controls, and each setting of those gets a backdrop of its own
    draw        (axes, results); adds the marks that move, and changes nothing else
    report      (results) -> the numbers, as a few lines of text
    alt         what the picture shows, for readers who cannot see it
    click       the two sliders that a click on the first axes sets
    challenges  from each goal, in words, to (results) -> whether it is met
    site_steps  for the site, which draws every setting ahead: the values to keep of some controls
    site_pan    the slider that runs across the first axes, which a phone pans to keep in view
    """

    def __init__(
        self,
        *,
        controls: Mapping[str, Control],
        compute: Callable[..., Results],
        backdrop: Callable[..., Any],
        draw: Callable[[Any, Results], object],
        report: Callable[[Results], str],
        alt: str,
        height: int = 360,
        click: tuple[str, str] | None = None,
        challenges: Mapping[str, Callable[[Results], object]] | None = None,
        site_steps: Mapping[str, Sequence[Any]] | None = None,
        site_pan: str | None = None,
    ) -> None:
        _check_wiring(controls, click, challenges or {})
        self._controls, self._click, self._challenges = controls, click, challenges or {}
        self._compute, self._draw, self._report = compute, draw, report
        self._backdrop, self._height, self._site_steps = backdrop, height, site_steps or {}
        self._site_pan = click[0] if click else site_pan
        self._staged = [name for name in inspect.signature(backdrop).parameters if name in controls]
        self._lock = threading.RLock()
        self._setting = False
        goals = list(self._challenges)
        self._screen = Screen(
            alt=alt, clickable=bool(click), challenges=goals, met=[False] * len(goals)
        )
        panel = widgets.Box(list(controls.values())).add_class("knnlearn-controls")
        self._widget = widgets.VBox([panel, self._screen]).add_class("knnlearn-lab")
        self._refresh()
        self._screen.observe(self._on_pointer, "pointer")
        self._screen.observe(self._on_typing, "typed")
        for name, control in controls.items():
            control.observe(partial(self._on_control, name), "value")

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        text = "\n".join([self._screen.text, *(tr("Challenge. ") + g for g in self._challenges)])
        return bundle(self._widget, Picture(self._screen.png, self._screen.alt), text)

    @property
    def _stage(self) -> Stage:
        return _stages(self)(**{name: self._controls[name].value for name in self._staged})

    def _set(self, **values: object) -> None:
        """Move several controls, and redraw once."""
        with self._lock:
            self._setting = True
            try:
                for name, value in values.items():
                    self._controls[name].value = value
            finally:
                self._setting = False
            self._refresh()

    def _refresh(self) -> None:
        try:
            results = self._compute(**{name: one.value for name, one in self._controls.items()})
            png = self._stage.render(lambda axes: self._draw(axes, results))
            tests = zip(self._screen.met, self._challenges.values(), strict=True)
            with self._screen.hold_sync():
                self._screen.png, self._screen.text = png, str(self._report(results))
                self._screen.met = [before or bool(is_met(results)) for before, is_met in tests]
        except Exception as error:
            # ipywidgets would leave the old picture standing, and say nothing.
            self._screen.text = tr("The lab could not show this setting: {error}", error=error)
            raise

    def _on_control(self, name: str, _: object) -> None:
        control = self._controls[name]
        with self._lock:
            if not self._setting:
                # A number typed into a readout may lie between two steps.
                stepped = hasattr(control, "step")
                self._set(**{name: nearest(control, control.value)} if stepped else {})

    def _on_typing(self, change: Mapping[str, Any]) -> None:
        position, text, _ = change["new"]
        name, control = list(self._controls.items())[position]
        self._set(**{name: typed_step(control, text)})

    def _on_pointer(self, _: object) -> None:
        point = self._stage.locate(*self._screen.pointer[:2])
        if point and self._click:
            pairs = zip(self._click, point, strict=True)
            self._set(**{name: nearest(self._controls[name], value) for name, value in pairs})


def _check_wiring(controls: object, click: object, challenges: object) -> None:
    """Name an author's slip now. Later it would be ipywidgets' error, or a click that is lost."""
    if not (
        isinstance(controls, Mapping) and all(hasattr(c, "observe") for c in controls.values())
    ):
        raise TypeError('Give `controls` by name, as in {"x": kit.slider("x", 0, 10, 3)}.')
    if not (isinstance(challenges, Mapping) and all(map(callable, challenges.values()))):
        raise TypeError("Give `challenges` as a dict from each goal to a function of the results.")
    if click and not (isinstance(click, Sequence) and len(click) == 2 and {*click} <= {*controls}):
        raise ValueError(f"`click` needs two of the names {list(controls)}, not {click!r}.")


@lru_cache(3)
def _stages(lab: Lab[Any]) -> Callable[..., Stage]:
    """A lab's backdrops. ipywidgets keeps every lab for good, so only the latest few keep these."""
    return lru_cache(12)(lambda **values: Stage(partial(lab._backdrop, **values), lab._height))
