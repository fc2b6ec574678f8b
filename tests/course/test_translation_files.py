"""No translation falls behind its English, and one that does is named."""

import shutil

import nbformat
import pytest

from knnlearn import _language
from knnlearn._language import ENGLISH, MARKER, known, of_folder, using
from tools.notebooks import FOLDER
from tools.translate import catalogues, documents
from tools.translate.files import files

FILES = [file for language in known() if language != ENGLISH for file in files(language)]


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_it_follows_the_english(file):
    assert list(file.problems()) == [], "Run: python3 run.py translate"


@pytest.fixture
def package(tmp_path):
    """Gives the Chinese catalogue of a package with this line of code."""

    def with_code(line):
        (tmp_path / "__init__.py").write_text(f"def report(n):\n    return {line}\n")
        catalogues.english.cache_clear()
        return tmp_path / "zh.po"

    return with_code


def translate(path, english, translation):
    catalogues.update(path)
    catalogue = catalogues.read(path)
    catalogue[english].string = translation
    catalogues.write(path, catalogue)


def test_a_missing_changed_or_broken_string_is_named(package):
    path = package('tr("There are {n} rows.", n=n)')
    assert list(catalogues.problems(path)) == ["no translation of 'There are {n} rows.'"]
    translate(path, "There are {n} rows.", "共有 {m} 行。")
    assert "other fields than 'There are {n} rows.'" in next(catalogues.problems(path))
    translate(path, "There are {n} rows.", "共有 {n} 行。")
    assert list(catalogues.problems(path)) == []
    package('tr("There are {n} more rows.", n=n)')
    assert "'There are {n} more rows.'" in next(catalogues.problems(path))
    catalogues.update(path)  # which must not pass the old words off as a translation
    assert "changed to 'There are {n} more rows.'" in next(catalogues.problems(path))


def test_words_that_would_hide_from_babel_are_named(package):
    problems = catalogues.problems(package("""f"<p>{tr('Name')}</p>" """))
    assert "__init__.py, line 2: Babel does not look inside an f-string" in problems


@pytest.mark.parametrize(
    ("edited", "kind", "addition", "problem"),
    [
        ("english", "markdown", " And more.", "the English has changed"),
        ("chinese", "code", "\nk = 7", "the code differs in more than its words"),
    ],
)
def test_a_cell_that_drifts_is_named(edited, kind, addition, problem, tmp_path):
    sources = {"chinese": FOLDER / "zh/03_scaling.ipynb", "english": FOLDER / "03_scaling.ipynb"}
    copies = {name: shutil.copy(path, tmp_path / name) for name, path in sources.items()}
    notebook = nbformat.read(copies[edited], 4)
    cell = next(cell for cell in notebook.cells if cell.cell_type == kind)
    cell.source += addition
    nbformat.write(notebook, copies[edited])
    (found,) = documents.notebook_problems(*copies.values())
    assert cell.id in found and found.endswith(problem)


def test_a_notebook_that_was_only_copied_is_not_taken_for_a_translation(tmp_path):
    pair = tmp_path / "03.ipynb", FOLDER / "03_scaling.ipynb"
    documents.update_notebook(*pair, done=True)
    assert "no translation of '# 03 · Scaling'" in "\n".join(documents.notebook_problems(*pair))


def test_a_third_language_is_found_by_its_files(package, tmp_path, monkeypatch):
    monkeypatch.setattr(_language, "_HERE", tmp_path)
    translate(package('tr("rows")').with_name("de.po"), "rows", "Zeilen")
    (tmp_path / MARKER).write_text("de\n")
    with using(of_folder(tmp_path / "lessons")):
        assert _language.translations(tmp_path).gettext("rows") == "Zeilen"
