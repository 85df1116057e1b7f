"""The exact filter over the joint state of two people, in JAX.

It runs the engine's own model of movement and of sensors. It leaves out what the training data
lacks, and what would multiply its size: visitors, pets, and the faults of sensors and phones.
"""

from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from multiresident_engine.evidence.likelihood import TRAITS, Coverage, likelihoods, stacked
from multiresident_engine.evidence.observations import ECHO
from multiresident_engine.home import SECOND
from multiresident_engine.parameters import Parameters
from multiresident_engine.space.states import LEVELS, TICK_SECONDS
from multiresident_engine.space.whereabouts import Array
from multiresident_engine.tracking.movement import Floor, People, transitions

from .steps import ECHOED, FELL, FLIPPED, HELD, LAST, NO_PHONE, PEOPLE, ROSE, SLOTS, Window

TICK_BITS = 5
"""No step is longer than a minute, which is fewer ticks than these can count."""
TINY = 1e-16
"""Keeps every state possible, and float32 clear of numbers so small that they are slow."""


class Setting(NamedTuple):
    """What the model needs to know of a home."""

    floor: Floor
    people: People
    coverage: Coverage


class Filtered(NamedTuple):
    """What the filter makes of each step."""

    places: jax.Array
    """(steps, PEOPLE, places)"""
    evidence: jax.Array
    """(steps,): the log-probability of what was observed."""


def ignorance(setting: Setting) -> Array:
    """Return (SLOTS, states, states): both people anywhere at all."""
    states = len(setting.floor.doorways) * LEVELS
    return np.full((SLOTS, states, states), states**-2, np.float32)


def follow(
    parameters: Parameters, setting: Setting, beliefs: jax.Array, window: Window
) -> tuple[jax.Array, Filtered]:
    """Return the joint beliefs after a window, and the result of each of its steps."""
    rises, keeps, ghosts, lingers, mistimed, echoes, at_once = likelihoods(
        stacked(parameters.sensors), setting.coverage
    )
    steps, which = window.steps, window.steps.subject
    people = setting.people._replace(harmonics=window.harmonics)
    matrices = jax.vmap(
        lambda *doors: transitions(parameters.movement, setting.floor, people, *doors).matrix()
    )(window.closed, window.exit_in_use)
    silences = jnp.exp(-jnp.tensordot(steps.silent * 1.0, rises, 1))

    seconds = steps.ticks * TICK_SECONDS
    away = np.arange(len(setting.floor.doorways)) == len(setting.floor.doorways) - 1
    flips = jnp.exp(parameters.phone.flip)[:, away * 1].reshape(2, -1)[steps.phones]
    flipped = (steps.event == FLIPPED)[:, None] & (which[:, None] == np.arange(PEOPLE))
    phones = jnp.exp(-flips * (seconds[:, None] * (steps.phones != NO_PHONE))[..., None])
    phones *= jnp.where(flipped[..., None], flips, 1)

    # With e the sum of both people's exponents, a step's likelihood is sign * expm1(e) + constant.
    # The last tick before a rise was taken as silent, so a rise is its odds against silence.
    rose, echoed, held, fell, last = (
        steps.event[:, None, None] == each for each in (ROSE, ECHOED, HELD, FELL, LAST)
    )
    rose |= echoed
    unaided = rose * ghosts[which, None, None] + echoed * echoes[which, None, None]
    unaided += last * mistimed[which, None, None]
    rising = rises[which] * jnp.where(echoed, at_once[which, None, None], 1)
    rising += unaided * TICK_SECONDS / PEOPLE
    keeping = keeps[which] - jnp.log1p(-lingers[which, None, None]) / PEOPLE
    exponents = jnp.where(rose, rising, 0) - last * rising - (held | fell) * keeping
    signs, constants = 1 - 2.0 * (held | last), 1.0 * ~(rose | held | last)

    def advance(
        beliefs: jax.Array, step: list[jax.Array]
    ) -> tuple[jax.Array, tuple[jax.Array, jax.Array]]:
        slot, doors, ticks, silence, phones, exponent, sign, constant = step
        first, second = _power(matrices[doors] * silence[:, None], ticks) * phones[:, None]
        likelihood = sign * jnp.expm1(jnp.add.outer(*exponent)) + constant
        belief = first.T @ beliefs[(slot - 1) % SLOTS] @ second * likelihood
        total = belief.sum()
        belief = belief / total + TINY
        marginals = jnp.stack([belief.sum(axis=1), belief.sum(axis=0)])
        return beliefs.at[slot % SLOTS].set(belief), (marginals, total)

    rows = steps.slot, window.doors, steps.ticks, silences, phones, exponents, signs, constants
    beliefs, results = jax.lax.scan(advance, beliefs, list(map(jnp.asarray, rows)))
    states, totals = results
    places = states.reshape(len(states), PEOPLE, -1, LEVELS).sum(axis=-1)
    # That a sensor did nothing by itself is as likely in every state, and counts only here.
    evidence = jnp.log(totals) - seconds * (steps.silent @ ghosts)
    evidence -= rose[:, 0, 0] * (steps.silent @ echoes) * ECHO / SECOND
    holds = jnp.exp(setting.coverage.traits[which, TRAITS.index("hold")])
    evidence -= last[:, 0, 0] * mistimed[which] * holds
    return beliefs, Filtered(places, evidence * steps.final)


def _power(matrices: jax.Array, exponent: jax.Array) -> jax.Array:
    identity = jnp.eye(matrices.shape[-1])
    product = jnp.where(exponent & 1, matrices, identity)
    for bit in range(1, TICK_BITS):
        matrices = matrices @ matrices + TINY
        product = product @ jnp.where(exponent >> bit & 1, matrices, identity)
    return product
