"""Finds a night in a resident's spells: the stretch in which sleep most outweighs waking."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..estimates import Spell
from ..home import AWAY, MINUTE, SECOND, Activity

# What a minute costs a stretch, against a minute of sleep. Sleep after a break must make up for it.
AWAKE_COST = 4.0
WAKEFUL_COST = 1.0  # in the small hours, when whoever is up has seldom started the day
UNKNOWN_COST = 0.5
AWAY_COST = 6.0
DROPPING_OFF = 30 * MINUTE  # sleep is shown up to this long after someone has lain down
SAME_TRIP = 5 * MINUTE  # back in the bedroom for less than this, it is still the same trip
SHORTEST_TRIP = 30 * SECOND  # nobody gets to a toilet and back in less: it is a stray detection


class Night(NamedTuple):
    """From falling asleep until waking for the last time."""

    start: int
    end: int
    area: str | None
    """Where most of it was spent."""
    asleep: int
    """Its length without the trips."""
    trips: int
    possible_trips: int
    """With the times at which their area was unknown, as when either of two in a bed gets up."""
    unknown: int
    """For how much of it nothing is known."""


class Window(NamedTuple):
    """The times within which a date's night is looked for."""

    earliest_end: int
    latest_start: int
    small_hours: tuple[int, int]


def find_night(spells: Sequence[Spell], window: Window) -> Night | None:
    """Return the night in some spells, which may not have ended by the last of them."""
    first, last = _best_stretch(spells, window)
    if not (within := spells[first:last]):
        return None
    slept = Counter[str]()
    for spell in within:
        if spell.activity is Activity.SLEEPING and spell.area:
            slept[spell.area] += spell.end - spell.start
    area = max(slept, key=slept.__getitem__, default=None)
    up = [spell for spell in within if _is_up(spell, area)]
    start, end = _lying_down(spells[:first], within[0]), within[-1].end
    return Night(
        start,
        end,
        area,
        asleep=end - start - sum(spell.end - spell.start for spell in up),
        trips=_trips([spell for spell in up if spell.area != area]),
        possible_trips=_trips(
            [s for s in within if s.area != area and s.activity is not Activity.SLEEPING]
        ),
        unknown=sum(s.end - s.start for s in within if not (s.area or s.activity)),
    )


def _best_stretch(spells: Sequence[Spell], window: Window) -> tuple[int, int]:
    """Return the slice of spells with the greatest sum, by Kadane's algorithm."""
    best, most, first, total = (0, 0), 0.0, 0, 0.0
    for index, spell in enumerate(spells):
        if total <= 0:
            if spell.start >= window.latest_start:
                break
            first, total = index, 0.0
        total += _weight(spell, *window.small_hours) * (spell.end - spell.start)
        if total > most and spell.end > window.earliest_end and spell.activity is Activity.SLEEPING:
            best, most = (first, index + 1), total
    return best


def _weight(spell: Spell, small_from: int, small_until: int) -> float:
    if spell.activity is Activity.SLEEPING:
        return 1.0
    if spell.area == AWAY:
        return -AWAY_COST
    if not spell.activity:
        return -UNKNOWN_COST
    return -WAKEFUL_COST if small_from <= spell.start < small_until else -AWAKE_COST


def _is_up(spell: Spell, area: str | None) -> bool:
    """Return whether a spell breaks the night. Stirring in bed does not, unless a user says so."""
    if spell.activity is Activity.SLEEPING:
        return False
    return spell.area not in (area, None) or bool(spell.correction and spell.activity)


def _trips(elsewhere: Sequence[Spell]) -> int:
    """Return how many trips some spells outside the bedroom make."""
    trips: list[list[Spell]] = []
    for spell in elsewhere:
        if not trips or spell.start - trips[-1][-1].end >= SAME_TRIP:
            trips.append([])
        trips[-1].append(spell)
    return sum(
        trip[-1].end - trip[0].start >= SHORTEST_TRIP or any(spell.correction for spell in trip)
        for trip in trips
    )


def _lying_down(before: Sequence[Spell], first: Spell) -> int:
    """Return when sleep began, which is a little before it could be told from resting there."""
    start = first.start
    for spell in reversed(before):
        if first.correction or spell.correction or not first.area or spell.area != first.area:
            break
        start = spell.start
    return max(start, first.start - DROPPING_OFF)
