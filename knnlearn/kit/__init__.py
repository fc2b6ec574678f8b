"""What any lesson is made of. With it, one notebook cell can hold a lab or an exercise."""

from knnlearn.kit._controls import button, choice, slider, steps, switch
from knnlearn.kit._drill import Drill
from knnlearn.kit._exercise import Exercise, Question
from knnlearn.kit._fonts import check_language as _check_language
from knnlearn.kit._lab import Lab

__all__ = ["Drill", "Exercise", "Lab", "Question", "button", "choice", "slider", "steps", "switch"]

_check_language()
