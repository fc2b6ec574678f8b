"""Papers to print, and their key. Each page stands alone, with no script and no link."""

from collections.abc import Callable
from importlib.resources import files as package_files
from string import ascii_lowercase

from knnlearn._language import current, tr
from knnlearn.commands.bank.items import Item, Number, Variant
from knnlearn.kit._drill import digits

ADVICE = "In {out}, print all-papers.html or hand out the files in papers. Keep key.html back."


def files(items: list[Item]) -> dict[str, bytes]:
    numbers = range(1, len(items[0].variants) + 1)
    titles = {n: tr("Paper {n}", n=n) for n in numbers}
    papers = {n: _sheet(items, n, titles[n], _instructions(), _question) for n in numbers}
    keys = [_sheet(items, n, tr("Key to paper {n}", n=n), "", _solution) for n in numbers]
    return {
        **{f"papers/{n:03}.html": _page(titles[n], [papers[n]]) for n in numbers},
        "all-papers.html": _page(tr("Papers"), list(papers.values())),
        "key.html": _page(tr("Key"), keys),
    }


def _instructions() -> str:
    how = tr(
        "Each question earns one mark. Show your working. Where there are options, circle one."
    )
    return _blank("name", tr("Name")) + f"\n<p>{how}</p>"


def _blank(kind: str, label: str) -> str:
    return f'<p class="{kind}">{label} <span class="blank"></span></p>'


def _page(title: str, sheets: list[str]) -> bytes:
    style = package_files(__package__).joinpath("papers.css").read_text(encoding="utf-8")
    head = f'<meta charset="utf-8"><title>{title}</title><style>{style}</style>'
    body = "\n".join(sheets)
    page = f'<html lang="{current()}"><head>{head}</head><body>{body}</body></html>'
    return f"<!doctype html>\n{page}".encode()


def _sheet(
    items: list[Item], n: int, title: str, opening: str, shown: Callable[[Item, Variant], str]
) -> str:
    """One paper or its key, with the title at the foot of each page in case they come apart."""
    foot = f'<style>@page sheet{n} {{ @bottom-left {{ content: "{title}" }} }}</style>'
    entries = "\n".join(f"<li>{shown(item, item.variants[n - 1])}</li>" for item in items)
    inside = f'<h1>{title}</h1>{opening}<ol class="questions">{entries}</ol>'
    return f'{foot}<section style="page: sheet{n}">{inside}</section>'


def _question(item: Item, variant: Variant) -> str:
    room = "" if item.is_quiz else '<div class="room"></div>'
    if variant.numbers:
        return variant.statement + room + _blank("answer", tr("Answer"))
    options = "".join(f"<li>{option.text}</li>" for option in variant.options)
    return f'{variant.statement}<ol type="a">{options}</ol>{room}'


def _solution(item: Item, variant: Variant) -> str:
    """The answer, its working, and what each known wrong answer shows."""
    if variant.numbers:
        right, *mistakes = variant.numbers
        answer, working = _accepted(right), variant.working
        wrong = [(digits(one.value), one.feedback) for one in mistakes]
    else:
        lettered = list(zip(ascii_lowercase, variant.options, strict=False))
        letter, option = next(pair for pair in lettered if pair[1].is_right)
        answer = f"<b>({letter}) {option.text}</b>"
        working = variant.working or f"<p>{option.feedback}</p>"
        wrong = [(f"({a})", one.feedback) for a, one in lettered if not one.is_right]
    said = [tr("If {given}: {why}", given=given, why=why) for given, why in wrong if why]
    notes = "".join(f"<li>{note}</li>" for note in said)
    answer = tr("Answer: {answer}", answer=answer)
    return f"<p><small>{item.title}</small>{answer}</p>{working}<ul>{notes}</ul>"


def _accepted(right: Number) -> str:
    """The right number, with the answers that earn its mark.

    >>> _accepted(Number(2 / 3, 0.01)), _accepted(Number(6, 1e-6))
    ('<b>0.667</b> (accept 0.6567 to 0.6766)', '<b>6</b>')
    """
    low, high = (digits(bound, 4) for bound in right.bounds())
    value = f"<b>{digits(right.value)}</b>"
    if low == high:
        return value
    return tr("{value} (accept {low} to {high})", value=value, low=low, high=high)
