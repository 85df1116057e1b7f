"""Gradient descent on the log-probability that the exact filter gives to the true areas."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial, reduce
from itertools import repeat
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from multiresident_engine.parameters import Parameters

from .exact import Setting, follow, ignorance
from .examples import Example
from .initial import fixed, initial
from .steps import Window, window_at

BATCH = 16
"""Homes in each update."""
WINDOW = 64
"""Steps through which gradients flow. Each home's belief is carried on to its next window."""
RATE = 0.05
SLACK = 3e-3
"""Added to the probability of the truth, so that a wrong label cannot dominate."""
EVIDENCE_WEIGHT = 0.015
"""Of the log-probability of the observations. It keeps the rates true to what sensors do, which
they must be to compete fairly with the assumed rates of faults and visitors."""
PULL = 3e-5
"""Towards the start, for each squared unit. It decides what few homes have."""
PULL_ON_OFFSETS = 2e-4
"""The same for the tables that add to another by place, trait, shape or hour."""


class _Stream:
    """A place in one home's steps, and the beliefs there."""

    def __init__(self, example: Example, random: np.random.Generator) -> None:
        self._setting, self._steps = example
        self._at = int(random.integers(max(len(self._steps.ticks) - WINDOW, 1)))
        self._beliefs: Any = ignorance(self._setting)

    def gradient(self, parameters: Parameters) -> Parameters:
        """Return the gradient over the next window."""
        if self._at + WINDOW > len(self._steps.ticks):
            self._at, self._beliefs = 0, ignorance(self._setting)
        window, self._at = window_at(self._steps, self._at, WINDOW)
        gradient: Parameters
        gradient, self._beliefs = _gradient(parameters, self._setting, self._beliefs, window)
        # Waiting here is what lets each thread use a core of its own.
        self._beliefs.block_until_ready()
        return gradient


def descend(
    start: Parameters, examples: Sequence[Example], weights: Sequence[int], updates: int, seed: int
) -> Iterator[Parameters]:
    """Yield the parameters after each update, drawing homes in proportion to their `weights`."""
    prior, random = initial(), np.random.default_rng(seed)
    free = jax.tree.map(np.logical_not, fixed(prior))
    optimizer = optax.chain(
        optax.zero_nans(),
        optax.clip_by_global_norm(2.0),
        optax.adam(optax.cosine_decay_schedule(RATE, updates, 0.03), eps=1e-5),
    )

    @jax.jit
    def update(parameters: Parameters, state: Any, total: Parameters) -> tuple[Parameters, Any]:
        pull = jax.grad(_penalty)(parameters, prior)
        gradient = jax.tree.map(lambda own, more: own / size + more, total, pull)
        gradient = jax.tree.map(jnp.multiply, gradient, free)
        change, state = optimizer.update(gradient, state)
        return optax.apply_updates(parameters, change), state

    # A home of more weight is followed at several times at once.
    streams = [
        _Stream(each, random) for each, n in zip(examples, weights, strict=True) for _ in range(n)
    ]
    size, parameters = min(BATCH, len(streams)), jax.tree.map(jnp.float32, start)
    state = optimizer.init(parameters)
    with ThreadPoolExecutor(os.process_cpu_count()) as threads:
        for _ in range(updates):
            drawn = [streams[n] for n in random.choice(len(streams), size, replace=False)]
            gradients = threads.map(_Stream.gradient, drawn, repeat(parameters))
            parameters, state = update(parameters, state, reduce(_add, gradients))
            yield parameters


def log_probability(parameters: Parameters, example: Example) -> float:
    """Return the mean log-probability of the true area, with spells weighed as in fitting."""
    setting, steps = example
    belief, total, at = ignorance(setting), 0.0, 0
    while at + WINDOW <= len(steps.ticks):
        window, at = window_at(steps, at, WINDOW)
        belief, filtered = _follow(parameters, setting, belief, window)
        total += float((window.steps.truth * np.log(np.asarray(filtered.places) + SLACK)).sum())
    return total / float(steps.truth[:at].sum())


def _loss(
    parameters: Parameters, setting: Setting, beliefs: jax.Array, window: Window
) -> tuple[jax.Array, jax.Array]:
    beliefs, filtered = follow(parameters, setting, beliefs, window)
    right = (window.steps.truth * jnp.log(filtered.places + SLACK)).sum()
    return -(right + EVIDENCE_WEIGHT * filtered.evidence.sum()), beliefs


_follow = jax.jit(follow)
_gradient = jax.jit(jax.grad(_loss, has_aux=True))
_add = jax.jit(partial(jax.tree.map, jnp.add))


def _penalty(parameters: Parameters, prior: Parameters) -> jax.Array:
    def cost(path: Any, table: jax.Array, start: jax.Array) -> jax.Array:
        offset = path[-1].name.endswith(
            ("_by_place", "_by_trait", "_by_hour", "_by_shape", "usual")
        )
        return (PULL_ON_OFFSETS if offset else PULL) * jnp.square(table - start).sum()

    return jnp.stack(jax.tree.leaves(jax.tree.map_with_path(cost, parameters, prior))).sum()
