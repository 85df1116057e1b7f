"""Our GRU: several small ones, trained apart and then joined into one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import jax.numpy as jnp
from jax.scipy.linalg import block_diag

from .model import Steps
from .network import Network, Weights


@dataclass
class Committee(Network):
    """A network whose scores are the mean of its members'. Each makes its own slips of memory."""

    members: int = 1

    def fit(self, training: Sequence[Steps], validation: Sequence[Steps]) -> None:
        """Train each member from a seed of its own."""
        members = [replace(self, seed=self.seed * self.members + n) for n in range(self.members)]
        for member in members:
            Network.fit(member, training, validation)
        self.pairs = members[0].pairs
        self.weights = join([member.weights for member in members], self.cell.gates)


def join(members: Sequence[Weights], gates: int) -> Weights:
    """Return one layer in which each member's units connect only to each other."""
    inputs, recurrent, biases, outputs, output_biases = zip(*members, strict=True)

    def by_gate(parts: Sequence[jnp.ndarray]) -> list[tuple[jnp.ndarray, ...]]:
        return list(zip(*(jnp.split(part, gates, axis=-1) for part in parts), strict=True))

    return Weights(
        jnp.hstack([part for gate in by_gate(inputs) for part in gate]),
        jnp.hstack([block_diag(*gate) for gate in by_gate(recurrent)]),
        jnp.hstack([part for gate in by_gate(biases) for part in gate]),
        jnp.concatenate(outputs) / len(members),
        jnp.stack(output_biases).mean(axis=0),
    )
