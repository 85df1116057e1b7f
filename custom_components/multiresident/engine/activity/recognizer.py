"""Runs the activity model for every resident of a home."""

import math
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import numpy as np

from ..home import AWAY, MINUTE, Activity, Home
from ..whereabouts import Array, Whereabouts
from .channels import Channels
from .features import Views
from .lessons import Lesson, Lessons
from .model import Model
from .moments import Album, Camera, Moment
from .possible import ACTIVITIES, possible
from .spots import SAMPLE_MINUTES, Spots
from .verdict import WORD, Verdict

FLOOR = 0.002
"""Added to every probability: nothing that is possible in a place is beyond teaching."""

_SLEEPING = ACTIVITIES.index(Activity.SLEEPING)


class Recognizer:
    """The hidden state advances once a minute. In between, the model is asked without it.

    Residents are given by their position in `Home.residents`.
    """

    def __init__(self, home: Home, model: Model) -> None:
        self._places = home.places
        self._hour = home.hour
        self._residents = tuple(home.residents)
        self._place_of = {key: home.places.index(s.area) for key, s in home.sensors.items()}
        self._possible = possible(home).astype(np.float64)
        self._channels = Channels(home)
        self._spots = Spots(home)
        self._views = Views(home, self._channels, self._spots)
        self._camera = Camera(home)
        self._lessons = Lessons(self._camera, self._residents)
        self._albums = [Album() for _ in home.residents]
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
        """Each resident's most likely activity, and whether it is sure enough to show."""
        return [(ACTIVITIES[verdict.activity], verdict.sure) for verdict in self._verdicts]

    def use_model(self, model: Model) -> None:
        """Go on with another model."""
        self._model = model
        self._hidden = np.zeros((len(self._residents), model.size))
        self._stirred = True
        self.failed = False
        """Whether the model's last answer was not a number, so that the one before it stands."""

    def sense(self, time: int, sensor: str, on: bool | None) -> None:
        """Take in a sensor's level, or None when it gives no evidence."""
        self._spots.sense(time, sensor, on)
        news = self._channels.sense(time, sensor, on)
        for verdict in self._verdicts:
            # Getting up cannot wait for the next tick.
            if verdict.place == self._place_of[sensor] and (news or verdict.activity == _SLEEPING):
                self._stirred = True

    def tick(self, time: int, whereabouts: Whereabouts, *, learn: bool = True) -> None:
        """Advance the hidden state by a minute. Some ticks also `learn` what the spots are like."""
        if learn and time % (SAMPLE_MINUTES * MINUTE) == 0:
            self._spots.learn(self._spots.warmth(time), self._hour(time))
        self._evaluate(time, whereabouts, tick=True)

    def glance(self, time: int, whereabouts: Whereabouts) -> None:
        """Answer at once to a move or a telling sensor, leaving the hidden state as it is."""
        if self._stirred or whereabouts.best != tuple([v.place for v in self._verdicts]):
            self._evaluate(time, whereabouts, tick=False)

    def correct(
        self,
        time: int,
        resident: int,
        activity: Activity,
        span: tuple[int, int] | None,
        area: str | None = None,
    ) -> None:
        """Take the user's word on the present spell, or on the past one of `span`.

        A past spell teaches nothing about the moments at which the tracker had them outside `area`.
        """
        self._stirred = True
        if span:
            moments = [m for m in self._albums[resident].during(*span) if area in (None, m.area)]
            self._teach(resident, activity, span, moments)
            return
        verdict, word = self._verdicts[resident], ACTIVITIES.index(activity)
        verdict.word, verdict.word_time, verdict.word_learned = word, time, False
        if verdict.place is not None and self._possible[verdict.place, word]:
            verdict.activity, verdict.sure = word, True

    def swap(self, first: int, second: int) -> None:
        """Exchange the present of two residents who were taken for each other."""
        verdicts = self._verdicts
        verdicts[first], verdicts[second] = verdicts[second], verdicts[first]
        for rows in (self._hidden, self.probabilities):
            rows[[first, second]] = rows[[second, first]]

    def adopt(self, saved: dict[str, Any]) -> None:
        """Take in a saved past, whose lessons and moments go before those that are here."""
        self._spots.adopt(saved["spots"])
        self._lessons.adopt(saved["lessons"], saved["layout"])
        for resident, key in enumerate(self._residents):
            if own := saved["residents"].get(key):
                later = self._albums[resident].moments
                moments = self._camera.refit(own["moments"], saved["layout"])
                earlier = [m for m in moments if not later or m.time < later[0].time]
                self._albums[resident] = Album([*earlier, *later])

    def dump(self) -> dict[str, Any]:
        """Return what `adopt` and `load` need."""
        return {
            "model": self._model.digest,
            "stirred": self._stirred,
            "places": list(self._places),
            "layout": {area: list(keys) for area, keys in self._camera.layout.items()},
            "channels": self._channels.dump(),
            "spots": self._spots.dump(),
            "lessons": self._lessons.dump(),
            "residents": {
                key: {
                    "verdict": asdict(self._verdicts[resident]),
                    "hidden": self._hidden[resident].tolist(),
                    "probabilities": self.probabilities[resident].tolist(),
                    "moments": list(self._albums[resident].moments),
                }
                for resident, key in enumerate(self._residents)
            },
        }

    def load(self, saved: dict[str, Any]) -> None:
        """Take back the saved present, as far as it still fits the home."""
        self._channels.load(saved["channels"])
        self._spots.load(saved["spots"])
        self._stirred = saved["stirred"]
        for resident, key in enumerate(self._residents):
            if (own := saved["residents"].get(key)) is None:
                continue
            verdict = Verdict(**own["verdict"])
            if verdict.place is None or saved["places"][verdict.place] not in self._places:
                continue
            verdict.place = self._places.index(saved["places"][verdict.place])
            if not self._possible[verdict.place, verdict.activity]:
                continue
            self._verdicts[resident] = verdict
            self.probabilities[resident] = own["probabilities"]
            if saved["model"] == self._model.digest:
                self._hidden[resident] = own["hidden"]

    def _evaluate(self, time: int, whereabouts: Whereabouts, *, tick: bool) -> None:
        self._stirred = False
        for verdict, place in zip(self._verdicts, whereabouts.best, strict=True):
            if place != verdict.place or time < verdict.since:  # The clock can be set back.
                verdict.move(time, place)
        arrivals = [verdict.arrived for verdict in self._verdicts]
        features, warmth = self._views.read(time, whereabouts, arrivals)
        chances, hidden = self._model.step(features, self._hidden)
        self.failed = not math.isfinite(chances.sum())
        chances = self.probabilities if self.failed else chances
        chances = (chances + FLOOR) * self._possible.take(whereabouts.best, axis=0)
        if not self.failed:
            for resident, place in enumerate(whereabouts.best):
                view = features[resident], warmth
                self._recall(time, resident, self._places[place], view, chances, tick=tick)
            if tick:
                self._hidden = hidden
        if tick and self.on_tick:
            self.on_tick(time, whereabouts, features)
        self.probabilities = chances / chances.sum(axis=1, keepdims=True)
        for verdict, row in zip(self._verdicts, self.probabilities.tolist(), strict=True):
            verdict.weigh(time, row, tick=tick)

    def _recall(
        self,
        time: int,
        resident: int,
        area: str,
        view: tuple[Array, Array],
        chances: Array,
        *,
        tick: bool,
    ) -> None:
        """Keep this moment if one is due, and let the lessons of moments like it sway `chances`."""
        verdict, album = self._verdicts[resident], self._albums[resident]
        told = None if verdict.word_learned else verdict.word
        verdict.word_learned = True
        keep = told is not None or (tick and album.due(time, verdict.arrived, verdict.since))
        if area == AWAY or not (keep or area in self._lessons):
            return
        moment = self._camera.take(time, area, *view)
        if keep:
            album.add(moment)
        if told is not None:
            span = max(verdict.since, time - WORD), time
            self._teach(resident, ACTIVITIES[told], span, album.during(span[0], time + 1))
        if area in self._lessons:
            chances[resident] *= self._lessons.boost(self._residents[resident], moment)

    def _teach(
        self, resident: int, activity: Activity, span: tuple[int, int], moments: list[Moment]
    ) -> None:
        fits = self._possible[:, ACTIVITIES.index(activity)]
        kept = tuple(moment for moment in moments if fits[self._places.index(moment.area)])
        self._lessons.add(Lesson(self._residents[resident], activity, *span, kept))
