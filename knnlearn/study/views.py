"""What the learner sees of their record: the picture of the course, and a review."""

import os
import random
from collections import Counter
from datetime import date
from pathlib import Path
from urllib.parse import quote

from knnlearn import _record
from knnlearn._language import mark, sentences, tr
from knnlearn.commands.course import edition, lessons, title
from knnlearn.kit import Question
from knnlearn.kit._sitting import Sitting, Turn, fresh_seed
from knnlearn.kit._text import NO_FORMULAS, as_html, show
from knnlearn.study.schedule import MINUTES, due_dates, sitting
from knnlearn.study.standing import (
    MASTERED,
    SHAKY,
    TABLES,
    UNTRIED,
    Item,
    items,
    repeated_mistakes,
)

PRACTICE, LAST_CORE = "91", "15"
MARKS = {UNTRIED: ("○", "#8A8A8A"), SHAKY: ("▲", "#D58000"), MASTERED: ("■", "#009E73")}
HEADINGS = {
    "prediction": mark("predictions"),
    "exercise": mark("exercises"),
    "quiz": mark("quiz"),
    "drill": mark("drills"),
}
NO_RECORD = mark(
    "Your answers are recorded only inside a course folder, which `knnlearn start` makes."
)


class Learner:
    """A record, read once."""

    def __init__(self, path: Path | None) -> None:
        self.path, self.today, lines = path, _record.now().date(), _record.read(path)
        self.course = items(lines)
        self.notebooks = {notebook.name[:2]: notebook for notebook in lessons()}
        self.dates = due_dates(self.course, self.today)
        self.due = [(day, item) for day, item in self.dates if day <= self.today]
        self._latest = next((one.item[:2] for one in reversed(lines) if one.kind == "exercise"), "")

    def tally(self) -> str:
        def part(kind: str) -> str:
            states = [item.state for item in self.course if item.kind == kind]
            return tr("{some} of {n}", some=states.count(MASTERED), n=len(states))

        solved, mastered = part("exercise"), part("drill")
        return tr("You have solved {a} exercises, and mastered {b} drills.", a=solved, b=mastered)

    def next_step(self) -> tuple[str, Path]:
        """What is due; else the lesson under way, or the next; the optional ones come last."""
        if self.due:
            return tr("review what is due ({n})", n=len(self.due)), self.notebooks[PRACTICE]
        unfinished = {
            item.lesson
            for item in self.course
            if item.kind == "exercise" and all(one.verdict != _record.RIGHT for one in item.lines)
        } - ({"90"} - {self._latest})
        if not unfinished:
            return tr("practise a drill"), self.notebooks[PRACTICE]
        number = min(
            unfinished, key=lambda n: (n != self._latest, n > LAST_CORE, n < self._latest, n)
        )
        return tr("lesson {title}", title=title(self.notebooks[number])), self.notebooks[number]


def in_a_line(folder: Path) -> str:
    """Where the learner stands, for `knnlearn start`."""
    learner = Learner(folder / _record.NAME)
    return sentences(learner.tally(), tr("Next: {step}.", step=learner.next_step()[0]))


def progress() -> None:
    learner = Learner(path := _record.find())
    step, notebook = learner.next_step()
    folder = Path(os.path.relpath(edition(path.parent) if path else "."))
    link = quote((folder / notebook.name).as_posix())
    link += tr("#Review") if learner.due else ""  # or, in the practice notebook, it leads nowhere
    repeated = repeated_mistakes(learner.course)[:5]
    mistakes = [tr("{words} ({n} times)", words=words, n=n) for words, n in repeated]
    notes = [learner.tally(), *_warning(path)]
    rows = {
        title(notebook) + tr(" (optional)") * (number > LAST_CORE): own
        for number, notebook in learner.notebooks.items()
        if (own := [item for item in learner.course if item.lesson == number])
    }
    onward = tr("Next: {step}.", step=f'<a href="{link}">{as_html(step)}</a>')
    opening = sentences(*map(as_html, notes), f"<b>{onward}</b>")
    page = f"<p>{opening}</p>{_picture(rows)}"
    if mistakes:
        listed = "".join(f"<li>{as_html(words)}</li>" for words in mistakes)
        heading = tr("Mistakes that you have made more than once")
        page += f"<p><b>{heading}</b></p><ul>{listed}</ul>"
    begun = [_counts(name, own) for name, own in rows.items() if any(i.lines for i in own)]
    last = tr("Next: {step}, in {notebook}.", step=step, notebook=notebook.name)
    text = "\n".join([*notes, *begun, *mistakes, last])
    show(text, {"text/html": f'<div class="{NO_FORMULAS}">{page}</div>'})


