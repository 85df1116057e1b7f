"""Who did what and when, from each of the three ways in which CASAS files are labelled."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ..recording import Source
from .activities import ADLMR, UNLABELLED
from .casas import Event
from .files import Report

MARKS = ("begin", "end")

_RESIDENT = re.compile(r"(r\d)_(.+)", re.IGNORECASE)


class Annotation(NamedTuple):
    """An activity, in the recording's own words."""

    resident: str | None
    """None if the label names nobody."""
    label: str
    start: int
    end: int


type Timed = Sequence[tuple[int, Event]]


def scripted(events: Timed) -> Iterator[Annotation]:
    """Yield the tasks of an adlmr session, each from its first event to its last in a run."""
    for resident in sorted({resident for _, event in events for resident in event.tasks}):
        own = [(time, event.tasks[resident]) for time, event in events if resident in event.tasks]
        for task, run in groupby(own, key=lambda pair: pair[1]):
            times = [time for time, _ in run]
            yield Annotation(f"r{resident + 1}", ADLMR[task - 1], times[0], times[-1])


def annotated(file: Source, events: Timed, report: Report) -> Iterator[Annotation]:
    """Yield the spells of a file with `begin` and `end` marks, or with a label on each event."""
    if any(word.lower() in MARKS for _, event in events for word in event.labels):
        return _marked(file, events, report)
    return _runs(events)


def _marked(file: Source, events: Timed, report: Report) -> Iterator[Annotation]:
    begun: dict[str, tuple[int, int]] = {}
    unpaired = []
    for time, event in events:
        words: list[str] = []
        for word in event.labels:
            if word.lower() not in MARKS:
                words.append(word)
                continue
            label, words = "_".join(words), []
            earlier = begun.pop(label, None)
            if word.lower() == "begin":
                begun[label] = time, event.line
                unpaired += [earlier[1]] if earlier else []
            elif earlier:
                yield _spell(label, earlier[0], time)
            else:
                unpaired.append(event.line)
        # The events between a begin and an end may repeat its label.
        unpaired += [event.line] if words and "_".join(words) not in begun else []
    if unpaired := unpaired + [line for _, line in begun.values()]:
        report(
            f"{file}: skipped {len(unpaired)} labels that lack a begin or an end, "
            f"first on line {min(unpaired)}"
        )


def _runs(events: Timed) -> Iterator[Annotation]:
    for label, run in groupby(events, key=lambda pair: "_".join(pair[1].labels)):
        times = [time for time, _ in run]
        if label not in ("", UNLABELLED):
            yield _spell(label, times[0], times[-1])


def _spell(label: str, start: int, end: int) -> Annotation:
    if named := _RESIDENT.fullmatch(label):
        return Annotation(named[1].lower(), named[2], start, end)
    return Annotation(None, label, start, end)
