"""The GRU in JAX: fitting it, and writing a file that is proven to compute the same."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import jax
import jax.numpy as jnp
import numpy as np
import optax
from numpy.typing import NDArray

from multiresident_engine.activity.features import FEATURES, GROUPS
from multiresident_engine.activity.model import Model, load_model, shapes
from multiresident_engine.activity.possible import ACTIVITIES
from multiresident_engine.activity.signature import SIGNATURE
from multiresident_engine.home import Kind
from multiresident_engine.space.whereabouts import Array

from .cells import GRU
from .corpus import Batch, Corpus, Floats
from .export import run_onnx, to_onnx

type Weights = Mapping[str, Array]

HIDDEN = 32
"""Units in each GRU that is trained from nothing. Four real homes do not support more."""
BATCH = 64
"""Windows in a step."""
HABIT_RATE = 10
"""How much faster a household's own habits are learned than the weights, so that they go first."""
CHECKED_MINUTES = 20_000
"""Two weeks, over which any drift between the three would show."""
TOLERANCE = 1e-4
"""The most by which the trainer, onnxruntime and the device may differ in any probability."""


@dataclass(frozen=True)
class Schedule:
    """The length of training, and the optimizer's settings."""

    steps: int
    rate: float
    """The peak learning rate of AdamW."""
    decay: float
    """How hard the weights are pulled back to where they started."""


def untrained(rng: np.random.Generator) -> Weights:
    """Return small random weights."""
    return {
        name: rng.normal(0, 0.05, shape)
        for name, shape in shapes(FEATURES, HIDDEN, len(ACTIVITIES)).items()
    }


def warm_start(model: Model) -> Weights:
    """Return a model's weights, from which the activities that it does not name can be learned.

    Their logits start at the mean of the others': never the highest, and within a gradient's reach.
    """
    outputs, bias = model.weights["V"], model.weights["C"]
    named = np.isfinite(bias)
    return {
        **model.weights,
        "V": np.where(named, outputs, outputs[:, named].mean(1, keepdims=True)),
        "C": np.where(named, bias, bias[named].mean()),
    }


def fit(
    start: Weights,
    corpus: Corpus,
    schedule: Schedule,
    rng: np.random.Generator,
    augment: Callable[[Floats, np.random.Generator], None] | None = None,
) -> Weights:
    """Return the weights after training from `start`. `augment` may change a batch's features.

    Each numbered household has a bias on each activity in each kind of area, which is dropped at
    the end. So one that works on the sofa does not teach that everyone does.
    """
    rate = optax.warmup_cosine_decay_schedule(
        0, schedule.rate, schedule.steps // 20, schedule.steps
    )
    optimizer = optax.chain(
        optax.clip_by_global_norm(1), optax.adamw(rate, weight_decay=schedule.decay)
    )

    def loss(shift: dict[str, jax.Array], batch: Batch) -> jax.Array:
        logits = _logits({name: start[name] + shift[name] for name in start}, batch.features)
        households = jax.nn.one_hot(batch.households - 1, len(shift["habits"]))
        kinds = batch.features[..., GROUPS["kind"]]
        logits += HABIT_RATE * jnp.einsum("mwh,mwk,hka->mwa", households, kinds, shift["habits"])
        return -jnp.sum(jax.nn.log_softmax(logits) * batch.targets) / BATCH

    @jax.jit
    def step(
        shift: dict[str, jax.Array], state: optax.OptState, batch: Batch
    ) -> tuple[dict[str, jax.Array], optax.OptState]:
        updates, state = optimizer.update(jax.grad(loss)(shift, batch), state, shift)
        return optax.apply_updates(shift, updates), state

    shift = {name: jnp.zeros(weight.shape) for name, weight in start.items()}
    shift["habits"] = jnp.zeros((corpus.households.max(), len(Kind) + 1, len(ACTIVITIES)))
    state = optimizer.init(shift)
    batches = corpus.windows(BATCH, rng)
    for _ in range(schedule.steps):
        batch = next(batches)
        if augment:
            augment(batch.features, rng)
        shift, state = step(shift, state, batch)
    return {name: start[name] + np.asarray(shift[name]) for name in start}


def predict(weights: Weights, features: NDArray[np.floating]) -> Floats:
    """Return (minutes, residents, activities) for (minutes, residents, FEATURES), from rest."""
    arrays = {name: jnp.asarray(weight) for name, weight in weights.items()}
    return np.asarray(jax.nn.softmax(_logits(arrays, features.astype(np.float32))))


def export(weights: Weights, features: NDArray[np.floating]) -> tuple[bytes, float]:
    """Return the ONNX file, and the most by which its three runners differ on `features`."""
    features = features[:CHECKED_MINUTES]
    data = to_onnx(weights, SIGNATURE.metadata())
    answers = [
        predict(weights, features),
        run_onnx(data, features),
        np.array(list(_on_device(load_model(data), features))),
    ]
    difference = float(np.ptp(answers, axis=0).max())
    if not difference <= TOLERANCE:
        raise ArithmeticError(f"the trainer, onnxruntime and the device differ by {difference:.1e}")
    return data, difference


def _on_device(model: Model, features: NDArray[np.floating]) -> Iterator[Array]:
    hidden = np.zeros((features.shape[1], model.size))
    for minute in features:
        probabilities, hidden = model.step(minute.astype(np.float64), hidden)
        yield probabilities


@jax.jit
def _logits(weights: Mapping[str, jax.Array], features: jax.Array) -> jax.Array:
    input_bias, recurrent_bias = jnp.split(weights["B"][0], 2)

    def step(state: jax.Array, driven: jax.Array) -> tuple[jax.Array, jax.Array]:
        state = GRU.step(state, driven, state[0] @ weights["R"][0].T + recurrent_bias)
        return state, state[0]

    rest = jnp.zeros((1, features.shape[1], weights["V"].shape[0]))
    _, states = jax.lax.scan(step, rest, features @ weights["W"][0].T + input_bias)
    return states @ weights["V"] + weights["C"]
