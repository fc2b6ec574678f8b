"""Imports point one way, and what is public stays public."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[2] / "knnlearn"
MATHEMATICS = {"_tables", "neighbors", "reduction"}
MAY_IMPORT = {
    "data": set(),
    "neighbors": {"_tables"},
    "reduction": {"_tables"},
    "figures": MATHEMATICS,
    "labs": MATHEMATICS | {"data", "figures"},
    # A solution is shown to the learner, so it may use `kl` as the lessons do.
    "exercises": MATHEMATICS | {"data", "figures", "knnlearn"},
}


def layers_imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), f"{path} has a relative import"
            for alias in node.names:
                module = getattr(node, "module", None)
                package, layer, *_ = f"{module}.{alias.name}".removeprefix("None.").split(".") * 2
                if package == "knnlearn":
                    yield layer


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_point_one_way(layer):
    imported = {name for path in (PACKAGE / layer).rglob("*.py") for name in layers_imported(path)}
    assert layer in imported
    assert imported - {layer} <= MAY_IMPORT[layer]


def test_the_library_loads_no_plots_or_widgets():
    program = "import sys, knnlearn; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert "knnlearn.reduction" in loaded
    assert not loaded & {"matplotlib", "ipywidgets"}
