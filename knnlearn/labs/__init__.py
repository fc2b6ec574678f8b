"""The lessons' labs. Call one as the last line of a cell to get its controls."""

from knnlearn.labs._batch import skewed_batch
from knnlearn.labs._bias_variance import bias_variance
from knnlearn.labs._blanks import blanks
from knnlearn.labs._chi_square import edit_counts
from knnlearn.labs._choosing_k import choose_k
from knnlearn.labs._contest import contest
from knnlearn.labs._distances import minkowski
from knnlearn.labs._drowning import drowning
from knnlearn.labs._entropy import slide_cut
from knnlearn.labs._help_desk import help_desk
from knnlearn.labs._lazy_and_eager import lazy_and_eager
from knnlearn.labs._local_line import local_line
from knnlearn.labs._own_data import own_data
from knnlearn.labs._rankings import deal_tags
from knnlearn.labs._rebuild_digit import rebuild_digit
from knnlearn.labs._scales import weigh_in
from knnlearn.labs._scaling import units
from knnlearn.labs._turn_axis import turn_axis
from knnlearn.labs._vote import vote

__all__ = [
    "bias_variance",
    "blanks",
    "choose_k",
    "contest",
    "deal_tags",
    "drowning",
    "edit_counts",
    "help_desk",
    "lazy_and_eager",
    "local_line",
    "minkowski",
    "own_data",
    "rebuild_digit",
    "skewed_batch",
    "slide_cut",
    "turn_axis",
    "units",
    "vote",
    "weigh_in",
]
