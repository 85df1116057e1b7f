"""Area occupancy and counts against the truth, beside a plain timeout."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from multiresident_engine.home import SECOND

from ..recording import Recording
from ..replay import Replay
from ..scoring import STEP

TIMEOUTS = (0, 1, 2, 5, 10, 15, 20, 30, 45, 60, 90, 120, 180, 240, 480)
"""Minutes for which the plain rule may keep an area occupied after its sensors went off."""


@dataclass(frozen=True)
class Samples:
    """Arrays of [moments, areas], for the moments at which every resident's place is known."""

    truth: NDArray[np.int64]
    """How many residents are in the area."""
    said: NDArray[np.int64]
    """How many the engine counts."""
    quiet: NDArray[np.float64]
    """Seconds since a sensor in the area was last on."""
    occupied: NDArray[np.int64]
    """1 where the engine's occupancy is on."""

    @classmethod
    def of(cls, recording: Recording, result: Replay) -> Samples:
        """Sample a replay."""
        home = recording.home
        times = np.arange(result.start, result.end, STEP)
        truth = np.zeros((len(times), len(home.places)), np.int64)
        for spell in recording.labels:
            if spell.area:
                first, last = np.searchsorted(times, (spell.start, spell.end))
                truth[first:last, home.places.index(spell.area)] += 1
        known = truth.sum(1) == len(home.residents)
        times = times[known]
        counts = np.array([[h.people[area] for area in home.areas] for _, h in result.households])
        on = np.array([[area in h.occupied for area in home.areas] for _, h in result.households])
        rows = np.searchsorted([time for time, _ in result.households], times, side="right") - 1
        quiet = np.full((len(times), len(home.areas)), np.inf)
        for entity, sensor in home.sensors.items():
            column = quiet[:, home.places.index(sensor.area)]
            np.minimum(column, _quiet(recording, entity, times), out=column)
        return cls(truth[known, :-1], counts[rows], quiet, on[rows].astype(np.int64))

    @classmethod
    def join(cls, parts: Sequence[Samples]) -> Samples:
        """Pool the samples of homes with one floor plan."""
        return cls(
            np.concatenate([part.truth for part in parts]),
            np.concatenate([part.said for part in parts]),
            np.concatenate([part.quiet for part in parts]),
            np.concatenate([part.occupied for part in parts]),
        )

    def timeout(self, minutes: int) -> NDArray[np.int64]:
        """Return the plain rule's counts, which are 0 or 1."""
        return (self.quiet <= minutes * 60).astype(np.int64)

    def f1(self, counts: NDArray[np.int64]) -> float:
        """Return the F1 of "occupied", over all areas and moments together."""
        wanted, got = self.truth > 0, counts > 0
        return float(2 * (wanted & got).sum() / (wanted.sum() + got.sum()))

    def count_error(self, counts: NDArray[np.int64]) -> float:
        """Return the mean error in people, where an area is occupied or is said to be."""
        return float(np.abs(counts - self.truth)[(counts > 0) | (self.truth > 0)].mean())

    def all_right(self, counts: NDArray[np.int64]) -> float:
        """Return the share of time in which every area's count is right."""
        return float((counts == self.truth).all(1).mean())


def _quiet(recording: Recording, entity: str, times: NDArray[np.int64]) -> NDArray[np.float64]:
    """Return the seconds since an entity was last on: zero while it is, infinity before it was."""
    changes = [change for change in recording.changes if change.entity == entity]
    last_on, was_on = [-np.inf], False
    for change in changes:
        on = change.state == "on"
        last_on.append(np.inf if on else change.time if was_on else last_on[-1])
        was_on = on
    rows = np.searchsorted([change.time for change in changes], times, side="right")
    quiet: NDArray[np.float64] = np.maximum(times - np.array(last_on)[rows], 0) / SECOND
    return quiet
