"""Plays histories through the engine, and notes what it says of each day."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from threadpoolctl import threadpool_limits

from multiresident_engine.days.dates import date_of
from multiresident_engine.days.figures import Day
from multiresident_engine.days.routine import Deviation, Routine, Verdict
from multiresident_engine.engine import Engine
from multiresident_engine.home import MINUTE, Change
from multiresident_engine.recording.playback import play
from multiresident_engine.storage.parts import Saved

from ...recording import Recording
from ...replay.run import read_model

LOOK = 15 * MINUTE
"""How often `routine` is read."""


@dataclass
class Run:
    """What was said of each resident on each date."""

    days: dict[tuple[str, int], tuple[Day, Routine]] = field(default_factory=dict)
    """As `get_summary` has them in the end."""
    found: dict[tuple[str, int], set[Deviation]] = field(default_factory=lambda: defaultdict(set))
    """Every reason that `routine` gave, if only for a while."""
    states: dict[int, Saved] = field(default_factory=dict)
    """The engine's state at the times that were asked for."""

    @property
    def judged(self) -> list[tuple[str, int]]:
        """The residents' days after the time of learning."""
        return [key for key, (_, r) in self.days.items() if r.verdict is not Verdict.LEARNING]


def run(recording: Recording, saves: Iterable[int] = ()) -> Run:
    """Play a whole recording from knowing nothing, and keep the state at some times."""
    home, changes = recording.home, recording.changes
    engine, result = Engine(home, read_model(), changes[0].time), Run()
    played = changes[0].time - 1
    for time in (*sorted(saves), changes[-1].time):
        _watch(engine, [c for c in changes if played < c.time <= time], time, result)
        result.states[played := time] = json.loads(json.dumps(engine.dump()))
    for resident in home.residents:
        for date in range(date_of(home, changes[0].time), date_of(home, engine.time - 1) + 1):
            result.days[resident, date] = engine.days.day(resident, date)
    return result


def resume(recording: Recording, state: Saved, start: int, end: int) -> Run:
    """Play a stretch of a recording from a state that another history has led to."""
    engine, result = Engine(recording.home, read_model(), start, state), Run()
    levels = {change.entity: change.state for change in recording.changes if change.time <= start}
    changes = [Change(start, entity, level) for entity, level in levels.items()]
    changes += [change for change in recording.changes if start < change.time <= end]
    _watch(engine, changes, end, result)
    return result


def _watch(engine: Engine, changes: Sequence[Change], until: int, result: Run) -> None:
    looked = None
    with threadpool_limits(1):
        for _ in play(engine, changes, until):
            engine.take_transitions()
            if engine.time // LOOK == looked:
                continue
            looked = engine.time // LOOK
            for resident, today in engine.days.today().items():
                key = resident, date_of(engine.home, today.midnight)
                result.found[key].update(each.deviation for each in today.routine.findings)
