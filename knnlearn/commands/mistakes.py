"""A class's mistakes, counted by learners, and the lab that answers each."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from knnlearn._record import WRONG
from knnlearn.commands.course import lessons
from knnlearn.kit import Question
from knnlearn.lessons import modules
from knnlearn.study.standing import SHAKY, Item


@dataclass(frozen=True)
class Mistake:
    item: Item
    words: str
    why: str  # for a belief, what the learner was told
    made: int
    tried: int
    shaky: int  # of those who made it


def commonest(courses: Iterable[Sequence[Item]]) -> list[Mistake]:
    """From each learner's items. Whoever made a mistake counts once, however often they did."""
    found = [mistake for same in zip(*courses, strict=True) for mistake in _in_one_item(same)]
    return sorted(found, key=lambda mistake: (-mistake.made, -mistake.shaky))


def _in_one_item(same: Sequence[Item]) -> Iterable[Mistake]:
    makers: dict[str, list[Item]] = defaultdict(list)
    for item in same:
        # Once a question has explained itself, a further choice is browsing and no belief.
        meant = (one for one in item.lines if not (is_belief(item) and one.after_solution))
        for id_ in {one.mistake for one in meant if one.verdict == WRONG and one.mistake}:
            makers[id_].append(item)
    tried = sum(bool(item.lines) for item in same)
    for id_, items in sorted(makers.items()):
        if words := next(filter(None, (_words(item, id_) for item in items)), None):
            shaky = sum(item.state == SHAKY for item in items)
            yield Mistake(same[0], *words, len(items), tried, shaky)


def _words(item: Item, id_: str) -> tuple[str, str] | None:
    if is_belief(item):
        chosen = (one for one in item.asked.options if one.id == id_)
        return next(((f"{item.asked.text} They chose “{o.text}”", o.why) for o in chosen), None)
    only = replace(item, lines=[line for line in item.lines if line.mistake == id_])
    return next(((words, "") for words in only.mistakes()), None)


def is_belief(item: Item) -> bool:
    return isinstance(item.asked, Question)


def labs_for(item: Item) -> list[str]:
    """For a prediction, the lab that follows it in the notebook; otherwise the lesson's labs."""
    module = modules("labs").get(item.lesson)
    labs = list(getattr(module, "__all__", []))
    if item.kind == "prediction":
        after = _code(item.lesson).partition(f'predict("{item.name}"')[2]
        for name in re.findall(r"\blabs\.(\w+)\(", after):
            if name in labs:
                return [name]
    return labs


@cache
def _code(lesson: str) -> str:
    notebook = next(path for path in lessons() if path.name.startswith(lesson))
    cells = json.loads(notebook.read_bytes())["cells"]
    return "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
