"""A history played through the engine that the integration runs."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from multiresident_engine.activity.model import SHIPPED, Model, ModelError, load_model
from multiresident_engine.engine import Engine
from multiresident_engine.estimates import Correction, Estimate, Household
from multiresident_engine.home import Change, Home
from multiresident_engine.parameters import Parameters
from multiresident_engine.recording.formats import Label
from multiresident_engine.recording.playback import play

from ..errors import InputError
from .rows import Row

type Tell = Callable[[int, Correction], None]


class Event(NamedTuple):
    """A sensor turned on, and who it was taken to be at that moment."""

    time: int
    entity: str
    resident: str | None


@dataclass
class Replay:
    """Everything the engine said between `start` and `end`, each list in time order."""

    engine: Engine
    start: int
    end: int
    timeline: list[Row] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    households: list[tuple[int, Household]] = field(default_factory=list)
    corrected: int = 0
    """How many corrections ended within the history, and so were given."""


def read_model(path: Path = SHIPPED) -> Model:
    """Return the activity model in a file."""
    try:
        return load_model(path.read_bytes())
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    except ModelError as error:
        raise InputError(f"{path} is not a usable model: {error}") from error


def replay(
    home: Home,
    changes: Sequence[Change],
    model: Model | None = None,
    *,
    corrections: Iterable[Label] = (),
    labels: Iterable[Label] = (),
    habits: bool = True,
    hindsight: bool = False,
    parameters: Parameters | None = None,
    watch: Callable[[Engine], object] | None = None,
) -> Replay:
    """Play changes, in time order, through an engine that starts knowing nothing.

    Each correction is given when its spell has ended, as a user would give it, and each of `labels`
    as a label entity would. `watch` is shown the engine after every step. With `hindsight`, the
    timeline is what the engine has of each day a day later.
    """
    start, end = changes[0].time, changes[-1].time
    engine = Engine(home, model or read_model(), start, habits=habits, parameters=parameters)
    due = [s for s in corrections if start < s.end <= end and (s.area or s.activity)]
    result = Replay(engine, start, end, corrected=len(due))
    told: list[tuple[Label, Tell]] = [(spell, engine.correct) for spell in due]
    told += [(s, engine.label) for s in labels if start < s.end <= end and s.activity]
    estimates: dict[str, Estimate] = {}
    rows: dict[str, Row] = {}
    later = None
    if hindsight:
        # It loads scipy, which a plain replay starts faster without.
        from .hindsight import Hindsight

        later = Hindsight(engine)
    # The engine's matrices are so small that a second thread only waits.
    with threadpool_limits(1):
        for change, mover in _steps(engine, changes, told):
            if change and _is_event(change, mover, home):
                result.events.append(Event(change.time, change.entity, mover))
            if not result.households or result.households[-1][1] is not engine.household:
                result.households.append((engine.time, engine.household))
            for resident, estimate in engine.estimates.items():
                if estimates.get(resident) is estimate:
                    continue
                estimates[resident] = estimate
                row = Row(engine.time, resident, *_values(estimate))
                if resident not in rows or rows[resident][1:] != row[1:]:
                    rows[resident] = row
                    result.timeline.append(row)
            if watch:
                watch(engine)
            if later:
                later.watch()
            engine.take_transitions()
    if later:
        result.timeline = later.rows(result.timeline)
    return result


_values = attrgetter(*Row._fields[2:])


def _is_event(change: Change, mover: str | None, home: Home) -> bool:
    # The closing of a door has a mover too, but the events are of sensors that turn on.
    if change.state == "off" or change.entity not in home.sensors:
        return False
    return change.state == "on" or mover is not None


def _steps(
    engine: Engine, changes: Sequence[Change], told: list[tuple[Label, Tell]]
) -> Iterator[tuple[Change | None, str | None]]:
    played = 0
    for spell, tell in sorted(told, key=lambda each: each[0].end):
        upto = bisect_right(changes, spell.end, key=attrgetter("time"))
        yield from play(engine, changes[played:upto], spell.end)
        played = upto
        span = (spell.start, spell.end)
        tell(spell.end, Correction(spell.resident, spell.area, spell.activity, span, spell.own))
        yield None, None
    yield from play(engine, changes[played:])
