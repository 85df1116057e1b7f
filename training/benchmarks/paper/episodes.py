"""The three datasets as episodes: sessions or days, with a row for each event or second."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...datasets.aras import read_day
from ...datasets.casas import read_session
from ...datasets.files import Report
from ...recording import Source
from .model import RESIDENTS, Floats, Integers


@dataclass(frozen=True)
class Episode:
    """A session of adlmr or a day of ARAS. Every row is scored."""

    seconds: Floats
    """[rows], since the episode began."""
    observations: NDArray[np.bool_]
    """[rows, features], what the paper's models see."""
    sensors: NDArray[np.bool_]
    """[rows, sensors], which are on."""
    labels: Integers
    """[rows, residents]"""


def read_adlmr(files: Mapping[int, Source], report: Report) -> dict[int, Episode]:
    """Read a row for each event. A resident whom the event does not name has the label 0."""
    sessions = {number: read_session(file, report) for number, file in files.items()}
    # Misspelt values stay symbols of their own, as they evidently did in the paper.
    symbols = sorted({(e.sensor, e.value) for events in sessions.values() for e in events})
    sensors = sorted({sensor for sensor, _ in symbols})
    episodes = {}
    for number, events in sessions.items():
        observations = np.zeros((len(events), len(symbols)), bool)
        levels = np.zeros((len(events), len(sensors)), bool)
        for row, event in enumerate(events):
            observations[row, symbols.index((event.sensor, event.value))] = True
            levels[row:, sensors.index(event.sensor)] = bool(event.level)
        seconds = np.maximum.accumulate([(e.time - events[0].time).total_seconds() for e in events])
        labels = np.array([[e.tasks.get(r, 0) for r in range(RESIDENTS)] for e in events])
        episodes[number] = Episode(seconds, observations, levels, labels)
    return episodes


def read_aras(files: Mapping[int, Source], report: Report) -> dict[int, Episode]:
    """Read a row for each second."""
    episodes = {}
    for number, file in files.items():
        sensors, labels = read_day(file, report)
        seconds = np.arange(len(labels), dtype=float)
        episodes[number] = Episode(seconds, sensors, sensors, labels.astype(int))
    return episodes
