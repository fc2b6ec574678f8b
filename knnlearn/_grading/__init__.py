"""`knnlearn assign` and `knnlearn grade`, over nbgrader's preprocessors and marking rule."""

from knnlearn._grading._commands import assign, grade

__all__ = ["assign", "grade"]
