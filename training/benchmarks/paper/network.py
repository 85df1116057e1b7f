"""The recurrent networks: Equation 5 of the paper, with combined labels or separate heads."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from ...activity.cells import Cell
from .model import RESIDENTS, Floats, Integers, Steps, combine
from .objectives import CrossEntropy, Objective

LANES = 16
"""Sequences that are stepped through side by side."""
WINDOW = 32
"""Steps that a gradient reaches back. The state itself is carried through the whole sequence."""
ROUND = 50
"""Updates between looks at the validation data: one to three passes over the training data."""
MAX_ROUNDS = 40
PATIENCE = 6
"""Rounds without a better validation accuracy after which training stops."""
MAX_GRADIENT = 1.0
"""The norm to which a gradient is clipped, without which the tanh network diverges."""


class Weights(NamedTuple):
    """All that a network learns."""

    inputs: jax.Array
    """[features, gates * units]"""
    recurrent: jax.Array
    """[units, gates * units]"""
    bias: jax.Array
    outputs: jax.Array
    """[units, heads, classes]"""
    output_bias: jax.Array


class Window(NamedTuple):
    """A stretch [steps, lanes, ...] of the training data."""

    inputs: Floats
    targets: Integers
    first: np.ndarray
    """Whether a sequence begins at this step."""


@dataclass
class Network:
    """One recurrent layer, trained by Adam. The paper's networks leave the defaults as they are."""

    cell: Cell
    separate: bool
    """Whether each resident has a softmax, instead of there being one over the pairs."""
    seed: int
    units: int
    rate: float
    rounds: int | None = None
    """How many rounds to train for, instead of stopping early."""
    input_dropout: float | None = None
    """The share of the layer's inputs that training hides at each step."""
    output_dropout: float | None = None
    amnesia: float = 0.0
    """The chance at each step of training that the state is wiped, lest it learn days by heart."""
    decay: float = 0.0
    """AdamW's weight decay."""
    averaging: float = 0.0
    """How much of the running mean of the weights, which is what predicts, survives a round."""

    def fit(self, training: Sequence[Steps], validation: Sequence[Steps]) -> None:
        """Train, and keep the weights that most often get both residents right in validation."""
        random = np.random.default_rng(self.seed)
        self.pairs, paths = combine(training)
        objective, targets = self._objective(training, paths)
        weights = mean = self._initial(random, training[0].inputs.shape[1], *objective.shape)
        moments = _optimiser(self.rate, self.decay).init(weights)
        carried = weights, moments, jnp.zeros((self.cell.memories, LANES, self.units))
        rounds = _rounds(random, [s.inputs for s in training], targets)
        dropouts = self.input_dropout, self.output_dropout
        best, waited = -1.0, 0
        for windows in islice(rounds, self.rounds or MAX_ROUNDS):
            key = jax.random.key(random.integers(2**31), impl="rbg")
            if self.amnesia:
                windows.first[random.random(windows.first.shape) < self.amnesia] = True
            carried = _train(
                self.cell, objective, self.rate, self.decay, dropouts, carried, windows, key
            )
            mean = optax.incremental_update(carried[0], mean, 1 - self.averaging)
            folded = mean._replace(
                outputs=objective.fold(mean.outputs), output_bias=objective.fold(mean.output_bias)
            )
            if self.rounds:
                self.weights = folded
                continue
            right = [(self._predict(folded, s.inputs) == s.labels).all(axis=1) for s in validation]
            if (accuracy := float(np.concatenate(right).mean())) > best:
                best, waited, self.weights = accuracy, 0, folded
            elif (waited := waited + 1) == PATIENCE:
                break

    def predict(self, inputs: Floats) -> Integers:
        """Return each step's most probable labels, given the inputs up to it."""
        return self._predict(self.weights, inputs)

    def _objective(
        self, training: Sequence[Steps], paths: Sequence[Integers]
    ) -> tuple[Objective, list[Integers]]:
        """Return the loss, and its targets for each sequence. `paths` are rows of `pairs`."""
        if self.separate:
            shape = RESIDENTS, int(self.pairs.max()) + 1
            return CrossEntropy(shape), [sequence.labels for sequence in training]
        return CrossEntropy((1, len(self.pairs))), [path[:, None] for path in paths]

    def _predict(self, weights: Weights, inputs: Floats) -> Integers:
        classes: Integers = np.asarray(logits(self.cell, weights, inputs)).argmax(axis=-1)
        return classes if self.separate else self.pairs[classes[:, 0]]

    def _initial(
        self, random: np.random.Generator, features: int, heads: int, classes: int
    ) -> Weights:
        def uniform(*shape: int) -> jax.Array:
            return jnp.asarray(random.uniform(-1, 1, shape).astype("f4") / self.units**0.5)

        width = self.cell.gates * self.units
        bias = np.zeros(width, "f4")
        if self.cell.gates > 1:
            bias[: self.units] = 1  # The first gate keeps the state: begin by remembering.
        return Weights(
            uniform(features, width),
            uniform(self.units, width),
            jnp.asarray(bias),
            uniform(self.units, heads, classes),
            uniform(heads, classes),
        )


