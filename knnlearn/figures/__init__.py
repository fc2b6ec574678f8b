"""The lessons' pictures. Each function returns one that a notebook shows as a cell's last line."""

from knnlearn.figures._bias_variance import temperature_fits
from knnlearn.figures._blanks import coded_categories
from knnlearn.figures._chi_square import chi_square_tails
from knnlearn.figures._choosing_k import bayes_boundary, error_curves, folds
from knnlearn.figures._contest import leak_curves
from knnlearn.figures._distances import city_paths, unit_balls
from knnlearn.figures._drowning import concentration
from knnlearn.figures._entropy import entropy_blocks, entropy_curve
from knnlearn.figures._groups import class_groups
from knnlearn.figures._lazy_and_eager import dividing_line
from knnlearn.figures._local_line import growth
from knnlearn.figures._pca import component_axes, covariance_rectangles, matrix_arrows
from knnlearn.figures._plane import scatter
from knnlearn.figures._rankings import rankings
from knnlearn.figures._scaling import column_shapes
from knnlearn.figures._source import source
from knnlearn.figures._vote import distance_triangle

__all__ = [
    "bayes_boundary",
    "chi_square_tails",
    "city_paths",
    "class_groups",
    "coded_categories",
    "column_shapes",
    "component_axes",
    "concentration",
    "covariance_rectangles",
    "distance_triangle",
    "dividing_line",
    "entropy_blocks",
    "entropy_curve",
    "error_curves",
    "folds",
    "growth",
    "leak_curves",
    "matrix_arrows",
    "rankings",
    "scatter",
    "source",
    "temperature_fits",
    "unit_balls",
]
