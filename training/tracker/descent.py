"""Gradient descent on the log-probability that the exact filter gives to the true areas."""

from collections.abc import Iterator, Sequence
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from multiresident_engine.parameters import Parameters

from .exact import Setting, follow, ignorance
from .examples import Example
from .initial import fixed, initial
from .steps import window_at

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
PULL = 1e-5
"""Towards the start, for each squared unit. It decides what few homes have."""
PULL_ON_OFFSETS = 6e-5
"""The same for the tables that add to another by place, trait or hour."""


def descend(
    start: Parameters, examples: Sequence[Example], shares: Sequence[float], updates: int, seed: int
) -> Iterator[Parameters]:
    """Yield the parameters after each update, drawing homes in proportion to `shares`."""
    prior = initial()
    optimizer = optax.chain(
        optax.clip_by_global_norm(2.0),
        optax.adam(optax.cosine_decay_schedule(RATE, updates, 0.03), eps=1e-5),
    )
    free = jax.tree.map(np.logical_not, fixed(prior))

    def loss(parameters: Parameters, *home: Any) -> tuple[jax.Array, jax.Array]:
        belief, filtered = follow(parameters, *home)
        right = (home[-1].steps.truth * jnp.log(filtered.places + SLACK)).sum()
        return -(right + EVIDENCE_WEIGHT * filtered.evidence.sum()), belief

    @jax.jit
    def update(
        parameters: Parameters, state: Any, *batch: Any
    ) -> tuple[Parameters, Any, jax.Array]:
        # One home after another, which keeps each one's matrices in the processor's cache.
        gradients, beliefs = jax.lax.map(
            lambda home: jax.grad(loss, has_aux=True)(parameters, *home), batch
        )
        gradient = jax.tree.map(
            lambda each, pull: jnp.nan_to_num(each).mean(axis=0) + pull,
            gradients,
            jax.grad(_penalty)(parameters, prior),
        )
        gradient = gradient._replace(movement=jax.tree.map(jnp.multiply, gradient.movement, free))
        change, state = optimizer.update(gradient, state)
        return optax.apply_updates(parameters, change), state, beliefs

    parameters = jax.tree.map(jnp.float32, start)
    state, random = optimizer.init(parameters), np.random.default_rng(seed)
    # A home with a large share is followed at several times at once.
    streams = [e for e, share in zip(examples, shares, strict=True) for _ in range(round(share))]
    beliefs = [ignorance(stream.setting) for stream in streams]
    at = [int(random.integers(len(stream.steps.ticks) - WINDOW)) for stream in streams]
    for _ in range(updates):
        drawn = random.choice(len(streams), BATCH, replace=len(streams) < BATCH).tolist()
        for n in drawn:
            if at[n] + WINDOW > len(streams[n].steps.ticks):
                at[n], beliefs[n] = 0, ignorance(streams[n].setting)
        settings: Setting = _stack([streams[n].setting for n in drawn])
        windows, ends = zip(
            *(window_at(streams[n].steps, at[n], WINDOW) for n in drawn), strict=True
        )
        parameters, state, after = update(
            parameters, state, settings, _stack([beliefs[n] for n in drawn]), _stack(list(windows))
        )
        for n, end, belief in zip(drawn, ends, np.asarray(after), strict=True):
            at[n], beliefs[n] = end, belief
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


_follow = jax.jit(follow)


def _stack[T](trees: list[T]) -> T:
    stacked: T = jax.tree.map(lambda *leaves: np.stack(leaves), *trees)
    return stacked


def _penalty(parameters: Parameters, prior: Parameters) -> jax.Array:
    def cost(path: Any, table: jax.Array, start: jax.Array) -> jax.Array:
        offset = path[-1].name.endswith(("_by_place", "_by_trait", "_by_hour", "usual"))
        return (PULL_ON_OFFSETS if offset else PULL) * jnp.square(table - start).sum()

    return jnp.stack(jax.tree.leaves(jax.tree.map_with_path(cost, parameters, prior))).sum()
