"""Step 1, and again for a second file: from an upload or a path to a table."""

from dataclasses import replace

import ipywidgets as widgets

from knnlearn._language import mark, tr
from knnlearn.kit._controls import choice, switch
from knnlearn.reading.cells import MAX_BYTES, check_limit
from knnlearn.workbench import html, words
from knnlearn.workbench.source import UTF8, Reading, Source
from knnlearn.workbench.steps.parts import Action, Events, Note, named, offer, panel, show
from knnlearn.workbench.steps.widgets import Upload

ENCODINGS = {
    "UTF-8": UTF8,
    mark("gb18030 (Chinese, GBK)"): "gb18030",
    mark("cp1252 (Western European)"): "cp1252",
    mark("utf-16 (Unicode text)"): "utf-16",
    mark("big5 (traditional Chinese)"): "big5",
    mark("cp932 (Japanese)"): "cp932",
    mark("cp1251 (Cyrillic)"): "cp1251",
}
ANY_SHEET = {mark("(find the table)"): ""}


class ReadStep:
    """Calls `changed` whenever `reading` changes. It is None while there is no table."""

    def __init__(self, events: Events, changed: Action, example: Source | None = None) -> None:
        self.reading: Reading | None = None
        self._changed, self._example, self._source = changed, example, example
        self._name, self._usual_header = "", True
        self.upload = Upload(
            begun=lambda name, size: events.do(self._expect, name, size),
            arrived=lambda name, content: events.do(self._open, Source(name, content)),
        )
        self.path = widgets.Text(
            description=tr("or a path"), placeholder=tr("then press Enter"), continuous_update=False
        )
        self.again = events.button(tr("Read again"), self._read)
        self.encoding, self.sheet = (
            choice(tr("encoding"), named(ENCODINGS), UTF8),
            choice(tr("sheet"), named(ANY_SHEET), ""),
        )
        self.no_header, self.note = switch(tr("no header (header=False)"), False), Note()
        events.watch(self._open_path, self.path)
        events.watch(self._read, self.encoding, self.sheet, self.no_header)
        self.parts = [
            panel(self.upload, self.path, self.again),
            panel(self.encoding, self.sheet, self.no_header),
            self.note,
        ]

    def start(self, path: str) -> None:
        self.path.value = path
        self._open_path()

    def expect_like(self, source: Source) -> None:
        """Forget the file, and take the next one to be saved as `source` was."""
        self.encoding.value, self._usual_header = source.encoding, source.header
        self.no_header.value = not source.header
        self.start("")

    def _open_path(self) -> None:
        path = self.path.value.strip().strip('"')  # Windows copies a path with quotation marks
        self._open(Source(path) if path else self._example)

    def _expect(self, name: str, size: int) -> None:
        self.path.value, self._source = "", None
        self._forget(tr("Receiving {file}…", file=name))
        with self.note.errors(tr("Could not read {file}.", file=name)):
            check_limit(size / 1e6, MAX_BYTES / 1e6, "MB")

    def _open(self, source: Source | None) -> None:
        """The encoding stays, since it belongs to the learner's computer and not to one file."""
        name = source.name if source else ""
        if self._name and name != self._name:
            self.no_header.value = not self._usual_header
            offer(self.sheet, named(ANY_SHEET))
        self._source, self._name = source, name
        show(self.no_header, source is None or bool(name))  # the example has a header
        self._forget("")
        self._read()

    def _forget(self, why: str) -> None:
        self.reading = None
        self.note.say(why)
        self._changed()

    def _read(self) -> None:
        if not (source := self._source):
            return
        self._forget(tr("Reading {file}…", file=source.title))
        with self.note.errors(tr("Could not read {file}.", file=source.title)):
            sheets = {name: name for name in source.sheets()}
            offer(self.sheet, named(ANY_SHEET) | sheets, self.sheet.value)
            source = replace(source, encoding=self.encoding.value, sheet=self.sheet.value or None)
            reading = replace(source, header=not self.no_header.value).read()
            size = words.size(reading)
            self.note.write(html.paragraph(size) + html.bullets(reading.notes), size)
            self.reading = reading
            self._changed()
