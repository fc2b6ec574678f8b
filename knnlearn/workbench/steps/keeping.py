"""Step 6: the report, the notebook and the code."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from knnlearn._language import sentences, tr
from knnlearn.kit._controls import switch
from knnlearn.workbench import code, html
from knnlearn.workbench.saving import keep_uploads, write_results
from knnlearn.workbench.source import Source
from knnlearn.workbench.steps.parts import Events, Note, panel, show, step
from knnlearn.workbench.work import Work


class KeepStep:
    """Writes nothing until its button is pressed."""

    def __init__(self, events: Events) -> None:
        self._work: Work | None = None
        self._copies: dict[Source, Source] = {}  # of the upload that was last kept
        self.copy = switch(tr("and keep a copy of each uploaded file, which the code needs"), True)
        self.write = events.button(
            tr("Write a report and a notebook"), self._write, layout={"width": "auto"}
        )
        self.note, self.code = Note(), Note()
        self.widget = step(
            tr("6. Keep the result"), panel(self.write, self.copy), self.note, self.code
        )

    def offer(self, work: Work | None) -> None:
        self._work = work
        self.note.write("")
        if work:
            self._show_code(work)
            show(self.copy, bool(work.uploads))

    def _show_code(self, work: Work) -> None:
        source = self._copies.get(work.reading.source, work.reading.source)
        work = replace(work, reading=replace(work.reading, source=source))
        about = tr("This code gives the same result without the lab.")
        if source.uploaded:
            about = sentences(
                about, tr("It needs the file on disk: the button above can keep a copy.")
            )
        self.script = code.script(work)
        self.code.write(html.paragraph(about) + html.code(self.script))

    def _write(self) -> None:
        if not self._work:
            return
        here = Path.cwd()
        with self.note.errors(tr("Could not write in {folder}.", folder=here)):
            work = keep_uploads(self._work) if self.copy.value else self._work
            self._copies = {self._work.reading.source: work.reading.source}
            page, notebook = write_results(work)
            done = tr("Wrote {files} in {folder}.", files=_both([page, notebook]), folder=here)
            if work.uploads:
                files = _both(work.uploads)
                done = sentences(
                    done, tr("Put {files} there before you run the notebook.", files=files)
                )
            elif self._work.uploads:
                files = _both([source.name for source in work.sources])
                done = sentences(done, tr("The notebook reads {files}.", files=files))
            self.note.say(done)
            self._show_code(work)


def _both(files: Sequence[object]) -> str:
    """The names of one file or two."""
    return tr("{a} and {b}", a=files[0], b=files[1]) if files[1:] else str(files[0])
