"""Run one student's answers against the instructor's tests, in a scratch folder."""

# nbformat's functions carry no types.
# mypy: allow-untyped-calls

import os
import re
import shutil
from collections import defaultdict
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode, v4
from nbgrader import utils
from nbgrader.preprocessors import Execute

from knnlearn._language import VARIABLE
from knnlearn.commands.grading.notes import (
    ANSWER_DELETED,
    ANSWER_DUPLICATED,
    DELETED,
    EDITED,
    STOPPED,
    STOPPED_EXTRA,
)
from knnlearn.commands.grading.sources import Assignment, label
from knnlearn.commands.grading.submissions import Cell

_KEPT = 4000  # characters of a cell's printing; an endless loop may print without end


@dataclass(frozen=True)
class Marked:
    """The cells as they ran, the mark for each (None: to mark by hand), and what was unusual."""

    cells: list[NotebookNode]
    marks: dict[str, float | None]
    notes: list[str]
    by_hand: float | None = None  # a total that stands in place of the cells' marks

    @property
    def total(self) -> float:
        earned = sum(mark or 0 for mark in self.marks.values())
        return earned if self.by_hand is None else self.by_hand

    @property
    def is_whole(self) -> bool:
        return self.by_hand is not None or None not in self.marks.values()


def mark(assignment: Assignment, submitted: Sequence[Cell], timeout: int) -> Marked:
    """Mark a student's cells; a ValueError gives the reason if that cannot be done."""
    cells, notes = rebuild(assignment, submitted)
    try:
        _run(cells, assignment, timeout)
    except RuntimeError:  # no cell ran: on a busy machine a kernel can lose its port as it starts
        _run(cells, assignment, timeout)
    notes += [
        (STOPPED if label(cell) else STOPPED_EXTRA).format(cell=label(cell), n=timeout)
        for cell in cells
        if any(output.get("ename") == "CellTimeoutError" for output in cell.get("outputs", []))
    ]
    marks: dict[str, float | None] = dict.fromkeys(assignment.points, 0.0)
    for cell in cells:
        if label(cell) in marks:
            marks[label(cell)] = None if utils.is_task(cell) else _score(cell)
    return Marked(cells, marks, notes)


def rebuild(
    assignment: Assignment, submitted: Sequence[Cell]
) -> tuple[list[NotebookNode], list[str]]:
    """The instructor's labelled cells with the student's answers and extra cells among them.

    nbgrader's OverwriteCells repairs the student's notebook instead. That fails on a duplicated
    cell, leaves a deleted set-up cell out, and passes a test that is tagged skip-execution.
    """
    released = {label(cell): cell.source for cell in assignment.released.cells if label(cell)}
    copies: dict[str, list[str]] = defaultdict(list)
    extras: dict[str, list[NotebookNode]] = defaultdict(list)  # by the labelled cell before them
    previous = ""
    for cell in submitted:
        if cell.label in released:
            previous = cell.label
            copies[previous].append(cell.source)
        elif cell.kind == "code":
            extras[previous].append(v4.new_code_cell(cell.source))

    cells, notes = extras[""], []
    for original in filter(label, assignment.blank.cells):
        name = label(original)
        changed = [source for source in copies[name] if source.strip() != released[name].strip()]
        if utils.is_solution(original):
            cells += [NotebookNode(deepcopy(original), source=source) for source in changed]
            if copies[name] and not changed:
                cells.append(deepcopy(original))
            if not copies[name]:
                notes.append(ANSWER_DELETED.format(cell=name))
            if len(changed) > 1:
                notes.append(ANSWER_DUPLICATED.format(cell=name))
        else:
            cells.append(deepcopy(original))
            if original.cell_type == "code" and (changed or not copies[name]):
                notes.append((EDITED if changed else DELETED).format(cell=name))
        cells += extras[name]
    return cells, notes


class _Runner(Execute):
    """Keeps errors, results and the end of what was printed."""

    def output(self, outs: list[NotebookNode], msg: dict[str, Any], *rest: Any) -> Any:
        if msg["msg_type"] in {"error", "execute_result"}:
            return super().output(outs, msg, *rest)
        # stderr is dropped because nbgrader would count a warning as a failed test.
        if msg["msg_type"] == "stream" and msg["content"]["name"] == "stdout":
            if not outs or outs[-1].output_type != "stream":
                outs.append(v4.new_output("stream"))
            outs[-1].text = (outs[-1].text + msg["content"]["text"])[-_KEPT:]
        return None


def _run(cells: list[NotebookNode], assignment: Assignment, timeout: int) -> None:
    runner = _Runner(timeout=timeout, iopub_timeout=20, shutdown_kernel="immediate")
    runner.nb = NotebookNode(cells=cells)
    # With no kernel folders to search, Jupyter uses this Python, which has knnlearn.
    runner.km = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    # One thread each, so that kernels side by side do not slow one another into the time limit.
    env = {"OMP_NUM_THREADS": "1", **os.environ, "NBGRADER_EXECUTION": "autograde"}
    env[VARIABLE] = assignment.language
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        for file in assignment.files:
            Path(scratch, file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(assignment.folder / file, Path(scratch, file))
        with runner.setup_kernel(cwd=scratch, env=env, stdout=DEVNULL, stderr=DEVNULL):
            for index, cell in enumerate(cells):
                try:
                    runner.execute_cell(cell, index)
                except DeadKernelError:
                    raise ValueError(
                        f"Python quit at or just before {_name(cell)}: exit(), a crash, "
                        "or no memory left."
                    ) from None
                except CellTimeoutError:
                    raise ValueError(
                        f"Could not stop {_name(cell)} after {timeout} s: endless, or too slow."
                    ) from None


def _score(cell: NotebookNode) -> float | None:
    for output in cell.get("outputs", []):
        if text := output.get("data", {}).get("text/plain"):
            output.data["text/plain"] = _earned(text)
    try:
        score: float | None = utils.determine_grade(cell)[0]
    except ValueError as error:
        raise ValueError(f"In {_name(cell)}, {error}.") from None
    return score


def _earned(result: str) -> str:
    """A test's last value, for nbgrader, which gives full marks unless it reads a number from 0 up.

    >>> [_earned(text) for text in ("np.float64(0.5)", "np.False_", "nan", "-1", "True")]
    ['0.5', '0', '0', '0', 'True']
    """
    value = re.sub(r"^(?:np\.\w+|array)\((.*)\)$", r"\1", result)
    try:
        return value if float(value) >= 0 else "0"
    except ValueError:
        return "0" if value in {"False", "np.False_", "<NA>"} else value


def _name(cell: NotebookNode) -> str:
    return f"cell {label(cell)}" if label(cell) else "an unlabelled cell"
