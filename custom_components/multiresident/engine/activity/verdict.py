"""From a resident's probabilities to a state that neither flickers nor lags."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..home import MINUTE, Activity
from .possible import ACTIVITIES

CLEAR_LEAD = 0.25
"""Probability by which another activity must lead to be taken up at once."""
PATIENCE = 0.25
"""Lead, summed over minutes, at which an activity that is only a little ahead is taken up."""
SHOW, HIDE = 0.4, 0.25
"""The probabilities at which an activity comes to be shown, and stops being shown."""
WORD = 30 * MINUTE
"""How long a correction of the present outranks the model, if the resident stays where they are."""


@dataclass(slots=True)
class Verdict:
    """What one resident is taken to be doing. Activities are positions in `ACTIVITIES`."""

    place: int | None = None
    arrived: int = 0
    activity: int = ACTIVITIES.index(Activity.OTHER)
    since: int = 0
    """When the place or the activity last changed."""
    sure: bool = False
    doubt: float = 0.0
    """The lead that other activities have had over this one, summed over minutes."""
    word: int | None = None
    """What the user said they are doing."""
    word_time: int = 0
    word_learned: bool = True

    def move(self, time: int, place: int) -> None:
        """Note that they have come to another place."""
        self.place, self.arrived, self.since = place, time, time
        if self.word_learned:
            self.word = None

    def weigh(self, time: int, chances: Sequence[float], *, tick: bool) -> None:
        """Take in probabilities, which are zero for what cannot happen in their place."""
        if self.word is not None:
            if chances[self.word] and 0 <= time - self.word_time < WORD:
                self.activity, self.sure = self.word, True
                return
            self.word = None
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
