"""What a network is trained to minimise: the paper's loss, and ours."""

from dataclasses import dataclass, field
from typing import Protocol

import jax
import jax.numpy as jnp
from optax import softmax_cross_entropy_with_integer_labels as cross_entropy

from .model import RESIDENTS, Integers

FLOOR = 0.1
"""The weight of plain cross-entropy beside a tolerant one, which alone gives up on rare labels."""


class Objective(Protocol):
    """An output layer and its loss."""

    @property
    def shape(self) -> tuple[int, int]:
        """The heads and the columns of the layer in training."""

    def fold(self, layer: jax.Array) -> jax.Array:
        """Return the weights [..., heads, classes] that predict, from those that are trained."""

    def loss(
        self, outputs: jax.Array, layer: jax.Array, bias: jax.Array, targets: Integers
    ) -> jax.Array:
        """Return the mean loss of recurrent outputs [..., units] with targets [..., targets]."""


@jax.tree_util.register_static
@dataclass(frozen=True)
class CrossEntropy:
    """A softmax for each head."""

    shape: tuple[int, int]

    def fold(self, layer: jax.Array) -> jax.Array:
        """Predict with the layer as it is."""
        return layer

    def loss(
        self, outputs: jax.Array, layer: jax.Array, bias: jax.Array, targets: Integers
    ) -> jax.Array:
        """Return the mean over steps and heads."""
        return jnp.mean(cross_entropy(jnp.tensordot(outputs, layer, 1) + bias, targets))


@jax.tree_util.register_dataclass
@dataclass(frozen=True, kw_only=True)
class PairLoss:
    """One softmax over pairs. Its targets are the step's pair and the next event's symbol.

    The layer has a column for each pair, for each activity of each resident, and for each symbol.
    """

    pairs: Integers
    """[pairs, residents]"""
    activities: int = field(metadata={"static": True})
    symbols: int = field(metadata={"static": True})
    sharing: float = field(metadata={"static": True})
    tolerance: float = field(metadata={"static": True})
    forecasting: float = field(metadata={"static": True})

    @property
    def shape(self) -> tuple[int, int]:
        """One head with all the columns."""
        return 1, len(self.pairs) + RESIDENTS * self.activities + self.symbols

    def fold(self, layer: jax.Array) -> jax.Array:
        """Add to each pair's column those of its two activities."""
        columns = len(self.pairs) + self.activities * jnp.arange(RESIDENTS) + self.pairs
        return layer[..., : len(self.pairs)] + self.sharing * layer[..., columns].sum(axis=-1)

    def loss(
        self, outputs: jax.Array, layer: jax.Array, bias: jax.Array, targets: Integers
    ) -> jax.Array:
        """Return the pair's loss, and the forecast's."""
        scores = outputs @ self.fold(layer)[:, 0] + self.fold(bias)[0]
        loss = cross_entropy(scores, targets[..., 0])
        if self.tolerance:
            loss = FLOOR * loss - jnp.expm1(-self.tolerance * loss) / self.tolerance
        if self.forecasting:
            scores = outputs @ layer[:, 0, -self.symbols :] + bias[0, -self.symbols :]
            loss += self.forecasting * cross_entropy(scores, targets[..., 1])
        return jnp.mean(loss)
