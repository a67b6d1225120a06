"""Look inside a model of your own, with one call for each view.

Each takes `(model, X, y)`. The model is a `FeatureModel`, or anything that `take_apart` takes. `X`
and `y` are as they were for `fit`: in their own units, and with labels that may be text. A row is
named by its label in a data frame's index, and otherwise by its position.

Each also takes `classes`: the labels in the order of the head's outputs or, with one logit, the
label for a negative score and then that for a positive one. If they are text, `y` may hold their
numbers. You can leave it out if the model names its classes, as scikit-learn's do, or if `y` holds
the outputs' positions, 0 among them. A classifier's scores are read as logits.

Each also takes `task`, which is "classification" or "regression". It is needed where `y` could be
either: two values under one output, or several columns of 0s and 1s. Where neither the model nor
the call settles what an output means, a view raises a `ValueError` that says what to pass.

If `X` is a `DataLoader` that yields labels, it may shuffle, and `y` may be None.
"""

from basisnet.views.last_layer import LastLayerCheck, last_layer_check
from basisnet.views.reporting import Report, report
from basisnet.views.slices import basis_functions, regions
from basisnet.views.space import feature_space

__all__ = [
    "LastLayerCheck",
    "Report",
    "basis_functions",
    "feature_space",
    "last_layer_check",
    "regions",
    "report",
]
