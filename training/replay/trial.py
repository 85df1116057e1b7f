"""A recording made ready to replay and to score."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from multiresident_engine.home import DAY
from multiresident_engine.recording.formats import Label

from ..recording import Mover, Recording, movers_of, read_history, read_home, read_recording
from ..terminal import note

OVERHANG = DAY
"""How far beyond the history a spell is scored. A quiet night may end it, and so may a typo."""


class NamedRecording(NamedTuple):
    """A recording under the name that its scores go by."""

    name: str
    recording: Recording
    movers: list[Mover]


def read_labelled(name: str, path: Path, without: Collection[str]) -> NamedRecording:
    """Return the recording in a folder or a zip, with the truth that its history can meet."""
    whole = read_recording(path)
    recording = _without(whole, without)
    labels = _within(recording)
    if outside := len(recording.labels) - len(labels):
        note(f"{path}: spells that lie outside the history are not scored ({outside:,} in all)")
    return NamedRecording(name, replace(recording, labels=labels), movers_of(path, whole))


def read_unlabelled(home_file: Path, history: Path, without: Collection[str]) -> NamedRecording:
    """Return a home and its history, with nothing to score them on."""
    home = read_home(home_file)
    recording = Recording(home, read_history(history, home), [])
    return NamedRecording(str(history), _without(recording, without), [])


def _without(recording: Recording, settings: Collection[str]) -> Recording:
    """Return the recording as it would be read if home.yaml lacked some settings."""
    home = recording.home
    if "neighbours" in settings:
        home = replace(home, neighbours=())
    if "person" in settings:
        residents = {key: replace(clues, person=None) for key, clues in home.residents.items()}
        home = replace(home, residents=residents)
    changes = [change for change in recording.changes if change.entity in home.entities]
    return replace(recording, home=home, changes=changes)


def _within(recording: Recording) -> list[Label]:
    first, last = recording.changes[0].time, recording.changes[-1].time
    return [
        replace(s, start=max(s.start, first - OVERHANG), end=min(s.end, last + OVERHANG))
        for s in recording.labels
        if s.end >= first and s.start <= last
    ]
