"""Text as HTML. Every string is escaped here, so a name or a cell can never be markup."""

import base64
from collections.abc import Iterable
from html import escape

from knnlearn._language import current
from knnlearn.kit._picture import Picture

_STYLE = """
body { max-width: 840px; margin: 2em auto; padding: 0 1em; font: 15px/1.5 system-ui, sans-serif;
  overflow-wrap: break-word }
img { max-width: 100% }
div { overflow-x: auto }
pre { white-space: pre-wrap; font-size: 13px }
table { border-collapse: collapse }
th, td { padding: 2px 14px 2px 4px; border-bottom: 1px solid #ddd; text-align: left }
.knnlearn-neighbors tr:nth-child(2) { font-weight: bold }
.knnlearn-code { padding: 8px; background: #f2f2f2 }
"""


def page(title: str, parts: list[str]) -> str:
    """A whole document. The parts are HTML already."""
    head = f'<meta charset="utf-8"><title>{escape(title)}</title><style>{_STYLE}</style>'
    body = "\n".join([heading(title, 1), *parts])
    whole = f"<head>{head}</head><body>{body}</body>"
    return f'<!doctype html>\n<html lang="{current()}">{whole}</html>\n'


def image(picture: Picture) -> str:
    png = base64.b64encode(picture.png).decode()
    return f'<img src="data:image/png;base64,{png}" alt="{escape(picture.alt)}">'


def lines(text: str) -> str:
    return f'<pre class="knnlearn-lines">{escape(text)}</pre>'


def heading(text: str, level: int = 4) -> str:
    return f"<h{level}>{escape(text)}</h{level}>"


def paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>" if text else ""


def problem(text: str) -> str:
    return f'<p class="knnlearn-problem" role="alert">{escape(text)}</p>'


def bullets(texts: Iterable[str]) -> str:
    items = "".join(f"<li>{escape(text)}</li>" for text in texts)
    return f'<ul tabindex="0">{items}</ul>' if items else ""


def table(rows: list[list[str]], kind: str = "") -> str:
    """The first row holds the headings."""
    cells = (
        "".join(f"<{tag}>{escape(text)}</{tag}>" for text in row)
        for tag, row in zip(["th"] + ["td"] * (len(rows) - 1), rows, strict=True)
    )
    body = "".join(f"<tr>{line}</tr>" for line in cells)
    return f'<div class="knnlearn-table {kind}" tabindex="0"><table>{body}</table></div>'


def code(text: str) -> str:
    return f'<pre class="knnlearn-code" tabindex="0">{escape(text)}</pre>'
