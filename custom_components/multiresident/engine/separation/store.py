"""The separator's state as plain JSON, filed under keys so that it outlives reconfiguration."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import permutations
from typing import Annotated, Any, NamedTuple

import numpy as np

from ..home import Home, Resident
from ..schema import Between, decode
from ..space.whereabouts import Array
from .cutter import Cutter, OpenTrack
from .features import GENERAL
from .learning import DECIMALS, Separation, can_name
from .tracks import Anchor, Track, Visit


class _Row(NamedTuple):
    number: int
    hour: float
    weekday: int
    visits: tuple[Visit, ...]
    fired: str
    apart: tuple[int, ...]
    absent: tuple[str, ...]
    told: str | None
    credit: dict[str, Annotated[float, Between(0)]]
    anchors: tuple[Anchor, ...]


@dataclass(frozen=True, slots=True)
class _Saved:
    residents: list[tuple[str, list[str]]]
    areas: list[str]
    sensors: list[tuple[str, str]]
    centres: Array
    past: Array
    recent: Array
    tracks: list[_Row]
    open: list[OpenTrack]
    absent: list[str]
    count: int
    presence: Array
    """As the last job had it."""
    presence_now: Array

    def __post_init__(self) -> None:
        counts = self.past, self.recent, self.presence, self.presence_now
        if min(table.min() for table in counts) < 0:
            raise ValueError("a count is negative")


def dump(home: Home, cutter: Cutter, separation: Separation, presence: Array) -> dict[str, Any]:
    """Return the state. A track's sensors are a mask over the list of them, in hex."""
    bits = {key: 1 << position for position, key in enumerate(home.sensors)}
    return {
        "residents": [[key, _own(clues)] for key, clues in home.residents.items()],
        "areas": list(home.areas),
        "sensors": [[key, sensor.area] for key, sensor in home.sensors.items()],
        "centres": separation.centres.tolist(),
        "past": separation.past.tolist(),
        "recent": separation.recent.tolist(),
        "tracks": [_pack(track, bits) for track in cutter.tracks],
        "open": [asdict(track) for track in cutter.open],
        "absent": list(cutter.absent),
        "count": cutter.count,
        "presence": separation.presence.tolist(),
        "presence_now": presence.tolist(),
    }


def restore(home: Home, section: Mapping[str, Any]) -> tuple[Cutter, Separation, Array]:
    """Return the saved state of whatever is still in the home."""
    saved = decode(_Saved, section)
    # What a sensor saw in one area says nothing of the area it was moved to.
    sensors = [
        key if key in home.sensors and home.sensors[key].area == area else None
        for key, area in saved.sensors
    ]
    cutter = Cutter(home)
    tracks = (_unpack(row, sensors, home) for row in saved.tracks)
    cutter.tracks = [track for track in tracks if track.visits]
    cutter.open = [
        track
        for track in saved.open
        if {*track.sensors} <= {*sensors}
        and {visit.area for visit in track.visits(track.since)} <= home.areas.keys()
        and {*track.absent, *filter(None, [track.told])} <= home.residents.keys()
        and all(anchor.resident in home.residents for anchor in track.anchors)
    ]
    cutter.absent = [key for key in saved.absent if key in home.residents]
    cutter.count = saved.count

    separation = Separation.blank(home)
    places = {*home.areas, *home.sensors}
    before = {key: places & {*own} for key, own in saved.residents if key in home.residents}
    after = {key: {*_own(home.residents[key])} for key in before}
    # Two who have exchanged all their clues were taken for each other, and so were their habits.
    crossed = {
        a
        for a, b in permutations(before, 2)
        if before[a] == after[b] != before[b] == after[a] and before[a] and before[b]
    }
    trusted = [None if key in crossed else key for key, _ in saved.residents]
    residents = _match(trusted, home.residents)
    areas = _match(saved.areas, home.areas)
    columns = _match([*GENERAL, *sensors], [*GENERAL, *home.sensors])
    for name, (old, new) in (("centres", columns), ("past", areas), ("recent", areas)):
        values = getattr(saved, name)[np.ix_(residents[0], old)]
        getattr(separation, name)[np.ix_(residents[1], new)] = values
    presence = separation.presence.copy()
    separation.presence[residents[1]] = saved.presence[residents[0]]
    presence[residents[1]] = saved.presence_now[residents[0]]
    if crossed:
        cutter.tracks = [replace(track, credit={}) for track in cutter.tracks]
        return cutter, separation, presence
    if any(before[key] - after[key] for key in before) or (
        separation.recent.any() and not can_name(cutter.tracks, home)
    ):
        # The next job would name these tracks again, by clues that did not hold in their time.
        past = (separation.past + separation.recent).round(DECIMALS)
        separation = replace(separation, past=past, recent=np.zeros_like(past))
        cutter.tracks = []
    given = {place for key in before for place in after[key] - before[key]}
    for column, area in enumerate(home.areas):
        if area in given:
            others = [area not in clues.areas for clues in home.residents.values()]
            separation.past[others, column] = separation.recent[others, column] = 0
    return cutter, separation, presence


def _own(clues: Resident) -> list[str]:
    return [*clues.areas, *clues.sensors]


def _match(old: Sequence[str | None], new: Iterable[str]) -> tuple[list[int], list[int]]:
    """Return the old and the new positions of the keys that are in both."""
    position = {key: index for index, key in enumerate(new)}
    kept = [(index, position[key]) for index, key in enumerate(old) if key in position]
    return [index for index, _ in kept], [index for _, index in kept]


def _pack(track: Track, bits: Mapping[str, int]) -> tuple[Any, ...]:
    fired = f"{sum(map(bits.__getitem__, track.sensors)):x}"
    clues = track.apart, track.absent, track.told, track.credit, track.anchors
    return track.number, track.hour, track.weekday, track.visits, fired, *clues


def _unpack(row: _Row, sensors: Sequence[str | None], home: Home) -> Track:
    number, hour, weekday, visits, fired, apart, absent, told, credit, anchors = row
    mask = int(fired, 16)
    return Track(
        number=number,
        hour=hour,
        weekday=weekday,
        visits=tuple(visit for visit in visits if visit.area in home.areas),
        sensors=tuple(key for bit, key in enumerate(sensors) if key and mask >> bit & 1),
        apart=apart,
        absent=tuple(key for key in absent if key in home.residents),
        told=told if told in home.residents else None,
        credit=credit,
        anchors=tuple(anchor for anchor in anchors if anchor.resident in home.residents),
    )
