"""From a resident's probabilities to what they are busy with, which starts once and then lasts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from ..home import MINUTE, SECOND, Activity
from ..schema import Between
from .possible import ACTIVITIES

SETTLE = 15 * SECOND
"""In an area before an activity can start there. Someone who walks through is doing `other`."""
SETTLE_FOR = {Activity.AWAY: 30 * SECOND}
"""Longer for some: whoever answers the door can seem to be outside for a moment."""
ERRAND = 135 * SECOND
"""For how long an activity goes on while they are elsewhere: two minutes, and the walk."""
ERRAND_FROM = {
    Activity.EATING: MINUTE,
    Activity.BATHING: 0,
    Activity.PERSONAL_CARE: 0,
}
"""Shorter for those that people seldom come back to."""
END_AT_THE_DOOR = frozenset({Activity.AWAY, Activity.SLEEPING, Activity.OTHER})
SHORTEST = 45 * SECOND
"""For how long any other activity stands once it is shown, so that it is worth a trigger."""
PLACED = 0.55
"""The probability of their place from which an activity counts as shown under their name."""
CLEAR_LEAD = 0.25
"""Probability by which another activity must lead to be taken up at once."""
PATIENCE = 0.25
"""Lead, summed over minutes, at which an activity that is only a little ahead is taken up."""
SHOW, HIDE = 0.4, 0.25
"""The probabilities at which an activity comes to be shown, and stops being shown."""
SHOW_FOR = {Activity.HOUSEWORK: 0.55}
"""Higher for one that the model says too readily, of anyone who has just crossed some rooms."""
CORRECTION_HOLDS = 30 * MINUTE
"""How long a correction of the present outranks the model, unless the resident moves on. One of
sleep also stands until they stir."""

_OTHER = ACTIVITIES.index(Activity.OTHER)

type _Position = Annotated[int, Between(0, len(ACTIVITIES) - 1)]


@dataclass(slots=True)
class Verdict:
    """What one resident is taken to be doing. Activities are positions in `ACTIVITIES`."""

    place: int | None = None
    arrived: int = 0
    settled: bool = False
    """Whether something other than time has shown that they are not just passing."""
    activity: _Position = _OTHER
    site: int | None = None
    """The place in which the activity is done. It is not theirs on an errand, or in passing."""
    left: int = 0
    """When they last left the site."""
    since: int = 0
    """When the place or the activity last changed."""
    sure: bool = False
    shown: int | None = None
    """When the activity was first shown."""
    doubt: float = 0.0
    """The lead that other activities have had over this one, summed over minutes."""
    due: int | None = None
    """When it may change by time alone."""
    corrected: int | None = None
    """When a user said that this is what they are doing."""
    still: bool = False
    """Whether no sensor in their place has come on since then."""

    def move(self, time: int, place: int) -> None:
        """Note that they have come to another place."""
        if self.place == self.site:
            self.left = time
        self.place, self.arrived, self.since = place, time, time
        self.settled = self.still = False

    def correct(self, time: int, activity: int) -> None:
        """Take a user's word on what they are doing where they are."""
        self.activity, self.site = activity, self.place
        self.sure = self.still = True
        self.shown = self.corrected = time

    def shift(self, step: int) -> None:
        """Keep every duration as it is when the clock jumps."""
        self.arrived += step
        self.left += step
        self.since += step
        self.shown, self.due, self.corrected = (
            None if time is None else time + step for time in (self.shown, self.due, self.corrected)
        )

    def weigh(self, time: int, chances: Sequence[float], placed: float, *, tick: bool) -> None:
        """Take in the probability of their place, and of each activity there.

        What cannot happen in the place has none.
        """
        self.due = None
        if self.place != self.site:
            self._pass(time, chances.index(max(chances)))
        if self.place == self.site:
            self._stay(time, chances, tick=tick)
            if self.shown is None and self.sure and placed >= PLACED:
                self.shown = time

    def _pass(self, time: int, likeliest: int) -> None:
        """Decide whether they have moved on to what is likeliest where they are now."""
        starts = self.arrived + SETTLE_FOR.get(ACTIVITIES[likeliest], SETTLE)
        ends = self._errand_ends(ACTIVITIES[likeliest], starts)
        if self.settled or likeliest == self.activity != _OTHER or time >= max(starts, ends):
            self._take_up(time, likeliest)
            self.site, self.corrected = self.place, None
        elif time >= ends:
            self._take_up(time, _OTHER)
            self.site, self.sure, self.due = None, True, starts
        else:
            self.due = ends

    def _errand_ends(self, likeliest: Activity, starts: int) -> int:
        """Return until when the activity goes on, given when the `likeliest` here could start."""
        activity = ACTIVITIES[self.activity]
        if self.shown is None or activity in END_AT_THE_DOOR:
            return self.left
        ends = self.left + ERRAND_FROM.get(activity, ERRAND)
        # A visit to the bathroom is over within an errand's time, and is an activity all the same.
        in_bathroom = likeliest in (Activity.BATHING, Activity.PERSONAL_CARE)
        if likeliest is Activity.AWAY or (in_bathroom and activity is not Activity.COOKING):
            ends = min(ends, starts)
        return max(ends, self.shown + SHORTEST)

    def _stay(self, time: int, chances: Sequence[float], *, tick: bool) -> None:
        """Decide between the activities of the place, without flicker."""
        if self.corrected is not None and (
            time - self.corrected < CORRECTION_HOLDS
            or (self.still and ACTIVITIES[self.activity] is Activity.SLEEPING)
        ):
            return
        top = max(chances)
        lead = top - chances[self.activity]
        if tick:
            self.doubt = self.doubt + lead if lead else 0.0
        if lead and (lead >= CLEAR_LEAD or self.doubt >= PATIENCE):
            if self.shown is not None and self.activity != _OTHER and time < self.shown + SHORTEST:
                self.due = self.shown + SHORTEST
                return
            self._take_up(time, chances.index(top))
        least = HIDE if self.sure else SHOW_FOR.get(ACTIVITIES[self.activity], SHOW)
        self.sure = chances[self.activity] >= least

    def _take_up(self, time: int, activity: int) -> None:
        if activity != self.activity:
            self.activity, self.since, self.sure, self.doubt = activity, time, False, 0.0
            self.shown = self.corrected = None