@partial(jax.jit, static_argnums=0)
def logits(cell: Cell, weights: Weights, inputs: Floats) -> jax.Array:
    """Return the scores [steps, heads, classes] of one sequence [steps, features]."""
    state = jnp.zeros((cell.memories, 1, len(weights.recurrent)))
    _, outputs = _run(cell, weights, state, inputs[:, None], np.zeros((len(inputs), 1), bool))
    return jnp.tensordot(outputs[:, 0], weights.outputs, 1) + weights.output_bias


def _run(
    cell: Cell, weights: Weights, state: jax.Array, inputs: Floats | jax.Array, first: np.ndarray
) -> tuple[jax.Array, jax.Array]:
    """Return the last state, and the layer's outputs [steps, lanes, units]."""

    def step(state: jax.Array, now: tuple[jax.Array, jax.Array]) -> tuple[jax.Array, jax.Array]:
        driven, begins = now
        state = jnp.where(begins[:, None], 0, state)
        state = cell.step(state, driven, state[0] @ weights.recurrent)
        return state, state[0]

    driven = jnp.matmul(inputs, weights.inputs) + weights.bias
    return jax.lax.scan(step, state, (driven, jnp.asarray(first)))


def _optimiser(rate: float, decay: float) -> optax.GradientTransformation:
    return optax.chain(
        optax.clip_by_global_norm(MAX_GRADIENT), optax.adamw(rate, weight_decay=decay)
    )


type _Carried = tuple[Weights, optax.OptState, jax.Array]


# The rates are not static, so that a grid of them is compiled once.
@partial(jax.jit, static_argnums=0)
def _train(
    cell: Cell,
    objective: Objective,
    rate: float,
    decay: float,
    dropouts: tuple[float | None, float | None],
    carried: _Carried,
    windows: Window,
    key: jax.Array,
) -> _Carried:
    """Make one update for each window."""

    def hide(values: Floats | jax.Array, dropout: float | None, key: jax.Array) -> jax.Array:
        if dropout is None:
            return jnp.asarray(values)
        return jax.random.bernoulli(key, 1 - dropout, values.shape) * values / (1 - dropout)

    def loss(
        weights: Weights, state: jax.Array, window: Window, keys: jax.Array
    ) -> tuple[jax.Array, jax.Array]:
        inputs = hide(window.inputs, dropouts[0], keys[0])
        state, outputs = _run(cell, weights, state, inputs, window.first)
        outputs = hide(outputs, dropouts[1], keys[1])
        return objective.loss(outputs, weights.outputs, weights.output_bias, window.targets), state

    def update(carried: _Carried, now: tuple[Window, jax.Array]) -> tuple[_Carried, None]:
        weights, moments, state = carried
        gradient, state = jax.grad(loss, has_aux=True)(weights, state, *now)
        change, moments = _optimiser(rate, decay).update(gradient, moments, weights)
        return (optax.apply_updates(weights, change), moments, state), None

    return jax.lax.scan(update, carried, (windows, jax.random.split(key, (ROUND, 2))))[0]


def _rounds(
    random: np.random.Generator, inputs: Sequence[Floats], targets: Sequence[Integers]
) -> Iterator[Window]:
    """Yield windows [ROUND, WINDOW, LANES, ...], each lane going on through shuffled sequences."""
    first = np.concatenate([np.arange(len(sequence)) == 0 for sequence in inputs])
    spans = np.split(np.arange(len(first)), np.flatnonzero(first)[1:])
    columns = np.concatenate(inputs), np.concatenate(targets), first

    def lane() -> Iterator[int]:
        while True:
            for sequence in random.permutation(len(spans)):
                yield from spans[sequence].tolist()

    # Lanes in step would all be at the same hour of their days.
    lanes = [islice(lane(), int(random.integers(len(first))), None) for _ in range(LANES)]
    while True:
        rows = np.array([list(islice(lane, ROUND * WINDOW)) for lane in lanes])
        yield Window(*(column[rows.T.reshape(ROUND, WINDOW, LANES)] for column in columns))
