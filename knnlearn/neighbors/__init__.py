"""Scaling, distance, the search for neighbours, and the lazy learners built on them."""

from knnlearn.neighbors._cases import CaseBase
from knnlearn.neighbors._choosing_k import sweep_k
from knnlearn.neighbors._distance import distances
from knnlearn.neighbors._estimators import KNNClassifier, KNNRegressor
from knnlearn.neighbors._local_regression import LocallyWeightedRegressor
from knnlearn.neighbors._scaling import Scaler

__all__ = [
    "CaseBase",
    "KNNClassifier",
    "KNNRegressor",
    "LocallyWeightedRegressor",
    "Scaler",
    "distances",
    "sweep_k",
]
