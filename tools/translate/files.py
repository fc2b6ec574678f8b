"""Every file of a translation, with how to bring it up to date and how to check it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tools.translate import catalogues, documents


class File(NamedTuple):
    path: Path
    update: Callable
    problems: Callable

    @property
    def name(self):
        return self.path.relative_to(catalogues.ROOT).as_posix()


def files(language, done=False):
    """With `done`, an update records that the notebooks and pages follow today's English."""
    for package in catalogues.packages():
        path = package / f"{language}.po"
        yield File(path, partial(catalogues.update, path), partial(catalogues.problems, path))
    for pairs, update, problems in (
        (documents.notebooks(language), documents.update_notebook, documents.notebook_problems),
        (documents.pages(language), documents.update_page, documents.page_problems),
    ):
        for pair in pairs.items():
            yield File(pair[0], partial(update, *pair, done), partial(problems, *pair))
