"""A resident's scene or music that follows them, beside a motion timer in each room."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from multiresident_engine.home import MINUTE, SECOND, Activity, Home

from ...markdown import Cell, table
from ...recording import Label
from .room_lights import detections, rooms, timer
from .run import Automation, Device, Run, Runs, note
from .spans import Span, covers, length, merged, while_in, within, without

HOURS = (7, 22)
"""The blueprint's defaults. The timer keeps to them too, and no others are judged."""
TIMER = 5
"""Minutes from when a room's sensors go off."""
SHORTEST_STAY = 2 * MINUTE
"""Less is an errand, on which nobody wants it."""
STAYS_ON = MINUTE
"""A stop cuts someone off if they have the room to themselves for this much longer."""


class Tally(NamedTuple):
    """What one resident's music did in one room, or several."""

    wanted: int
    """Time for which they had the room to themselves, awake."""
    followed: int
    """The part of that for which it played."""
    on_others: int
    """Time played with another resident there."""
    for_nobody: int
    starts: int
    wrong: int
    """Starts while they were not there alone."""
    on_sleepers: int
    """Starts with anyone asleep in the room."""
    cuts: int


def automations(home: Home) -> list[Automation]:
    """Return one for each resident."""
    return [
        Automation(
            "follow_me",
            {
                "resident": Device(who),
                "rooms": rooms(home),
                "memory": (memory := f"input_text.following_{index}"),
                "on_start": note(_topic(who), "{{ area_id }}"),
                "on_stop": note(_topic(who)),
            },
            helper=memory,
        )
        for index, who in enumerate(home.residents)
    ]


def tally(played: Sequence[Span], who: str, there: Sequence[Label], hours: Sequence[Span]) -> Tally:
    """Judge when a resident's music played in a room by the spells there, during some hours."""
    own = merged((s.start, s.end) for s in there if s.resident == who)
    others = merged((s.start, s.end) for s in there if s.resident != who)
    asleep = merged((s.start, s.end) for s in there if s.activity is Activity.SLEEPING)
    alone = without(own, others)
    stays = [(start, end) for start, end in without(alone, asleep) if end - start >= SHORTEST_STAY]
    wanted, heard = within(stays, hours), within(played, hours)
    starts = [start for start, _ in played if covers(hours, start)]
    lasting = [(start, end - STAYS_ON) for start, end in wanted]
    return Tally(
        wanted=length(wanted),
        followed=length(within(heard, wanted)),
        on_others=length(within(heard, others)),
        for_nobody=length(without(heard, own + others)),
        starts=len(starts),
        wrong=sum(not covers(alone, start) for start in starts),
        on_sleepers=sum(covers(asleep, start) for start in starts),
        cuts=sum(covers(lasting, stop) for _, stop in played),
    )


def report(title: str, runs: Runs) -> str:
    """Return the table."""
    header = (
        "Home",
        "Played by",
        "Time alone that it covers",
        "Minutes on others",
        "Minutes for nobody",
        "Starts",
        "Wrong starts",
        "Starts on a sleeper",
        "Stops on them",
    )
    rows = [(name, *row) for name, (run,) in runs.items() for row in _rows(run)]
    return table(f"Follow me, for each resident and day. {title}", header, rows)


def _rows(run: Run) -> Iterator[tuple[Cell, ...]]:
    home, end, hours = run.recording.home, run.period[1], _daytime(run)
    ours, timed = [Tally(*[0] * len(Tally._fields))], [Tally(*[0] * len(Tally._fields))]
    for room in rooms(home):
        there = [spell for spell in run.recording.labels if spell.area == room]
        moving = timer(within(detections(run, room), hours), TIMER, end)
        for who in home.residents:
            ours.append(tally(while_in(room, run.noted(_topic(who)), end), who, there, hours))
            timed.append(tally(moving, who, there, hours))
    days = run.days * len(home.residents)
    for name, tallies in (("the blueprint", ours), (f"{TIMER}-minute timer", timed)):
        total = Tally(*map(sum, zip(*tallies, strict=True)))
        yield (
            name,
            f"{total.followed / total.wanted:.0%}" if total.wanted else None,
            *(f"{span / MINUTE / days:.0f}" for span in (total.on_others, total.for_nobody)),
            *(f"{count / days:.1f}" for count in (total.starts, total.wrong)),
            total.on_sleepers / days,
            f"{total.cuts / days:.1f}",
        )


def _daytime(run: Run) -> list[Span]:
    zone = run.recording.home.zone

    def at(day: date, hour: int) -> int:
        return round(datetime.combine(day, time(hour), zone).timestamp() * SECOND)

    first = datetime.fromtimestamp(run.period[0] / SECOND, zone).date()
    days = (first + timedelta(count) for count in range(int(run.days) + 2))
    return within([(at(day, HOURS[0]), at(day, HOURS[1])) for day in days], [run.period])


def _topic(resident: str) -> str:
    return f"following {resident}"
