"""An opt-in, bounded copy of the state changes, for exports longer than the recorder's memory."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..engine.home import DAY, Change
from ..settings.config import HomeConfig
from ..states.units import convert

MAX_DAYS = 90
"""Far more than fine-tuning needs."""
MAX_DAY_BYTES = 4_000_000
"""About 60,000 changes: ten times what a busy home makes."""
MAX_DAY_CHANGES = 5_000
"""Of one entity, so that one that flaps crowds out no other."""


class Capture:
    """One file of changes for each UTC day, named by the day's number.

    A line holds a time, a key, a plain state and its unit, if any. One with no fourth item holds
    Home Assistant's own state, as release 0.1.0 wrote it.

    `add` and `take` are for the event loop, and the rest blocks.
    """

    def __init__(self, folder: Path, days: int, config: HomeConfig) -> None:
        self._folder, self._days, self.config = folder, days, config
        sensors = config.home.sensors
        self._levels = {key: s.above for key, s in sensors.items() if s.above is not None}
        self._sides: dict[str, bool | None] = {}
        self._day = 0
        self._counts: Counter[str] = Counter()
        self._pending: list[Change] = []

    def add(self, change: Change) -> None:
        """Note a change, if capture is switched on and the change says something."""
        if not self._days or self._same_side(change):
            return
        if self._day != (day := change.time // DAY):
            self._day, self._counts = day, Counter()
        self._counts[change.entity] += 1
        if self._counts[change.entity] <= MAX_DAY_CHANGES:
            self._pending.append(change)

    def take(self) -> list[Change]:
        """Hand over the changes that are still to be written."""
        pending, self._pending = self._pending, []
        return pending

    def write(self, changes: Iterable[Change]) -> None:
        """Append changes, and delete the days that are no longer to be kept."""
        lines = defaultdict(list)
        for change in changes:
            # A line starts with its break, so that one torn by a power cut spoils no other.
            unit = self.config.units.get(change.entity)
            line = f"\n{json.dumps([change.time, change.entity, change.state, unit])}"
            lines[change.time // DAY].append(line)
        for day, text in lines.items():
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with self._path(day).open("a", encoding="ascii") as file:
                if file.tell() < MAX_DAY_BYTES:
                    file.writelines(text)
        # Counted and not dated, so that a clock which jumps ahead deletes nothing.
        for day in sorted(self._files(), reverse=True)[self._days :]:
            self._path(day).unlink(missing_ok=True)

    def since(self) -> int | None:
        """Return the start of the first day that is kept."""
        return min(days) * DAY if (days := self._files()) else None

    def read(self, start: int, end: int) -> list[Change]:
        """Return the changes from `start` up to `end`, which are in one day."""
        changes = []
        with suppress(FileNotFoundError):
            for line in self._path(start // DAY).read_bytes().splitlines():
                with suppress(ValueError):
                    changes.append(self._change(*json.loads(line)))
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
        return [int(path.stem) for path in self._folder.glob("*.jsonl")]
