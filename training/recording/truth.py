"""Reading truth.csv: where the residents really were, and what they did."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from operator import attrgetter

from multiresident_engine.home import Home
from multiresident_engine.recording.formats import TRUTH_COLUMNS, Label

from ..terminal import note
from .files import LineError, Source
from .names import Names
from .table import read_table
from .times import Times, unset_clock


def read_truth(source: Source, home: Home) -> list[Label]:
    """Return the labelled spells, in order of their start.

    Where two rows contradict each other the lower stands, as an export lists corrections in the
    order in which they were made.
    """
    rows = list(read_table(source, TRUTH_COLUMNS))
    times = Times(home.zone, (time for _, cells in rows for time in cells[1:3]))
    residents = Names("a resident of the home", home.residents)
    places = Names("an area of the home", home.places)
    activities = Names("an activity", home.activity_keys)
    lines = {}
    for line, (resident, start, end, area, activity) in rows:
        try:
            label = Label(
                residents.pick(resident),
                times.read(start),
                times.read(end),
                places.pick(area) if area else None,
                *(home.resolve(activities.pick(activity)) if activity else (None, None)),
            )
        except ValueError as error:
            raise LineError(source, line, error) from error
        if label.end < label.start:
            raise LineError(source, line, f"the spell ends at {end}, before it starts at {start}")
        lines[label] = line
    unset = unset_clock(source, [(n, time) for s, n in lines.items() for time in (s.start, s.end)])
    lines = {spell: line for spell, line in lines.items() if line not in unset}
    overruled = _overruled(lines)
    if overruled:
        first = min(overruled, key=lines.__getitem__)
        note(
            f"{source}, line {lines[first]}: line {lines[overruled[first][0]]} says otherwise, and "
            f"stands where they overlap (spells overruled in all: {len(overruled)})"
        )
    labels = {part for spell in lines for part in _outside(spell, overruled.get(spell, []))}
    return sorted(
        labels, key=lambda s: (s.start, s.resident, s.end, s.area or "", s.own or s.activity or "")
    )


def _overruled(lines: Mapping[Label, int]) -> dict[Label, list[Label]]:
    """Return, for each spell that lower rows contradict, those rows in order of their start."""
    overruled = defaultdict(list)
    running: list[Label] = []
    for spell in sorted((s for s in lines if s.start < s.end), key=attrgetter("start")):
        running = [other for other in running if other.end > spell.start]
        for other in running:
            if _contradict(spell, other):
                upper, lower = sorted((spell, other), key=lines.__getitem__)
                overruled[upper].append(lower)
        running.append(spell)
    return overruled


def _contradict(one: Label, other: Label) -> bool:
    pairs = ((one.area, other.area), (one.own or one.activity, other.own or other.activity))
    return one.resident == other.resident and any(a and b and a != b for a, b in pairs)


def _outside(spell: Label, others: list[Label]) -> Iterator[Label]:
    """Yield the parts of a spell that none of the others, which overlap it, covers."""
    start = spell.start
    for other in others:
        if start < other.start:
            yield replace(spell, start=start, end=other.start)
        start = max(start, other.end)
    if start < spell.end or not others:
        yield replace(spell, start=start)
