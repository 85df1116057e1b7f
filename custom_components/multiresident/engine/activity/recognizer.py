"""Runs the activity model for every resident of a home."""

import math
from collections.abc import Callable
from dataclasses import asdict, dataclass

import numpy as np

from ..home import AWAY, MINUTE, Activity, Home, Role
from ..schema import Section, decode
from ..space.whereabouts import Array, Whereabouts
from .channels import Channels
from .features import Views
from .lessons import Lessons, sample
from .model import Model
from .possible import ACTIVITIES, possible
from .signs import ActivitySigns
from .snapshots import Inputs, Snapshot, SnapshotBuffer, SnapshotEncoder
from .spots import SAMPLE_MINUTES, Spots
from .verdict import CORRECTION_HOLDS, Verdict

FLOOR = 0.002
"""Added to every probability: nothing that is possible in a place is beyond teaching."""

SETTLING_ROLES = frozenset({Role.STOVE, Role.SHOWER, Role.BED})
"""Nobody turns one of these on in passing."""

_SLEEPING, _OTHER = map(ACTIVITIES.index, (Activity.SLEEPING, Activity.OTHER))


@dataclass(frozen=True, slots=True)
class _Resident:
    verdict: Verdict
    hidden: Array
    probabilities: Array


@dataclass(frozen=True, slots=True)
class _Present:
    model: str
    stirred: bool
    places: list[str]
    channels: Section
    spots: dict[str, tuple[float, float]]
    residents: dict[str, _Resident]


