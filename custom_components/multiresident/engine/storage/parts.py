"""The four parts of the saved state. Damage to one costs nothing of another."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from enum import StrEnum
from typing import Any

from ..schema import DamageError, decode


class Part(StrEnum):
    """A part of the saved state, from the most precious to the least."""

    CORRECTIONS = "corrections"
    """What users have said. Nothing can bring it back."""
    TIMELINE = "timeline"
    """What was estimated, and the model's inputs at the time."""
    LEARNED = "learned"
    """The map, the sensors' statistics and the habits, which can be learned again."""
    PRESENT = "present"
    """Beliefs and timers, which are out of date within the hour."""


VERSIONS = {Part.CORRECTIONS: 1, Part.TIMELINE: 1, Part.LEARNED: 2, Part.PRESENT: 1}
"""Of each part's format. Version 1 of `LEARNED` held all four: see `migration`."""

type Saved = Mapping[Part, Any]
"""Any of the parts, as plain JSON."""

READ_ERRORS = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)
"""What data of the wrong shape makes its reader raise."""


class StateError(ValueError):
    """A part of the saved state cannot be read."""

    def __init__(self, part: Part, cause: Exception) -> None:
        super().__init__(f"the saved {part} is damaged: {cause!r}")
        self.part = part


def decode_part[T](
    kind: type[T], part: Part, saved: Saved, damage: dict[Part, DamageError]
) -> T | None:
    """Return a part if it is there, noting in `damage` why it lost any of its records."""
    skipped: list[DamageError] = []
    value = decode(kind, saved[part], skipped) if part in saved else None
    if skipped:
        damage[part] = skipped[0]
    return value


@contextmanager
def reading(part: Part, saved: Saved) -> Iterator[None]:
    """Put a failure down to a part of the saved state, if that part is there."""
    try:
        yield
    except READ_ERRORS as error:
        if part not in saved:
            raise
        raise StateError(part, error) from error
