"""From the lines of a record to what is untried, shaky and mastered."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from itertools import takewhile
from typing import Any

from knnlearn._language import mark, tr
from knnlearn._record import RIGHT, WRONG, Line
from knnlearn.kit import Drill, Question
from knnlearn.lessons import named

TABLES = {"prediction": "PREDICTIONS", "exercise": "EXERCISES", "quiz": "QUIZ", "drill": "DRILLS"}
UNTRIED, SHAKY, MASTERED = mark("untried"), mark("shaky"), mark("mastered")
DAYS = 2  # with right answers, to master a drill or to be rid of a belief


@dataclass
class Item:
    """One thing that the course asks, and the learner's lines about it."""

    kind: str
    name: str
    asked: Any
    lines: list[Line] = field(default_factory=list)

    @property
    def lesson(self) -> str:
        return self.name[:2]

    @cached_property
    def tries(self) -> list[tuple[date, bool]]:
        """Each first try, at a drill's fresh numbers or a question on a new day: was it right?"""
        first: dict[object, Line] = {}
        for line in self.lines:
            first.setdefault(line.seed if self.kind == "drill" else line.day, line)
        return [
            (one.day, one.verdict == RIGHT and not one.after_solution) for one in first.values()
        ]

    @cached_property
    def state(self) -> str:
        if not self.lines:
            return UNTRIED
        if self.kind == "exercise":
            alone = any(line.verdict == RIGHT and not line.after_solution for line in self.lines)
            return MASTERED if alone else SHAKY
        tries = self.tries
        run = list(takewhile(lambda one: one[1], reversed(tries)))
        never_wrong = self.kind != "drill" and len(run) == len(tries)
        return MASTERED if never_wrong or len(dict(run)) >= DAYS else SHAKY

    def mistakes(self) -> Counter[str]:
        """How often each mistake was made, in words. One that no longer exists is left out."""
        wrong = [line for line in self.lines if line.verdict == WRONG and line.mistake]
        examples = {line.mistake: line for line in wrong}
        counts: Counter[str] = Counter()
        for mistake, times in Counter(line.mistake for line in wrong).items():
            counts.update(dict.fromkeys(self._words(examples[mistake]), times))
        return counts

    def _words(self, line: Line) -> list[str]:
        if isinstance(self.asked, Question):
            chosen = [one for one in self.asked.options if one.id == line.mistake]
            form = tr("{question} You chose “{option}” {why}")
            return [form.format(question=self.asked.text, option=o.text, why=o.why) for o in chosen]
        exercise, title = self.asked, tr("Exercise `{name}`", name=self.name)
        if isinstance(self.asked, Drill):
            exercise, title = self.asked.problem(abs(line.seed or 0)).exercise, self.asked.title
        made = [one for one in exercise.mistakes if one.id == line.mistake]
        return [tr("{name}: {words}", name=title, words=one.message) for one in made]


def items(lines: Iterable[Line]) -> list[Item]:
    """All that the course asks today, by lesson, each with its lines."""
    found = {
        (kind, name): Item(kind, name, asked)
        for kind, table in TABLES.items()
        for name, asked in named(table).items()
    }
    for line in lines:
        if item := found.get((line.kind, line.item)):
            item.lines.append(line)
    return sorted(found.values(), key=lambda item: item.lesson)


def repeated_mistakes(course: Iterable[Item]) -> list[tuple[str, int]]:
    """Those made more than once in what is still shaky, commonest first."""
    counts = sum((item.mistakes() for item in course if item.state == SHAKY), Counter[str]())
    return [(words, times) for words, times in counts.most_common() if times > 1]
