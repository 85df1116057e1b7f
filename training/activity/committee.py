"""Several GRUs as one, whose answers depend less on the luck of a seed."""

from collections.abc import Sequence

import numpy as np
from scipy.linalg import block_diag

from .cells import GRU
from .network import Weights


def merged(members: Sequence[Weights]) -> Weights:
    """Return one GRU that runs the members side by side, and gives the mean of their logits."""

    def by_gate(name: str, gates: int = GRU.gates) -> list[tuple[np.ndarray, ...]]:
        return list(zip(*(np.split(member[name][0], gates) for member in members), strict=True))

    return {
        "W": np.concatenate([np.concatenate(own) for own in by_gate("W")])[None],
        "R": np.concatenate([block_diag(*own) for own in by_gate("R")])[None],
        "B": np.concatenate([np.concatenate(own) for own in by_gate("B", 2 * GRU.gates)])[None],
        "V": np.concatenate([member["V"] for member in members]) / len(members),
        "C": np.mean([member["C"] for member in members], axis=0),
    }
