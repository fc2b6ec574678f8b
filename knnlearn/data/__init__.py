"""Temporary: finds a function by name in this folder. Replaced by explicit imports."""

import importlib
from pathlib import Path
from typing import Any


def __getattr__(name: str) -> Any:
    for path in sorted(Path(__file__).parent.glob("_[a-z]*.py")):
        if not name.startswith("_") and f"\ndef {name}(" in path.read_text(encoding="utf-8"):
            module = importlib.import_module(f"{__name__}.{path.stem}")
            if name in getattr(module, "__all__", ()) or name == "read_table":
                return getattr(module, name)
    raise AttributeError(name)


__all__ = ["read_table"]  # noqa: F822
