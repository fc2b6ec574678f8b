"""One private folder for each lesson, named after its notebook, and found by looking.

A folder may hold `labs.py` and `figures.py`, whose `__all__` lists what the notebook calls, and
`practice.py`, with its exercises and questions, and `drills.py`. Their translations are beside
them, as in `zh.po`.
"""

import pkgutil
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from knnlearn._language import ENGLISH, current, translations
from knnlearn.kit._translated import translated

_translated = cache(translated)  # the count of hints given belongs to one object


@cache
def modules(name: str) -> dict[str, ModuleType]:
    """Each lesson's module of this name, by the lesson's number.

    >>> modules("practice")["01"].__name__
    'knnlearn.lessons.l01_nearest_neighbors.practice'
    """
    folders = (folder.name for folder in pkgutil.iter_modules(__path__) if folder.ispkg)
    paths = {folder[1:3]: f"{__name__}.{folder}.{name}" for folder in folders}
    return {number: import_module(path) for number, path in paths.items() if find_spec(path)}


def offered(name: str) -> dict[str, Any]:
    """All that the lessons' modules of this name offer to notebooks."""
    found = modules(name).values()
    return {item: getattr(one, item) for one in found for item in getattr(one, "__all__", [])}


def named(table: str) -> dict[str, Any]:
    """PREDICTIONS, EXERCISES, QUIZ or DRILLS of all lessons, under names like "01.distance"."""
    found = modules("drills" if table == "DRILLS" else "practice")
    return {
        f"{number}.{name}": _in_the_language(asked, module)
        for number, module in found.items()
        for name, asked in getattr(module, table, {}).items()
    }


def _in_the_language(asked: Any, module: ModuleType) -> Any:
    if current() == ENGLISH:
        return asked
    return _translated(asked, translations(Path(str(module.__file__)).parent))
