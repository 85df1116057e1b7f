"""The inputs of a step, which hold nothing from later rows: the paper's, and our richer ones."""

import numpy as np

from ...datasets.aras import SECONDS_A_DAY
from .episodes import Episode
from .model import Floats, Integers

SPANS = (60, 600, 3600, 14_400)
"""Seconds over which a sensor's share of on-time is taken: gesture, task, spell and outing."""
SESSION = 7200
"""Seconds that no scripted session outlasts."""
BACKGROUND = 0.3
"""The scale of what the other sensors are doing, which at 1 drowns out the event itself."""


def pool(episode: Episode, rows: Integers) -> Floats:
    """Return the paper's inputs [rows, features]: all that was observed since the step before."""
    starts = np.concatenate([[0], rows[:-1] + 1])
    return np.logical_or.reduceat(episode.observations[: rows[-1] + 1], starts).astype(np.float32)


def enrich_day(episode: Episode, rows: Integers) -> Floats:
    """Add each sensor's level, last change and shares of on-time, and the time of day."""
    on_time = np.cumsum(episode.sensors, axis=0, dtype=np.int32) - episode.sensors
    # The root lets a door's few seconds count beside a bed's hours.
    shares = [np.sqrt((on_time[rows] - on_time[(rows - span).clip(0)]) / span) for span in SPANS]
    angle = 2 * np.pi * episode.seconds[rows] / SECONDS_A_DAY
    recency = _recency(_quiet(episode, rows), SECONDS_A_DAY)
    parts = (
        pool(episode, rows),
        episode.sensors[rows],
        recency,
        *shares,
        np.sin(angle),
        np.cos(angle),
    )
    return np.column_stack(parts).astype(np.float32)


def enrich_session(episode: Episode, rows: Integers) -> Floats:
    """Add which sensor changed and after how long, and each sensor's level and last change."""
    changed = np.diff(episode.sensors, axis=0, prepend=False)[rows]
    quiet = _quiet(episode, rows).clip(max=SESSION)
    gap = np.diff(episode.seconds[rows], prepend=0)
    own_gap = (changed * (np.vstack([quiet[:1], quiet[:-1]]) + gap[:, None])).sum(axis=1)
    # Each time comes on a long scale and a short one. The divisors bring all to about 1.
    timing = np.log1p(gap) / 2, np.exp(-gap), np.log1p(own_gap) / 4, np.exp(-own_gap / 5)
    levels = episode.sensors[rows]
    background = BACKGROUND * np.hstack([levels, _recency(quiet, SESSION)])
    parts = pool(episode, rows), changed, *timing, levels.sum(axis=1) / 4, background
    return np.column_stack(parts).astype(np.float32)


def _quiet(episode: Episode, rows: Integers) -> Floats:
    """Return the seconds [rows, sensors] since each sensor last changed, infinite if it has not."""
    changed = np.diff(episode.sensors, axis=0, prepend=False)
    last = np.maximum.accumulate(np.where(changed, episode.seconds[:, None], -np.inf))
    quiet: Floats = episode.seconds[rows, None] - last[rows]
    return quiet


def _recency(quiet: Floats, longest: int) -> Floats:
    """Return 1 for a change just now, falling with the logarithm to 0 at `longest` seconds."""
    recency: Floats = 1 - np.log1p(quiet.clip(max=longest)) / np.log1p(longest)
    return recency
