"""The three kinds of recurrent unit."""

from collections.abc import Callable
from typing import NamedTuple

import jax
import jax.numpy as jnp


class Cell(NamedTuple):
    """A kind of unit. Its state is [memories, batch, units], of which the first is its output."""

    gates: int
    memories: int
    step: Callable[[jax.Array, jax.Array, jax.Array], jax.Array]
    """From the state, and what the input and the last output add to the gates, the next state."""


def _tanh(state: jax.Array, driven: jax.Array, recurrent: jax.Array) -> jax.Array:
    return jnp.tanh(driven + recurrent)[None]


def _gru(state: jax.Array, driven: jax.Array, recurrent: jax.Array) -> jax.Array:
    """Step as ONNX's GRU does with `linear_before_reset`, with its gates in the same order."""
    units = state.shape[-1]
    keep, reset = jnp.split(jax.nn.sigmoid((driven + recurrent)[:, :-units]), 2, axis=-1)
    candidate = jnp.tanh(driven[:, -units:] + reset * recurrent[:, -units:])
    return keep * state + (1 - keep) * candidate


def _lstm(state: jax.Array, driven: jax.Array, recurrent: jax.Array) -> jax.Array:
    keep, write, read, candidate = jnp.split(driven + recurrent, 4, axis=-1)
    memory = jax.nn.sigmoid(keep) * state[1] + jax.nn.sigmoid(write) * jnp.tanh(candidate)
    return jnp.stack([jax.nn.sigmoid(read) * jnp.tanh(memory), memory])


TANH = Cell(gates=1, memories=1, step=_tanh)
GRU = Cell(gates=3, memories=1, step=_gru)
LSTM = Cell(gates=4, memories=2, step=_lstm)
CELLS = {"rnn": TANH, "gru": GRU, "lstm": LSTM}
