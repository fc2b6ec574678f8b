"""Checks, hints, solutions and quizzes. Each lesson's are in its own file, `_lesson_NN.py`."""

from knnlearn.exercises._feedback import check, hint, quiz, solution

__all__ = ["check", "hint", "quiz", "solution"]
