"""From a resident's probabilities to a state that neither flickers nor lags."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from ..home import MINUTE, Activity
from ..storage.schema import Between
from .possible import ACTIVITIES

CLEAR_LEAD = 0.25
"""Probability by which another activity must lead to be taken up at once."""
PATIENCE = 0.25
"""Lead, summed over minutes, at which an activity that is only a little ahead is taken up."""
SHOW, HIDE = 0.4, 0.25
"""The probabilities at which an activity comes to be shown, and stops being shown."""
CORRECTION_HOLDS = 30 * MINUTE
"""How long a correction of the present outranks the model, if the resident stays where they are."""

_OTHER = ACTIVITIES.index(Activity.OTHER)

type _Position = Annotated[int, Between(0, len(ACTIVITIES) - 1)]


@dataclass(slots=True)
class Verdict:
    """What one resident is taken to be doing. Activities are positions in `ACTIVITIES`."""

    place: int | None = None
    arrived: int = 0
    activity: _Position = _OTHER
    since: int = 0
    """When the place or the activity last changed."""
    sure: bool = False
    doubt: float = 0.0
    """The lead that other activities have had over this one, summed over minutes."""
    corrected: _Position | None = None
    """What the user said they are doing."""
    corrected_at: int = 0

    def move(self, time: int, place: int) -> None:
        """Note that they have come to another place."""
        self.place, self.arrived, self.since = place, time, time
        self.corrected = None

    def shift(self, step: int) -> None:
        """Keep every duration as it is when the clock jumps."""
        self.arrived += step
        self.since += step
        self.corrected_at += step

    def weigh(self, time: int, chances: Sequence[float], *, tick: bool) -> None:
        """Take in probabilities, which are zero for what cannot happen in their place."""
        if self.corrected is not None:
            if chances[self.corrected] and 0 <= time - self.corrected_at < CORRECTION_HOLDS:
                self.activity, self.sure = self.corrected, True
                return
            self.corrected = None
        top = max(chances)
        lead = top - chances[self.activity]
        if tick:
            self.doubt = self.doubt + lead if lead else 0.0
        if lead and (
            lead >= CLEAR_LEAD
            or self.doubt >= PATIENCE
            or self.arrived == time
            or not chances[self.activity]
        ):
            self.activity, self.since, self.sure, self.doubt = chances.index(top), time, False, 0.0
        self.sure = chances[self.activity] >= (HIDE if self.sure else SHOW)
