"""Our GRU: several small ones, trained apart and then joined into one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import jax.numpy as jnp
import numpy as np
from jax.scipy.linalg import block_diag

from .model import Integers, Steps
from .network import Network, Weights
from .objectives import Objective, PairLoss


@dataclass
class Committee(Network):
    """A network whose scores are the mean of its members'. Each makes its own slips of memory."""

    members: int = 1
    sharing: float = 0.0
    """The weight in a pair's score of one for each activity, which rare pairs learn from others."""
    tolerance: float = 0.0
    """The exponent of the generalised cross-entropy, which caps what a disputable label costs."""
    forecasting: float = 0.0
    """The weight of a second task in training, to guess the next event."""

    def fit(self, training: Sequence[Steps], validation: Sequence[Steps]) -> None:
        """Train each member from a seed of its own."""
        members = [replace(self, seed=self.seed * self.members + n) for n in range(self.members)]
        for member in members:
            Network.fit(member, training, validation)
        self.pairs = members[0].pairs
        self.weights = join([member.weights for member in members], self.cell.gates)

    def _objective(
        self, training: Sequence[Steps], paths: Sequence[Integers]
    ) -> tuple[Objective, list[Integers]]:
        upcoming = [
            np.zeros(len(s.labels), int) if s.symbols is None else np.roll(s.symbols, -1)
            for s in training
        ]
        loss = PairLoss(
            pairs=self.pairs,
            activities=int(self.pairs.max()) + 1,
            symbols=int(np.concatenate(upcoming).max()) + 1,
            sharing=self.sharing,
            tolerance=self.tolerance,
            forecasting=self.forecasting,
        )
        return loss, [np.column_stack(both) for both in zip(paths, upcoming, strict=True)]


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
