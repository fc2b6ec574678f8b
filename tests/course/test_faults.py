"""The mutants run outside CI, so check here that each fault can still be planted."""

import pytest

from tools.faults import FAULTS
from tools.mutants import planted
from tools.notebooks import FOLDER


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault.name)
def test_a_fault_still_fits_the_library(fault):
    package = FOLDER.parent / "knnlearn"
    mutant = planted(fault, package)
    assert mutant != (package / fault.file).read_text(encoding="utf-8")
    compile(mutant, fault.file, "exec")
