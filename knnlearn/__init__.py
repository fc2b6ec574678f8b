"""k-nearest neighbours and attribute reduction, written to be read."""

# Temporary while the layers are built; replaced by explicit imports.
import importlib
from typing import Any


def __getattr__(name: str) -> Any:
    for layer in ("neighbors", "reduction", "data"):
        try:
            module = importlib.import_module(f"knnlearn.{layer}")
        except ImportError:
            continue
        if name in getattr(module, "__all__", ()):
            return getattr(module, name)
    raise AttributeError(name)
