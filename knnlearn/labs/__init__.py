"""Finds a function by name in this folder."""

import importlib
import re
from pathlib import Path
from typing import Any

_HOMES = {
    name: path.stem
    for path in sorted(Path(__file__).parent.glob("_[a-z]*.py"))
    for listed in re.findall(r"^__all__ = \[(.*?)\]", path.read_text("utf-8"), re.M | re.S)
    for name in re.findall(r"\w+", listed)
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(name)
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
