"""An opt-in, bounded copy of the state changes, for exports longer than the recorder's memory."""

import json
import os
import threading
from collections import Counter, deque
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from ..engine.estimates import Jump
from ..engine.home import DAY, Change
from ..settings.config import HomeConfig
from ..states.units import convert

MAX_DAYS = 90
"""Far more than fine-tuning needs."""
MAX_DAY_BYTES = 4_000_000
"""About 60,000 changes: ten times what a busy home makes."""
MAX_DAY_CHANGES = 5_000
"""Of one entity, so that one that flaps crowds out no other."""
MAX_PENDING = 100_000
"""Changes that wait in memory for room on the disk: two weeks of a busy home."""

type _Row = tuple[int, str, str, *tuple[str | None, ...]]


class Capture:
    """One file of changes for each UTC day, named by the day's number.

    A line holds a time, a key, a plain state and its unit, if any. One with no fourth item holds
    Home Assistant's own state, as release 0.1.0 wrote it. The file `order` lists the days, from the
    one that was begun last.

    `add` and `follow` are for the event loop, and the rest blocks.
    """

    def __init__(self, folder: Path, days: int, config: HomeConfig) -> None:
        self._folder, self._days, self.config = folder, days, config
        sensors = config.home.sensors
        self._levels = {key: s.above for key, s in sensors.items() if s.above is not None}
        self._sides: dict[str, bool | None] = {}
        self._day = 0
        self._counts: Counter[str] = Counter()
        self._pending = deque[_Row | Jump](maxlen=MAX_PENDING)
        self._writing = threading.Lock()

    def add(self, change: Change) -> None:
        """Note a change, if capture is switched on and the change says something."""
        if not self._days or self._same_side(change):
            return
        if self._day != (day := change.time // DAY):
            self._day, self._counts = day, Counter()
        self._counts[change.entity] += 1
        if self._counts[change.entity] <= MAX_DAY_CHANGES:
            unit = self.config.units.get(change.entity)
            self._pending.append((change.time, change.entity, change.state, unit))

    def follow(self, jump: Jump) -> None:
        """Have what was captured under a wrong clock moved to its right time."""
        if self._days and jump.misdated:
            self._pending.append(jump)

    def write(self) -> None:
        """Append the changes, and delete the days that are no longer to be kept.

        What cannot be written waits for the next call.
        """
        with self._writing:
            taken = deque(self._pending.popleft() for _ in range(len(self._pending)))
            try:
                while taken:
                    self._write_next(taken)
            finally:
                self._pending.extendleft(reversed(taken))
                self._delete_old()

    def _write_next(self, taken: deque[_Row | Jump]) -> None:
        """Write the first jump, or the first changes of one day, and remove that from `taken`."""
        if isinstance(jump := taken[0], Jump):
            rows = self._cut(*jump.misdated) if jump.misdated else []
            taken.popleft()
            taken.extendleft((row[0] + jump.step, *row[1:]) for row in reversed(rows))
            return
        day = taken[0][0] // DAY
        same = takewhile(lambda row: not isinstance(row, Jump) and row[0] // DAY == day, taken)
        # A line starts with its break, so that one torn by a power cut spoils no other.
        lines = [f"\n{json.dumps(row)}" for row in same]
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self._path(day).open("a", encoding="ascii") as file:
            if file.tell() < MAX_DAY_BYTES:
                file.writelines(lines)
        for _ in lines:
            taken.popleft()

    def _cut(self, start: int, end: int) -> list[_Row]:
        """Take out the rows of a stretch of time that were the last to be written."""
        rows: list[_Row] = []
        for day in [day for day in reversed(self._files()) if start // DAY <= day <= end // DAY]:
            lines = self._path(day).read_bytes().split(b"\n")
            # Under a clock that was behind, they follow that day's own, which end later.
            while lines and ((row := _row(lines[-1])) is None or start <= row[0] <= end):
                lines.pop()
                if row:
                    rows.append(row)
                    end = row[0]
            if lines:
                os.truncate(self._path(day), len(b"\n".join(lines)))
            else:
                self._path(day).unlink()
        return rows[::-1]

    def _delete_old(self) -> None:
        """Keep the files that were begun last, whatever dates a wrong clock has given them."""
        order, listed = self._folder / "order", []
        with suppress(FileNotFoundError):
            listed = [int(word) for word in order.read_bytes().split() if word.isdigit()]
        rank = {day: index for index, day in enumerate(listed)}
        days = sorted(self._files(), key=lambda day: (rank.get(day, -1), -day))
        for day in days[self._days :]:
            self._path(day).unlink(missing_ok=True)
        if not (kept := days[: self._days]):
            order.unlink(missing_ok=True)
        elif kept != listed:
            order.write_text(" ".join(map(str, kept)), encoding="ascii")

    def since(self) -> int | None:
        """Return the start of the first day that is kept."""
        return min(days) * DAY if (days := self._files()) else None

    def read(self, start: int, end: int) -> list[Change]:
        """Return the changes from `start` up to `end`, which are in one day."""
        changes = []
        with suppress(FileNotFoundError):
            lines = self._path(start // DAY).read_bytes().splitlines()
            changes = [self._change(*row) for row in map(_row, lines) if row]
        return [change for change in changes if start <= change.time < end]

    def _change(self, time: int, key: str, state: str, *unit: str | None) -> Change:
        if not unit:
            return Change(time, key, self.config.spell(key, state))
        # The level may have been set again since, in another unit.
        return Change(time, key, convert(state, unit[0], self.config.units.get(key)))

    def _same_side(self, change: Change) -> bool:
        """Return whether a power meter, which may report every second, has crossed nothing."""
        if change.entity not in self._levels:
            return False
        side = None
        with suppress(ValueError):
            side = float(change.state) > self._levels[change.entity]
        before, self._sides[change.entity] = self._sides.get(change.entity), side
        return side is not None and side == before

    def _path(self, day: int) -> Path:
        return self._folder / f"{day}.jsonl"

    def _files(self) -> list[int]:
        return sorted(int(p.stem) for p in self._folder.glob("*.jsonl") if p.stem.isdecimal())


def _row(line: bytes) -> _Row | None:
    """Return what a line holds, unless it is torn or damaged."""
    with suppress(ValueError):
        match json.loads(line):
            case [int(time), str(key), str(state)]:
                return time, key, state
            case [int(time), str(key), str(state), str() | None as unit]:
                return time, key, state, unit
    return None
