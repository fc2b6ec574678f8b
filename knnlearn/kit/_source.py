"""Show a library function's own code in a lesson."""

import inspect
import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from knnlearn._language import translations

# A comment, or a docstring as far as its example.
WORDS = re.compile(r'(?<=# ).+|(?<=""")\S(?s:.*?)(?=\s*(?:>>>|"""))')


@dataclass(frozen=True, repr=False)
class _Listing:
    code: str

    def __repr__(self) -> str:
        return self.code

    def _repr_markdown_(self) -> str:
        return f"```python\n{self.code}\n```"


def source(function: Callable[..., object]) -> _Listing:
    """The code of a function, coloured when it is the last line of a cell.

    >>> str(source(source)).splitlines()[0]
    'def source(function: Callable[..., object]) -> _Listing:'
    """
    return _Listing(source_code(function).rstrip())


def source_code(function: Callable[..., object]) -> str:
    """Its code, with the docstring and the comments in the learner's language."""
    words = translations(Path(inspect.getfile(inspect.unwrap(function))).parent)
    code = textwrap.dedent(inspect.getsource(function))
    return WORDS.sub(lambda found: words.gettext(found[0]), code)
