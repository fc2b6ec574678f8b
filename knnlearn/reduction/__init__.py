"""Attribute reduction: extracting new attributes by PCA, and selecting old ones by a score."""

from knnlearn.reduction._binning import cut_points
from knnlearn.reduction._chi_square import chi_square
from knnlearn.reduction._counts import contingency
from knnlearn.reduction._information import entropy, gain_ratio, information_gain, split_information
from knnlearn.reduction._pca import PCA
from knnlearn.reduction._selection import SelectAttributes, rank_attributes

__all__ = [
    "PCA",
    "SelectAttributes",
    "chi_square",
    "contingency",
    "cut_points",
    "entropy",
    "gain_ratio",
    "information_gain",
    "rank_attributes",
    "split_information",
]
