"""Changes between last known values, which are what triggers fire on."""

from collections import deque
from collections.abc import Iterable
from typing import Any

from ..estimates import Subject, Transition

UNTAKEN = 1000  # bounds the queue for callers that never take from it


class Transitions:
    """Remembers the last known values of each resident, and of anyone."""

    def __init__(self) -> None:
        self._known: dict[tuple[str | None, Subject], frozenset[str]] = {}
        self._queue = deque[Transition](maxlen=UNTAKEN)
        self.muted = False
        """While set, changes are taken for corrections of knowledge, not for things happening."""

    def note(
        self,
        time: int,
        who: str | None,
        subject: Subject,
        values: Iterable[str],
        first: bool = False,
    ) -> None:
        """Note known values. They are no transition if it is the `first` known of somebody."""
        after = frozenset(values)
        before = self._known.get((who, subject), after)
        self._known[who, subject] = after
        if before != after and not (self.muted or first):
            left, taken = tuple(sorted(before - after)), tuple(sorted(after - before))
            self._queue.append(Transition(time, who, subject, left, taken))

    def known(self, who: str | None, subject: Subject) -> frozenset[str]:
        """Return the last known values."""
        return self._known.get((who, subject), frozenset())

    def take(self) -> list[Transition]:
        """Return the transitions since the last call."""
        taken = list(self._queue)
        self._queue.clear()
        return taken

    def dump(self) -> list[Any]:
        """Return what `load` needs."""
        return [[who, str(what), sorted(map(str, v))] for (who, what), v in self._known.items()]

    def load(self, saved: list[Any], residents: set[str], values: set[str]) -> None:
        """Take back what was known, unless it names a resident or a value that is gone."""
        self._known = {
            (who, Subject(subject)): frozenset(known)
            for who, subject, known in saved
            if (who is None or who in residents) and values.issuperset(known)
        }
