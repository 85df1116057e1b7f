"""Recognising a name however it was typed."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from multiresident_engine.recording.formats import as_text

LISTED = 15
"""The most names that an error message lists."""


def fold(text: str) -> str:
    """Return what `Living Room`, `living-room` and `living_room` have in common."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", text).strip().casefold())


class Names[T: str]:
    """The names that a cell or a key may hold."""

    def __init__(self, what: str, names: Iterable[T]) -> None:
        self._what = what
        self._exact = {str(name): name for name in names}
        self._folded: dict[str, set[T]] = {}
        for name in self._exact.values():
            for spelling in (name, as_text(name)):
                self._folded.setdefault(fold(spelling), set()).add(name)

    def find(self, text: str) -> T | None:
        """Return the one name that is meant, if there is one."""
        if text in self._exact:
            return self._exact[text]
        matches = self._folded.get(fold(text), set())
        return next(iter(matches)) if len(matches) == 1 else None

    def pick(self, text: str) -> T:
        """Return the name that is meant, or raise a ValueError that helps to correct it."""
        if (name := self.find(text)) is not None:
            return name
        problem = f"{text!r} is not {self._what}"
        if close := get_close_matches(text, self._exact, n=1):
            problem += f"; did you mean {close[0]!r}?"
        elif 0 < len(self._exact) <= LISTED:
            problem += f"; use one of {', '.join(self._exact)}"
        raise ValueError(problem)
