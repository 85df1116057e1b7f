"""The names of a model file's inputs and outputs, and how they map to the engine's."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ..home import Activity, Kind
from ..space.whereabouts import Array
from . import version_1
from .features import FEATURE_NAMES

INPUTS_KEY, OUTPUTS_KEY = "input_names", "output_names"
"""The keys in ONNX metadata. Each value is a list with commas between."""


class Signature(NamedTuple):
    """The features that a model takes and the activities that it gives, in its weights' order."""

    inputs: tuple[str, ...]
    outputs: tuple[str, ...]

    def metadata(self) -> dict[str, str]:
        """Return what `read_signature` reads."""
        return {INPUTS_KEY: ",".join(self.inputs), OUTPUTS_KEY: ",".join(self.outputs)}


SIGNATURE = Signature(FEATURE_NAMES, tuple(activity.value for activity in Activity))
"""The engine's own: all that a model may name."""


def read_signature(metadata: Mapping[str, str]) -> Signature | None:
    """Return a file's signature, or None unless it names each input and output once."""
    inputs, outputs = metadata.get(INPUTS_KEY), metadata.get(OUTPUTS_KEY)
    if inputs is None and outputs is None and metadata.get(version_1.KEY) == "1":
        return Signature(version_1.INPUTS, version_1.OUTPUTS)
    if not inputs or not outputs:
        return None
    signature = Signature(tuple(inputs.split(",")), tuple(outputs.split(",")))
    return signature if all(len({*names} - {""}) == len(names) for names in signature) else None


def align(weights: Mapping[str, Array], signature: Signature) -> dict[str, Array]:
    """Lay out a file's weights in the order of `SIGNATURE`, so that a step need not look at names.

    A feature that the file does not name has no weight, and an activity has no probability.
    """
    columns = dict(zip(signature.inputs, weights["W"][0].T, strict=True))
    # The kinds are one-hot, and no model has learned what to make of an area that has none.
    if (other := columns.get(f"kind.{Kind.OTHER}")) is not None:
        columns = {f"kind.{kind}": other for kind in Kind} | columns
    unused = np.zeros(weights["W"].shape[1])
    inputs = np.column_stack([columns.get(name, unused) for name in SIGNATURE.inputs])

    positions = [SIGNATURE.outputs.index(name) for name in signature.outputs]
    outputs = np.zeros((len(weights["V"]), len(SIGNATURE.outputs)))
    bias = np.full(len(SIGNATURE.outputs), -np.inf)
    outputs[:, positions], bias[positions] = weights["V"], weights["C"]
    return {**weights, "W": inputs[None], "V": outputs, "C": bias}
