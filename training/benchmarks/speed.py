"""What the engine costs, in CPU time of this process."""

import gc
import json
import sys
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from operator import attrgetter
from pathlib import Path
from random import Random
from time import process_time
from types import FunctionType, ModuleType

import numpy as np

from multiresident_engine.engine import Engine
from multiresident_engine.home import DAY, HOUR, SECOND, Change, Role
from multiresident_engine.learning.learner import Learned
from multiresident_engine.recording.playback import play

from ..markdown import Cell, table
from ..recording import Recording, read_recording
from ..replay import read_model
from ..simulation import Clues, Kit, Scenario, simulate

FORTY_SENSORS = Scenario(
    plan="bungalow", kit=frozenset({*Kit, Role.LOCK}) - {Kit.CONTROL}, clues=Clues.PERSON
)
"""The home of the published costs. It has two residents."""
SIZES = ((2, 40), (2, 400), (6, 200))
JUMP = 2 * HOUR
MONTH = 30 * DAY


class TimedEngine(Engine):
    """Notes the seconds of the calls that Home Assistant makes on its event loop."""

    def __init__(self, recording: Recording) -> None:
        self.seconds = defaultdict[str, list[float]](list)
        super().__init__(recording.home, read_model(), recording.changes[0].time)

    def advance(self, time: int) -> None:
        """Let time pass, timed."""
        self._timed(super().advance, time)

    def observe(self, change: Change) -> str | None:
        """Take in a change, timed."""
        return self._timed(super().observe, change)

    def take_job(self) -> Callable[[], Learned] | None:
        """Return a learning job, timed. The job itself runs off the loop."""
        return self._timed(super().take_job)

    def learn(self, outcome: Learned) -> None:
        """Take a job's outcome into use, timed."""
        self._timed(super().learn, outcome)

    def _timed[*Arguments, T](self, call: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        began = process_time()
        result = call(*arguments)
        self.seconds[call.__name__].append(process_time() - began)
        return result


def recordings(folders: Sequence[Path]) -> str:
    """Return a table of the time to play each recording, in all and for one call."""
    rows: list[list[Cell]] = []
    for folder in folders:
        recording = read_recording(folder)
        engine, changes = TimedEngine(recording), recording.changes
        seconds, days = _play(engine, changes), (changes[-1].time - changes[0].time) / DAY
        longest = 1000 * max(map(max, engine.seconds.values()))
        engine.advance(engine.time + JUMP)
        jump = 1000 * engine.seconds["advance"][-1]
        sizes = [len(recording.home.sensors), round(days), len(changes)]
        rows.append([folder.name, *map(str, sizes), seconds / days, longest, jump])
    header = ["Home", "Sensors", "Days", "Changes", "CPU a day, s", "Longest call, ms", "Jump, ms"]
    return table("Playing a recording, and then a jump of the clock by two hours:", header, rows)


def sizes(days: float) -> str:
    """Return a table of the time for one change, in simulated homes of several sizes."""
    rows: list[list[Cell]] = []
    for residents, sensors in SIZES:
        recording = crowd(simulate(replace(FORTY_SENSORS, residents=residents, days=days)), sensors)
        engine = TimedEngine(recording)
        seconds, steps = _play(engine, recording.changes), engine.seconds["observe"]
        median, tail = (1000 * np.percentile(steps, (50, 99))).tolist()
        counts = (residents, len(recording.home.sensors), round(len(steps) / days))
        rows.append([*map(str, counts), median, tail, seconds / days])
    header = ["Residents", "Sensors", "Changes a day", "Median, ms", "99th, ms", "CPU a day, s"]
    return table("One change, simulated:", header, rows)


def ageing(months: int) -> str:
    """Return a table of time, memory and stored size for each month of one simulated home."""
    header = ["Month", "CPU a day, s", "Engine, kB", "Objects held, thousands", "Stored, kB"]
    recording = simulate(replace(FORTY_SENSORS, days=months * MONTH / DAY))
    title = f"Month by month, simulated, with {len(recording.home.sensors)} sensors:"
    return table(title, header, _months(recording, months))


def crowd(recording: Recording, sensors: int) -> Recording:
    """Add PIRs up to a number of sensors. Each fires with its area's own half of the time."""
    home, random = recording.home, Random(0)
    pirs = [key for key, sensor in home.sensors.items() if sensor.role is Role.MOTION]
    copied = {f"pir_{n}": pirs[n % len(pirs)] for n in range(sensors - len(home.sensors))}
    changes = list(recording.changes)
    for key, original in copied.items():
        lag: int | None = None
        for change in recording.changes:
            if change.entity == original:
                if change.state == "on":
                    lag = random.randrange(3 * SECOND) if random.random() < 0.5 else None
                if lag is not None:
                    changes.append(Change(change.time + lag, key, change.state))
    added = {key: home.sensors[original] for key, original in copied.items()}
    changes.sort(key=attrgetter("time", "entity"))
    return Recording(replace(home, sensors={**home.sensors, **added}), changes, recording.labels)


def _play(engine: Engine, changes: Sequence[Change]) -> float:
    """Return the seconds that some changes take, with the learning jobs."""
    began = process_time()
    for _ in play(engine, changes):
        engine.take_transitions()
    return process_time() - began


def _months(recording: Recording, months: int) -> Iterator[list[Cell]]:
    changes, start = recording.changes, recording.changes[0].time
    cuts = [bisect_left(changes, start + n * MONTH, key=attrgetter("time")) for n in range(months)]
    before = _objects()
    engine = Engine(recording.home, read_model(), start)
    for month, (first, last) in enumerate(zip(cuts, [*cuts[1:], None], strict=True), 1):
        seconds = _play(engine, changes[first:last]) * DAY / MONTH
        stored = len(json.dumps(engine.dump(), separators=(",", ":")))
        amounts = (size_of(engine), _objects() - before, stored)
        yield [str(month), seconds, *(str(amount // 1000) for amount in amounts)]


def size_of(root: object) -> int:
    """Return the bytes of all the data that an object reaches. A count of objects misses arrays."""
    sizes: dict[int, int] = {}
    waiting = [root]
    while waiting:
        item = waiting.pop()
        if id(item) not in sizes and not isinstance(item, (type, ModuleType, FunctionType)):
            sizes[id(item)] = sys.getsizeof(item)
            waiting += [item.base] if isinstance(item, np.ndarray) else gc.get_referents(item)
    return sum(sizes.values())


def _objects() -> int:
    gc.collect()
    return sys.getallocatedblocks()
