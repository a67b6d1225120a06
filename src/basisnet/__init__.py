"""A neural network as a learned change of features with a linear model on top."""

# To read the core: activations and losses have each function beside its derivative; derivatives has
# the forward pass and backpropagation; then objective, solvers, training, last_layer, estimators.

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

# Each loads when it is first used. scikit-learn is slow to import and absent in a browser, and most
# steps of a render do not even need NumPy.
_HOMES = {
    "FeatureModel": "feature_model",
    "FourierSeries": "fourier",
    "Network": "network",
    "NetworkClassifier": "estimators",
    "NetworkRegressor": "estimators",
    "Region": "regions",
    "decision_boundary": "regions",
    "fourier_series": "fourier",
    "linear_regions": "regions",
    "plot": "figures.quick",
    "refit_last_layer": "last_layer",
    "take_apart": "adapters",
}

if TYPE_CHECKING:
    from basisnet import estimators as estimators
    from basisnet import training as training
    from basisnet import tuning as tuning
    from basisnet.adapters import take_apart as take_apart
    from basisnet.estimators import NetworkClassifier as NetworkClassifier
    from basisnet.estimators import NetworkRegressor as NetworkRegressor
    from basisnet.feature_model import FeatureModel as FeatureModel
    from basisnet.figures.quick import plot as plot
    from basisnet.fourier import FourierSeries as FourierSeries
    from basisnet.fourier import fourier_series as fourier_series
    from basisnet.last_layer import refit_last_layer as refit_last_layer
    from basisnet.network import Network as Network
    from basisnet.regions import Region as Region
    from basisnet.regions import decision_boundary as decision_boundary
    from basisnet.regions import linear_regions as linear_regions
else:
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> object:
        if name in _HOMES:
            return getattr(import_module(f"basisnet.{_HOMES[name]}"), name)
        if name.isidentifier() and not name.startswith("__") and find_spec(f"basisnet.{name}"):
            return import_module(f"basisnet.{name}")
        raise AttributeError(f"module 'basisnet' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES, "estimators", "training", "tuning"})
