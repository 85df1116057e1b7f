"""Decides which own activity, if any, each resident is busy with.

It needs only each resident's place and built-in activity, so it works with any model.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass

from ..activity.possible import ACTIVITIES, possible
from ..activity.verdict import CORRECTION_HOLDS
from ..estimates import Doing
from ..evidence.sign_states import SignStates
from ..home import AWAY, SECOND, Activity, Home, Sign
from ..schema import Section, decode
from .examples import Examples

STARTS_AFTER = 45 * SECOND
"""In an area before an own activity can start there, so that passing through starts none."""
LAPSES_AFTER = 150 * SECOND
"""Without anything that speaks for one, as when its examples no longer fit."""
START, KEEP = 0.45, 0.3
"""The support from examples at which one starts, and below which it lapses."""
EVIDENT = frozenset({Activity.SLEEPING, Activity.COOKING, Activity.BATHING})
"""Only an own activity that refines it replaces one of these. Sensors tell the rest apart so poorly
that the user's word counts for more."""


@dataclass(slots=True)
class _Resident:
    place: str = AWAY
    arrived: int = 0
    own: str | None = None
    area: str | None = None
    """Where they are doing it, or were said to be doing none."""
    beneath: Activity | None = None
    """The built-in activity that they last had there."""
    lapsed: int | None = None
    """Since when they have been elsewhere, or nothing has spoken for it."""
    corrected: int | None = None

    def take_up(self, own: str | None, corrected: int | None = None) -> None:
        self.own, self.area, self.lapsed, self.corrected = own, self.place, None, corrected


