"""Predictions, checks, quizzes, drills and progress. Each takes a name, or an object of `kit`."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any

from knnlearn._language import listed, tr
from knnlearn.kit import Drill, Exercise, Question, _asking, _feedback, _sitting
from knnlearn.lessons import named
from knnlearn.study import views
from knnlearn.study.standing import TABLES

__all__ = ["check", "drill", "hint", "predict", "progress", "quiz", "review", "solution"]


def predict(name: str | Question) -> None:
    """Ask what a lab will show. It takes a choice, and explains it when asked to compare."""
    if question := _find(name, Question, "prediction"):
        _asking.ask("prediction", [(_name(name), question)])


def check(name: str | Exercise, answer: object) -> None:
    """Say whether an answer is right and, if not, what went wrong. Never raises.

    >>> check("01.distance", 2.5)
    Correct.
    """
    if exercise := _find(name, Exercise, "exercise"):
        _feedback.check(exercise, answer, _name(name))


def hint(name: str | Exercise) -> None:
    """Show one more hint each time it is run."""
    if exercise := _find(name, Exercise, "exercise"):
        _feedback.hint(exercise, _name(name))


def solution(name: str | Exercise) -> None:
    """Show the worked solution."""
    if exercise := _find(name, Exercise, "exercise"):
        _feedback.solution(exercise, _name(name))


def quiz(lesson: str | Question | Sequence[Question]) -> None:
    """Ask a lesson's questions, as in quiz("01"), or your own: one, or a list."""
    given = lesson if isinstance(lesson, list | tuple) else [lesson]
    own = [(None, one) for one in given if isinstance(one, Question)]
    found = [(name, one) for name, one in named("QUIZ").items() if name[:2] == lesson]
    if not (own or found):
        raise ValueError(
            tr('There is no quiz called {name!r}. Give two digits, as in quiz("01").', name=lesson)
        )
    _asking.ask("quiz", own or found)


def drill(name: str | Drill | None = None, seed: int | None = None) -> None:
    """Set a calculation with fresh numbers. A seed gives the same again. With no name, list all."""
    if seed is not None and not (isinstance(seed, Integral) and seed >= 0):
        raise ValueError(tr("seed must be a whole number, 0 or more, not {seed!r}.", seed=seed))
    if name is None:
        print(*(f"{key:28}{one.title}" for key, one in named("DRILLS").items()), sep="\n")
    elif found := _find(name, Drill, "drill"):
        _sitting.drill(found, _name(name), None if seed is None else int(seed))


def review() -> None:
    """Ask about ten minutes of what is due, mixed across lessons, or say when to return."""
    views.review()


def progress() -> None:
    """Show what is untried, shaky and mastered, the repeated mistakes, and what to do next."""
    views.progress()


def _name(name: object) -> str | None:
    return name if isinstance(name, str) else None


def _find(name: object, own: type, kind: str) -> Any:
    """The thing with a name such as "01.distance", or the thing itself; if neither, say so."""
    if isinstance(name, own):
        return name
    if not isinstance(name, str):
        types = {"wanted": own.__name__, "given": type(name).__name__}
        print(tr("Give a name in quotes or one kit.{wanted}, not a {given}.", **types))
        return None
    known = named(TABLES[kind])
    if name not in known:
        near = [one for one in known if one[:2] == name[:2]] or list(known)[:1]
        kinds = {"prediction": tr("prediction"), "exercise": tr("exercise"), "drill": tr("drill")}
        facts = {"kind": kinds[kind], "name": name, "names": listed(f'"{one}"' for one in near)}
        print(tr("There is no {kind} called {name!r}. Names look like {names}.", **facts))
    return known.get(name)
