"""More adlmr sessions to train on: the same tasks, at another pace and with events missed."""

from collections.abc import Sequence

import numpy as np

from .episodes import Episode

LATEST = 4
"""How many times the last session outweighs the first. Later ones predict the next better."""
VARIANTS = 4
"""Jittered copies for each true one."""
MISSED = 0.1
"""The chance that a sensor's turning on and off again is left out."""
PACE = 0.25
"""The standard deviation of the logarithm of the pace, of a session and again of each gap."""
LEAD = 3
"""The most seconds by which the first resident gets ahead of the second, or falls behind."""
PERIOD = 250
"""Seconds in which that lead swings to and fro: so slowly that their own events keep in order."""


def jitter(sessions: Sequence[Episode], random: np.random.Generator) -> list[Episode]:
    """Return the sessions, which come oldest first, and variants of them."""
    weights = np.geomspace(1, LATEST, len(sessions)).round().astype(int)
    true = [sessions[n] for n in np.repeat(range(len(sessions)), weights)]
    return true + [_vary(session, random) for session in true * VARIANTS]


def _vary(session: Episode, random: np.random.Generator) -> Episode:
    changed = np.diff(session.sensors, axis=0, prepend=False)
    kept = np.ones(len(changed), bool)
    for changes in map(np.flatnonzero, changed.T):
        spells = changes[: len(changes) // 2 * 2].reshape(-1, 2)
        # The first event stays, so that no session is left empty.
        kept[spells[(random.random(len(spells)) < MISSED) & (spells[:, 0] > 0)]] = False

    pace = random.lognormal(0, PACE) * random.lognormal(0, PACE, len(kept))
    seconds = np.cumsum(np.diff(session.seconds, prepend=0) * pace)
    first_only = (session.labels[:, 0] > 0) & (session.labels[:, 1] == 0)
    seconds += first_only * LEAD * np.sin(2 * np.pi * (seconds / PERIOD + random.random()))

    rows = np.flatnonzero(kept)[np.argsort(seconds[kept], kind="stable")]
    return Episode(
        seconds[rows] - seconds[rows[0]],
        session.observations[rows],
        np.logical_xor.accumulate(changed[rows]),
        session.labels[rows],
    )
