"""The supervised ceiling: a decision tree, given the labels that the product never has."""

import numpy as np
from sklearn.model_selection import KFold
from sklearn.tree import DecisionTreeClassifier

from multiresident_engine.separation.features import GENERAL
from multiresident_engine.space.whereabouts import Array, Indices

FOLDS = 10
SMALLEST_LEAF = 2  # tracks, as in the paper's C4.5


def decision_tree(points: Array, owners: Indices, residents: int) -> tuple[Array, dict[str, float]]:
    """Return each point's memberships when held out, and the kinds of feature, best first.

    A kind's merit is its share of the information gained, averaged over the folds. The folds are
    stretches of time, since the tracks of one evening would give each other away.
    """
    memberships = np.zeros((len(points), residents))
    gains = np.zeros(points.shape[1])
    for seen, held_out in KFold(FOLDS).split(points):
        tree = DecisionTreeClassifier(
            criterion="entropy", min_samples_leaf=SMALLEST_LEAF, random_state=0
        ).fit(points[seen], owners[seen])
        memberships[np.ix_(held_out, tree.classes_)] = tree.predict_proba(points[held_out])
        gains += tree.feature_importances_ / FOLDS
    kinds = [name.partition("_")[0] for name in GENERAL]
    kinds += ["sensors"] * (len(gains) - len(kinds))
    merits = {kind: float(gains[np.array(kinds) == kind].sum()) for kind in kinds}
    return memberships, dict(sorted(merits.items(), key=lambda item: -item[1]))