def _warning(path: Path | None) -> list[str]:
    if path is None:
        return [tr(NO_RECORD)]
    writable = os.access(path if path.exists() else path.parent, os.W_OK)
    warning = tr("New answers are not recorded: `{file}` cannot be written.", file=path.name)
    return [] if writable else [warning]


def _counts(lesson: str, own: list[Item]) -> str:
    counts = dict.fromkeys(MARKS, 0) | Counter(item.state for item in own)
    form = tr("{lesson}: {mastered} mastered, {shaky} shaky, {untried} untried")
    return form.format(lesson=lesson, **counts)


def _picture(rows: dict[str, list[Item]]) -> str:
    """A row for each lesson, and a mark for each thing that it asks."""

    def symbol(state: str, label: str) -> str:
        shape, color = MARKS[state]
        look = f"color: {color}; display: inline-block; width: 1.15em"
        return (
            f'<span role="img" title="{label}" aria-label="{label}" style="{look}">{shape}</span>'
        )

    def row(tag: str, cells: list[str]) -> str:
        look = "text-align: left; padding: 0.15em 0.6em; font-size: 14px; white-space: nowrap"
        return "<tr>" + "".join(f'<{tag} style="{look}">{c}</{tag}>' for c in cells) + "</tr>"

    def marks(own: list[Item], kind: str) -> str:
        states = [(one.state, one.name, tr(one.state)) for one in own if one.kind == kind]
        return "".join(symbol(state, f"{name}: {word}") for state, name, word in states)

    body = [row("td", [as_html(n), *(marks(rows[n], kind) for kind in TABLES)]) for n in rows]
    key = " &nbsp; ".join(symbol(state, tr(state)) + tr(state) for state in MARKS)
    head = row("th", [tr("lesson"), *(tr(heading) for heading in HEADINGS.values())])
    table = f'<table style="margin-left: 0"><thead>{head}</thead>{"".join(body)}</table>'
    legend = tr("{key}. Point at a mark to see its name.", key=key)
    return f"{table}<p>{legend}</p>"


def review() -> None:
    learner = Learner(path := _record.find())
    chosen = sitting(learner.due)
    if not chosen:
        text = _nothing_due(learner) if path else sentences(tr("Nothing is due."), tr(NO_RECORD))
        show(text, {"text/html": f"<p>{as_html(text)}</p>"})
        return
    heading = tr("{n} of {total}, from lesson {title}")
    turns = [
        Turn(
            heading.format(n=n, total=len(chosen), title=title(learner.notebooks[item.lesson])),
            item.kind,
            item.name,
            _shuffled(item.asked) if isinstance(item.asked, Question) else item.asked,
            fresh_seed(),
        )
        for n, item in enumerate(chosen, start=1)
    ]
    ending = tr("<b>That is the end of this review.</b> Run the cell again to see what is left.")
    minutes = max(round(sum(MINUTES[item.kind] for item in chosen)), 1)
    sizes = {"n": len(chosen), "due": len(learner.due), "minutes": minutes}
    text = tr("A review of {n} of the {due} due, about {minutes} min.", **sizes)
    forms = Sitting(iter(turns), f"<p>{ending}</p>").view()
    saved = tr("Run this cell to review what is due today.")
    show(text, forms | {"text/html": f"<p>{saved}</p>"}, {"knnlearn": {"html": True}})


def _shuffled(question: Question) -> Question:
    """So that it is the idea that is remembered, and not the letter."""
    options = random.Random(fresh_seed()).sample(question.options, len(question.options))
    return Question(question.text, options, question.right)


def _nothing_due(learner: Learner) -> str:
    if not learner.dates:
        return tr(
            "Nothing is due yet. Do a lesson's exercises or a drill, and return the next day."
        )
    day = min(day for day, _ in learner.dates)
    return tr("Nothing is due. Return {when}.", when=_in_words(day, learner.today))


def _in_words(day: date, today: date) -> str:
    """A day to come.

    >>> _in_words(date(2030, 1, 4), today=date(2030, 1, 1))
    'in 3 days, on 2030-01-04'
    """
    days = (day - today).days
    if days == 1:
        return tr("tomorrow, on {day}", day=day)
    return tr("in {n} days, on {day}", n=days, day=day)