class Recognizer:
    """The hidden state advances once a minute. In between, the model is asked without it.

    Residents are given by their position in `Home.residents`.
    """

    def __init__(self, home: Home, model: Model, signs: ActivitySigns | None = None) -> None:
        self._signs = signs
        self._places = home.places
        self._hour = home.hour
        self._residents = tuple(home.residents)
        self._place_of = {key: home.places.index(s.area) for key, s in home.sensors.items()}
        self._settling = {key for role in SETTLING_ROLES for key in home.fitted(role)}
        self._possible = possible(home).astype(np.float64)
        self._channels = Channels(home)
        self.spots = Spots(home)
        self._views = Views(home, self._channels, self.spots)
        self._encoder = SnapshotEncoder(home)
        self.lessons = Lessons(home, self._encoder)
        self.snapshots = {key: SnapshotBuffer(self._encoder) for key in home.residents}
        self._verdicts = [Verdict() for _ in home.residents]
        self.probabilities: Array = np.full(
            (len(home.residents), len(ACTIVITIES)), 1 / len(ACTIVITIES)
        )
        """(residents, activities)"""
        self.on_tick: Callable[[int, Whereabouts, Array], None] | None = None
        """Is given each tick's time, whereabouts and features. Training records them."""
        self.use_model(model)

    @property
    def activities(self) -> list[tuple[Activity, bool]]:
        """Each resident's most likely activity, and whether it is sure enough to show.

        Whoever is outside can only be away, which is sure once they have stayed there.
        """
        outside = len(self._places) - 1
        return [
            (Activity.AWAY, verdict.site == outside)
            if verdict.place == outside
            else (ACTIVITIES[verdict.activity], verdict.sure)
            for verdict in self._verdicts
        ]

    @property
    def passing(self) -> list[bool]:
        """Whether each resident is on an errand, or has not yet settled where they are."""
        return [verdict.place != verdict.site for verdict in self._verdicts]

    @property
    def due(self) -> float:
        """When a `glance` may next change an activity, if nothing else happens."""
        return min([verdict.due or math.inf for verdict in self._verdicts])

    def use_model(self, model: Model) -> None:
        """Go on with another model."""
        self._model = model
        self._hidden = np.zeros((len(self._residents), model.size))
        self._stirred = True
        self.failed = False
        """Whether the model's last answer was not a number, so that the one before it stands."""

    def sense(self, time: int, sensor: str, on: bool | None) -> None:
        """Take in a sensor's level, or None when it gives no evidence."""
        self.spots.sense(time, sensor, on)
        news = self._channels.sense(time, sensor, on)
        for verdict in self._verdicts:
            if verdict.place != self._place_of[sensor]:
                continue
            verdict.still &= not on
            if on and sensor in self._settling and not verdict.settled:
                verdict.settled = self._stirred = True
            # Getting up cannot wait for the next tick.
            self._stirred |= news or verdict.activity == _SLEEPING

    def settle(self, time: int, whereabouts: Whereabouts, resident: int) -> None:
        """Take in that a user has placed a resident. Nobody whom that moves is just passing."""
        self._follow(time, whereabouts)
        for index, verdict in enumerate(self._verdicts):
            verdict.settled |= index == resident or verdict.arrived == time
        self._stirred = True

    def stir(self) -> None:
        """Have the next glance judge anew, as when a sign has changed."""
        self._stirred = True

    def tick(self, time: int, whereabouts: Whereabouts, *, learn: bool = True) -> None:
        """Advance the hidden state by a minute, and perhaps `learn` of the spots and the signs."""
        if learn and time % (SAMPLE_MINUTES * MINUTE) == 0:
            self.spots.learn(self.spots.warmth(time), self._hour(time))
        self._evaluate(time, whereabouts, tick=True, learn=learn)

    def glance(self, time: int, whereabouts: Whereabouts) -> None:
        """Answer at once to a move or a telling sensor, leaving the hidden state as it is."""
        moved = whereabouts.best != tuple([verdict.place for verdict in self._verdicts])
        if self._stirred or moved or time >= self.due:
            self._evaluate(time, whereabouts, tick=False)

    def correct(
        self, time: int, whereabouts: Whereabouts, resident: int, activity: Activity
    ) -> Inputs | None:
        """Show what a user says a resident is doing now, and return the inputs of that spell."""
        features, warmth = self._read(time, whereabouts)
        self._stirred = True
        verdict, place = self._verdicts[resident], whereabouts.best[resident]
        if self.can_happen(activity, self._places[place]):
            verdict.correct(time, ACTIVITIES.index(activity))
        if (area := self._places[place]) == AWAY:
            return None
        key = self._residents[resident]
        self.snapshots[key].add(self._encoder.encode(time, area, features[resident], warmth))
        start = max(verdict.since, time - CORRECTION_HOLDS)
        return self.inputs(key, activity, (start, time + 1))

    def inputs(
        self, resident: str, activity: Activity, span: tuple[int, int], area: str | None = None
    ) -> Inputs | None:
        """Return the inputs from which to learn that a spell was an activity, if there are any.

        They leave out where it cannot happen, and the times when the tracker had another `area`.
        """
        snapshots = [
            each
            for each in self.snapshots[resident].during(*span)
            if area in (None, each.area) and self.can_happen(activity, each.area)
        ]
        return self.snapshots[resident].inputs(sample(snapshots)) if snapshots else None

    def verdict(self, resident: str) -> Verdict:
        """Return what a resident is taken to be doing, to be read only."""
        return self._verdicts[self._residents.index(resident)]

    def can_happen(self, activity: Activity, place: str) -> bool:
        """Return whether an activity is ever shown in a place."""
        return bool(self._possible[self._places.index(place), ACTIVITIES.index(activity)])

    def swap(self, first: int, second: int) -> None:
        """Exchange the present of two residents who were taken for each other."""
        verdicts = self._verdicts
        verdicts[first], verdicts[second] = verdicts[second], verdicts[first]
        for rows in (self._hidden, self.probabilities):
            rows[[first, second]] = rows[[second, first]]

    def adopt(self, past: Recognizer) -> None:
        """Take over what everyone is doing from one that has followed them up to now."""
        self._verdicts, self._stirred = past._verdicts, True
        if past._model.digest == self._model.digest:
            self._hidden = past._hidden

    def shift(self, step: int) -> None:
        """Keep every duration as it is when the clock jumps."""
        self.spots.shift(step)
        for verdict in self._verdicts:
            verdict.shift(step)

    def dump(self) -> Section:
        """Return the present, as `load` takes it."""
        return {
            "model": self._model.digest,
            "stirred": self._stirred,
            "places": list(self._places),
            "channels": self._channels.dump(),
            "spots": self.spots.dump(),
            "residents": {
                key: {
                    "verdict": asdict(self._verdicts[resident]),
                    "hidden": self._hidden[resident].tolist(),
                    "probabilities": self.probabilities[resident].tolist(),
                }
                for resident, key in enumerate(self._residents)
            },
        }

    def load(self, section: Section) -> None:
        """Take back the saved present, as far as it still fits the home."""
        saved = decode(_Present, section)
        self._channels.load(saved.channels)
        self.spots.load(saved.spots)
        self._stirred = saved.stirred
        places: dict[int | None, int] = {
            index: self._places.index(place)
            for index, place in enumerate(saved.places)
            if place in self._places
        }
        for resident, key in enumerate(self._residents):
            if (own := saved.residents.get(key)) is None:
                continue
            verdict = own.verdict
            verdict.place, verdict.site = places.get(verdict.place), places.get(verdict.site)
            fits = verdict.site is not None and self._possible[verdict.site, verdict.activity]
            if verdict.place is None or not (fits or verdict.activity == _OTHER):
                continue
            self._verdicts[resident] = verdict
            self.probabilities[resident] = own.probabilities
            if saved.model == self._model.digest:
                self._hidden[resident] = own.hidden

    def _follow(self, time: int, whereabouts: Whereabouts) -> None:
        for resident, place in enumerate(whereabouts.best):
            if time < self._verdicts[resident].since:  # The clock can be set back.
                self._verdicts[resident] = Verdict()
            if place != self._verdicts[resident].place:
                self._verdicts[resident].move(time, place)

    def _read(self, time: int, whereabouts: Whereabouts) -> tuple[Array, Array]:
        """Follow everyone to their place, and return their features and each sensor's warmth."""
        self._follow(time, whereabouts)
        return self._views.read(time, whereabouts, [verdict.arrived for verdict in self._verdicts])

    def _evaluate(
        self, time: int, whereabouts: Whereabouts, *, tick: bool, learn: bool = False
    ) -> None:
        self._stirred = False
        features, warmth = self._read(time, whereabouts)
        chances, hidden = self._model.step(features, self._hidden)
        self.failed = not math.isfinite(chances.sum())
        chances = self.probabilities if self.failed else chances
        chances = (chances + FLOOR) * self._possible.take(whereabouts.best, axis=0)
        if not self.failed:
            for resident, place in enumerate(whereabouts.best):
                view = self._places[place], features[resident], warmth
                if snapshot := self._snapshot(time, resident, *view, tick=tick):
                    chances[resident] *= self.lessons.boost(self._residents[resident], snapshot)
                if self._signs:
                    self._signs.weigh(time, resident, view[0], chances[resident], learn=learn)
            if tick:
                self._hidden = hidden
        if tick and self.on_tick:
            self.on_tick(time, whereabouts, features)
        self.probabilities = chances / chances.sum(axis=1, keepdims=True)
        for resident, row in enumerate(self.probabilities.tolist()):
            placed = whereabouts.places.item(resident, whereabouts.best[resident])
            self._verdicts[resident].weigh(time, row, placed, tick=tick)

    def _snapshot(
        self, time: int, resident: int, area: str, features: Array, warmth: Array, *, tick: bool
    ) -> Snapshot | None:
        """Keep a snapshot if one is due, and return one if the area has lessons to compare with."""
        verdict, snapshots = self._verdicts[resident], self.snapshots[self._residents[resident]]
        due = tick and snapshots.due(time, verdict.arrived, verdict.since)
        if area == AWAY or not (due or area in self.lessons):
            return None
        snapshot = self._encoder.encode(time, area, features, warmth)
        if due:
            snapshots.add(snapshot)
        return snapshot if area in self.lessons else None
