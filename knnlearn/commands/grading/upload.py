"""What goes back to Canvas or Moodle: the filled sheet and the zip of feedback."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from knnlearn.commands.grading.feedback import feedback_page
from knnlearn.commands.grading.results import Work
from knnlearn.commands.grading.roster import Roster
from knnlearn.commands.grading.sheet import Person, letters
from knnlearn.commands.grading.submissions import Submission
from knnlearn.commands.grading.table import printable
from knnlearn.commands.handins import CANVAS, MOODLE


def write_upload(folder: Path, roster: Roster, works: list[Work]) -> None:
    """Feedback goes only with a mark that is filled in, so that the two cannot disagree."""
    marks, pages = {}, {}
    for work in works:
        counted = work.counted(roster.assignment)
        for person in roster.people.get(work.student, []):
            left = printable(f"Left as it was in the sheet: {work.student}")
            if not counted:
                print(f"{left}, who has no mark for {roster.assignment.name}.")
            elif not counted[1].is_whole:
                print(f"{left}, who has answers to be marked by hand. See --mark.")
            elif not roster.is_open(person):
                print(f"{left}, who has {printable(roster.cell(person))} there.")
            else:
                result, marked = counted
                marks[person] = marked.total * roster.scale
                if name := _page_name(roster.sheet.system, person, result.submission):
                    version = roster.assignment.in_language(result.submission.language)
                    pages[name] = feedback_page(work.student.name, version, marked)
    folder.mkdir()
    sheet = folder / f"{roster.sheet.path.stem}.csv"
    sheet.write_bytes(roster.sheet.filled(roster.column, marks))
    with ZipFile(folder / "feedback.zip", "x", ZIP_DEFLATED) as archive:
        for name, page in pages.items():
            archive.writestr(name, page.encode(errors="replace"))
    print(
        f"Filled in {len(marks)} of {len(roster.sheet.people)} rows under "
        f"{roster.sheet.rows[0][roster.column]!r}. Upload {sheet} and {archive.filename} "
        f"to {roster.sheet.system}."
    )


def _page_name(system: str, person: Person, submission: Submission) -> str | None:
    if system == MOODLE:
        name = letters(person.name)[:40] or "student"
        return f"{name}_{person.id}_assignsubmission_file_feedback.html"
    # Canvas attaches a comment by the ids in the name of a file that it gave out.
    if submission.file and submission.student.system == CANVAS:
        return submission.file.with_suffix(".html").name
    return None