class Refiner:
    """Goes by a correction first, then by signs, and then by examples."""

    def __init__(self, home: Home, levels: Mapping[str, bool | None], signs: SignStates) -> None:
        self._home = home
        self._levels = levels
        self._areas = {
            key: {
                place
                for place, row in zip(home.places, possible(home), strict=True)
                if row[ACTIVITIES.index(own.refines)]
            }
            for key, own in home.activities.items()
        }
        """Where each can happen."""
        self._residents = {key: _Resident() for key in home.residents}
        self._states = signs
        self.examples = Examples(home)

    def refine(
        self,
        time: int,
        places: Sequence[int],
        activities: Sequence[tuple[Activity, bool]],
        passing: Sequence[bool],
    ) -> list[Doing]:
        """Return what everyone is doing, given what the recognizer says of them."""
        verdicts = [Doing(*each) for each in activities]
        if not self._home.activities:
            return verdicts
        for state, place in zip(self._residents.values(), places, strict=True):
            if state.place != self._home.places[place] or time < state.arrived:
                state.place, state.arrived = self._home.places[place], time
        everyone = dict(zip(self._residents, verdicts, strict=True))
        signalled = {own: self._signalled(time, own, everyone) for own in self._home.activities}
        for (key, verdict), passes in zip(everyone.items(), passing, strict=True):
            signs = [own for own, who in signalled.items() if key in who]
            self._follow(time, key, verdict, signs, passing=passes)
        return [self._shown(self._residents[key], verdict) for key, verdict in everyone.items()]

    def correct(
        self, time: int, resident: str, place: str, activity: Activity | None, own: str | None
    ) -> None:
        """Take a user's word on where a resident is now, and perhaps on what they are doing."""
        state = self._residents[resident]
        if place != state.place:
            state.place, state.arrived = place, time
        if activity:
            state.take_up(own if own and place in self._areas[own] else None, time)
        elif place != state.area:
            state.take_up(None)

    def release(self, resident: str, corrected: int) -> None:
        """Take back a user's word of some time on what a resident is doing, if it still stands."""
        if (state := self._residents[resident]).corrected == corrected:
            state.take_up(None)

    def swap(self, first: str, second: str) -> None:
        """Exchange the present of two residents who were taken for each other."""
        residents = self._residents
        residents[first], residents[second] = residents[second], residents[first]

    def shift(self, step: int) -> None:
        """Keep every duration as it is when the clock jumps."""
        for state in self._residents.values():
            state.arrived += step
            state.lapsed = state.lapsed and state.lapsed + step
            state.corrected = state.corrected and state.corrected + step

    def dump(self) -> Section:
        """Return the present, as `load` takes it."""
        return {key: asdict(state) for key, state in self._residents.items()}

    def load(self, section: Section) -> None:
        """Take back the saved present, as far as it still fits the home."""
        saved = decode(dict[str, _Resident], section)
        for key in saved.keys() & self._residents.keys():
            state = self._residents[key] = saved[key]
            if state.own and state.area not in self._areas.get(state.own, ()):
                state.own = None

    def _follow(
        self, time: int, resident: str, verdict: Doing, signalled: list[str], *, passing: bool
    ) -> None:
        state = self._residents[resident]
        there = state.place == state.area
        if there:
            state.beneath = verdict.activity
        moved_on = not there and verdict.sure and verdict.activity is not state.beneath
        if moved_on or (state.lapsed is not None and time - state.lapsed >= LAPSES_AFTER):
            state.take_up(None)
        corrected = state.corrected is not None and 0 <= time - state.corrected < CORRECTION_HOLDS
        if corrected and there:
            state.lapsed = None
            return
        current = state.own if there else None
        found = self._find(time, resident, verdict, signalled, current)
        settled = not passing and time - state.arrived >= STARTS_AFTER
        if found and (found == current or settled):
            state.take_up(found)
            state.beneath = verdict.activity
        elif state.own and not corrected and self._ruled_out(time, state.own, state.area):
            state.take_up(None)
        elif state.lapsed is None and (state.own or corrected):
            state.lapsed = time

    def _find(
        self, time: int, resident: str, verdict: Doing, signalled: list[str], current: str | None
    ) -> str | None:
        """Return the own activity that the evidence speaks for, with a tie going to the current."""
        place = self._residents[resident].place
        support = self.examples.support(time, resident, place, self._levels)
        fitting = signalled or [
            own
            for own, share in support.items()
            if share >= (KEEP if own == current else START)
            and self._may_replace(own, place, verdict)
            and not self._signs(own, place)
        ]
        if current in fitting:
            return current
        return max(fitting, key=lambda own: support.get(own, 0), default=None)

    def _signalled(self, time: int, own: str, everyone: Mapping[str, Doing]) -> list[str]:
        """Return whom the signs of an activity point to: of several, those known to do it."""
        activity = self._home.activities[own]
        areas = {sign.area for sign in activity.signs if self._states.showing(time, sign)}
        if not areas:
            return []
        fitting = [
            key
            for key, state in self._residents.items()
            if self._may_replace(own, state.place, everyone[key])
            and (
                state.place in areas
                or (None in areas and everyone[key].activity is activity.refines)
            )
        ]
        # Whoever is on an errand from it still accounts for the sign.
        stepped_out = [
            key
            for key, state in self._residents.items()
            if state.own == own and state.place != state.area and state.area in areas
        ]
        known = [key for key in (*fitting, *stepped_out) if self.examples.knows(key, own)]
        return [key for key in fitting if key in known or not known]

    def _signs(self, own: str, area: str | None) -> list[Sign]:
        """Return the signs that tell whether an activity is going on in an area."""
        return [sign for sign in self._home.activities[own].signs if sign.area in (None, area)]

    def _ruled_out(self, time: int, own: str, area: str | None) -> bool:
        signs = self._signs(own, area)
        return bool(signs) and not any(self._states.showing(time, sign) for sign in signs)

    def _may_replace(self, own: str, area: str | None, verdict: Doing) -> bool:
        if area not in self._areas[own]:
            return False
        refines = self._home.activities[own].refines
        # Too many automations depend on sleep for the hour or a sign to decide it.
        if refines is Activity.SLEEPING or (verdict.sure and verdict.activity in EVIDENT):
            return verdict.activity is refines
        return True

    def _shown(self, state: _Resident, verdict: Doing) -> Doing:
        own = None if state.place == AWAY else state.own
        if not own or not self._may_replace(own, state.area, verdict):
            return verdict
        refines = self._home.activities[own].refines
        return Doing(refines, verdict.sure or refines is not Activity.SLEEPING, own)
