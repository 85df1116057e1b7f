"""What each kind of evidence adds, for composed couples with one PIR a room and a front door."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from random import Random
from statistics import fmean
from typing import NamedTuple

from multiresident_engine.home import HOUR, Role

from ..composition import Household, Phone, Pir, SourceDays, compose, draw
from ..markdown import Cell, table
from ..recording import Recording
from ..replay import replay
from ..scoring import score
from ..simulation import Kit
from ..simulation.signs import Use, with_sign, with_tracker

LIVING, DINING, OFFICE, BEDROOM = "living_room", "dining_room", "office", "bedroom_1"
PHONE = Phone(leaving=(60, 300), returning=(-90, 120), forgotten=0, drops_out=0)


class Addition(NamedTuple):
    """Signs and trackers are the first resident's."""

    kit: frozenset[Kit | Role] = frozenset()
    uses: tuple[Use, ...] = ()
    tracker: bool = False
    phones: bool = False
    office: bool = False


SIGN, COUNT = (Use(area=LIVING),), frozenset({Role.COUNT})
ADDITIONS = {
    "nothing": Addition(),
    "a room tracker for one": Addition(tracker=True),
    "an office that is one's own": Addition(office=True),
    "phones": Addition(phones=True),
    "a bed sensor each": Addition(frozenset({Kit.BED})),
    "a sign in the living room": Addition(uses=SIGN),
    "a count in the dining room": Addition(COUNT),
    "that sign and that count": Addition(COUNT, SIGN),
    "that sign, left on half the time": Addition(uses=(Use(area=LIVING, left_on=0.5),)),
    "that sign, used by both alike": Addition(uses=(Use(area=LIVING, borrowed=0.7),)),
    "a phone that charges by the bed": Addition(uses=(Use(area=BEDROOM, shortest=2 * HOUR),)),
    "desks": Addition(frozenset({Role.DESK})),
    "a lock": Addition(frozenset({Role.LOCK})),
    "buttons": Addition(frozenset({Role.BUTTON})),
    "lights, half switched by hand": Addition(frozenset({Role.LIGHT})),
}
STARTS = {"no clue": Addition(), "phones and an office": Addition(phones=True, office=True)}


def couples(first: int, days: float) -> Iterator[Household]:
    """Yield couples with one bedroom, a dining room, and an office in which the first works."""
    for seed in count(first):
        drawn = draw(seed, 2, days)
        one, other = drawn.residents
        rooms = one.bedroom, other.bedroom, one.table, one.desk
        if rooms == (BEDROOM, BEDROOM, DINING, OFFICE) and other.desk != OFFICE:
            pirs = {area: drawn.pirs.get(area, Pir()) for area in drawn.plan.areas}
            yield replace(drawn, pirs=pirs, radars={}, guests=False, pets=False)


def dressed(source: SourceDays, couple: Household, start: Addition, more: Addition) -> Recording:
    """Return the same lives with some more evidence."""
    phone = PHONE if start.phones or more.phones else None
    one, other = (replace(member, areas=(), phone=phone) for member in couple.residents)
    one = replace(one, areas=(OFFICE,) * (start.office or more.office))
    recording = compose(source, replace(couple, residents=(one, other), kit=more.kit | {Kit.EXIT}))
    sensors = recording.home.sensors.items()
    kept = {key: s for key, s in sensors if s.role is not Role.COUNT or s.area == DINING}
    recording = replace(recording, home=replace(recording.home, sensors=kept))
    chance = Random(f"signs/{couple.seed}")
    for use in more.uses:
        recording = with_sign(recording, one.name, use, chance)
    return with_tracker(recording, one.name, chance) if more.tracker else recording


def figures(
    source: SourceDays, households: Sequence[Household], start: Addition, more: Addition
) -> tuple[float, float]:
    """Return the mean `who` and `counts`."""
    scores = []
    for couple in households:
        recording = dressed(source, couple, start, more)
        result = replay(recording.home, recording.changes)
        scores.append(score(recording, result.timeline, households=result.households))
    return fmean(each.who or 0 for each in scores), fmean(each.counts or 0 for each in scores)


def evidence_table(
    source: SourceDays, households: Sequence[Household], progress: Callable[[str], object]
) -> str:
    """Return the scores with nothing added, and the change that each addition makes."""
    rows: list[list[Cell]] = []
    plain: list[float] = []
    for name, more in ADDITIONS.items():
        progress(name)
        row = [x for start in STARTS.values() for x in figures(source, households, start, more)]
        changes = [f"{now - before:+.2f}" for now, before in zip(row, plain, strict=False)]
        rows.append([name, *(changes or row)])
        plain = plain or row
    header = [f"{column}, from {start}" for start in STARTS for column in ("who", "counts")]
    return table("Composed couples, with one PIR a room:", ("Added", *header), rows)
