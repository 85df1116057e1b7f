"""Tracks with their true owners: error-free ones from the labels, and those the engine cuts."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from operator import attrgetter

import numpy as np

from multiresident_engine.engine import Engine
from multiresident_engine.evidence.signals import Signal, Signals
from multiresident_engine.home import Home
from multiresident_engine.recording.formats import Label
from multiresident_engine.separation.tracks import Track, Visit, make_track
from multiresident_engine.space.whereabouts import Indices

from ...recording import Recording
from ...replay import replay

UNLABELLED = -1


class Cut(StrEnum):
    """Where tracks come from."""

    ERROR_FREE = "error-free"
    REAL = "real"


@dataclass(frozen=True)
class Sample:
    """A home's tracks, in the order in which they start."""

    home: Home
    tracks: list[Track]
    owners: Indices
    """For each track, the position of its resident in the home, or `UNLABELLED`."""


def samples(recording: Recording) -> dict[Cut, Sample]:
    """Return a recording's tracks, cut both ways."""
    home = recording.home
    spells = {
        area: sorted((s for s in recording.labels if s.area == area), key=attrgetter("start"))
        for area in home.areas
    }
    cut = sorted(_real_tracks(recording), key=attrgetter("start"))
    owners = np.array([_owner(track, spells, home) for track in cut], np.intp)
    return {
        Cut.ERROR_FREE: _error_free(home, spells, list(_detections(recording))),
        Cut.REAL: Sample(home, cut, owners),
    }


def _real_tracks(recording: Recording) -> list[Track]:
    """Return every track that the engine finishes in a replay."""
    tracks: dict[int, Track] = {}

    def collect(engine: Engine) -> None:
        if (latest := engine.tracks()) and latest[-1].number not in tracks:
            tracks.update((track.number, track) for track in latest)

    replay(recording.home, recording.changes, watch=collect)
    return list(tracks.values())


def _detections(recording: Recording) -> Iterator[Signal]:
    signals = Signals(recording.home)
    for change in recording.changes:
        if change.entity in recording.home.sensors:
            expired = signals.expire(change.time) if signals.due <= change.time else []
            for signal in (*expired, signals.read(change, edge=True)):
                if signal and signal.edge and signal.on:
                    yield signal


def _owner(track: Track, spells: dict[str, list[Label]], home: Home) -> int:
    """Return who was labelled alone where the track was for longest."""
    times: Counter[str] = Counter()
    for area, start, end in track.visits:
        there = [spell for spell in spells[area] if spell.start <= end and start <= spell.end]
        if len({spell.resident for spell in there}) == 1:
            for spell in there:
                times[spell.resident] += min(end, spell.end) - max(start, spell.start)
    return list(home.residents).index(times.most_common(1)[0][0]) if times else UNLABELLED


def _error_free(home: Home, spells: dict[str, list[Label]], detections: Sequence[Signal]) -> Sample:
    """Make a track of each spell, from its area's detections while nobody else was there."""
    found: list[tuple[Track, str]] = []
    time = attrgetter("time")
    for area, here in spells.items():
        local = [edge for edge in detections if home.sensors[edge.sensor].area == area]
        for spell in here:
            others = [
                other
                for other in here
                if other.resident != spell.resident
                and other.start <= spell.end
                and spell.start <= other.end
            ]
            first, last = (
                bisect_left(local, spell.start, key=time),
                bisect_right(local, spell.end, key=time),
            )
            own = [
                e for e in local[first:last] if not any(o.start <= e.time <= o.end for o in others)
            ]
            if own:
                found.append((_track(home, len(found), area, own), spell.resident))
    found.sort(key=lambda pair: pair[0].start)
    tracks: list[Track] = []
    running: list[Track] = []
    for track, _ in found:
        running = [other for other in running if other.visits[0].end > track.start]
        tracks.append(replace(track, apart=tuple(other.number for other in running)))
        running.append(track)
    owners = [list(home.residents).index(resident) for _, resident in found]
    return Sample(home, tracks, np.array(owners, np.intp))


def _track(home: Home, number: int, area: str, own: list[Signal]) -> Track:
    track = make_track(home, number, [Visit(area, own[0].time, own[-1].time)])
    return replace(track, sensors=tuple(dict.fromkeys(edge.sensor for edge in own)))
