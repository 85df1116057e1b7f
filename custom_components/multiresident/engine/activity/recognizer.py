"""Runs the activity model for every resident of a home."""

import math
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import numpy as np

from ..home import Activity, Home
from ..whereabouts import Array, Whereabouts
from .channels import Channels
from .features import Views
from .model import Model
from .possible import ACTIVITIES, possible
from .spots import Spots
from .verdict import Verdict

_FLOOR = 1e-9
"""The least probability of a possible activity, so that each place always has one."""


class Recognizer:
    """The hidden state advances once a minute. In between, the model is asked without it."""

    def __init__(self, home: Home, model: Model, saved: dict[str, Any] | None = None) -> None:
        self._home = home
        self._channels = Channels(home)
        self._spots = Spots(home)
        self._views = Views(home, self._channels, self._spots)
        self._possible = possible(home).astype(np.float64)
        self._place_of = {key: home.places.index(s.area) for key, s in home.sensors.items()}
        self._verdicts = [Verdict() for _ in home.residents]
        self._stirred = False
        self.probabilities: Array = np.full(
            (len(home.residents), len(ACTIVITIES)), 1 / len(ACTIVITIES)
        )
        """(residents, activities)"""
        self.on_tick: Callable[[int, Whereabouts, Array], None] | None = None
        """Is given each tick's time, whereabouts and features. Training records them."""
        self.use_model(model)
        if saved is not None:
            self._restore(saved)

    @property
    def activities(self) -> list[tuple[Activity, bool]]:
        """Each resident's most likely activity, and whether it is sure enough to show."""
        return [(ACTIVITIES[verdict.activity], verdict.sure) for verdict in self._verdicts]

    def use_model(self, model: Model) -> None:
        """Go on with another model."""
        self._model = model
        self._hidden = np.zeros((len(self._verdicts), model.size))
        self._stirred = True
        self.failed = False

    def sense(self, time: int, sensor: str, on: bool | None) -> None:
        """Take in a sensor's level, or None when it gives no evidence."""
        self._spots.sense(time, sensor, on)
        if self._channels.sense(time, sensor, on):
            place = self._place_of[sensor]
            self._stirred |= any(verdict.place == place for verdict in self._verdicts)

    def tick(self, time: int, whereabouts: Whereabouts) -> None:
        """Advance the hidden state by a minute."""
        self._evaluate(time, whereabouts, tick=True)

    def glance(self, time: int, whereabouts: Whereabouts) -> None:
        """Answer at once to a move or a telling sensor, leaving the hidden state as it is."""
        if self._stirred or whereabouts.best != tuple([v.place for v in self._verdicts]):
            self._evaluate(time, whereabouts, tick=False)

    def correct(
        self, time: int, resident: int, activity: Activity, span: tuple[int, int] | None
    ) -> None:
        """Take the user's word on the present spell, or on the past one of `span`."""
        if span is None:
            verdict = self._verdicts[resident]
            verdict.word, verdict.word_time = ACTIVITIES.index(activity), time
            if verdict.place is not None and self._possible[verdict.place, verdict.word]:
                verdict.activity, verdict.sure = verdict.word, True
        self._stirred = True

    def swap(self, first: int, second: int) -> None:
        """Exchange two residents who were taken for each other."""
        self._verdicts[first], self._verdicts[second] = (
            self._verdicts[second],
            self._verdicts[first],
        )
        for rows in (self._hidden, self.probabilities):
            rows[[first, second]] = rows[[second, first]]

    def adopt(self, saved: dict[str, Any]) -> None:
        """Take over what a second recognizer has seen of the past."""
        self._spots.adopt(saved["spots"])

    def dump(self) -> dict[str, Any]:
        """Return the state as plain data."""
        return {
            "model": self._model.digest,
            "stirred": self._stirred,
            "channels": self._channels.dump(),
            "spots": self._spots.dump(),
            "residents": {
                key: {
                    "place": None if verdict.place is None else self._home.places[verdict.place],
                    "verdict": asdict(verdict),
                    "hidden": hidden.tolist(),
                    "probabilities": chances.tolist(),
                }
                for key, verdict, hidden, chances in zip(
                    self._home.residents,
                    self._verdicts,
                    self._hidden,
                    self.probabilities,
                    strict=True,
                )
            },
        }

    def _restore(self, saved: dict[str, Any]) -> None:
        self._channels.restore(saved["channels"])
        self._spots.restore(saved["spots"])
        self._stirred = saved["stirred"]
        for resident, key in enumerate(self._home.residents):
            own = saved["residents"].get(key)
            if own is None or own["place"] not in self._home.places:
                continue
            place = self._home.places.index(own["place"])
            verdict = Verdict(**own["verdict"] | {"place": place})
            if not self._possible[place, verdict.activity]:
                continue
            self._verdicts[resident] = verdict
            self.probabilities[resident] = own["probabilities"]
            if saved["model"] == self._model.digest:
                self._hidden[resident] = own["hidden"]

    def _evaluate(self, time: int, whereabouts: Whereabouts, *, tick: bool) -> None:
        self._stirred = False
        for verdict, place in zip(self._verdicts, whereabouts.best, strict=True):
            if place != verdict.place:
                verdict.move(time, place)
        features = self._views.read(
            time, whereabouts, [v.arrived for v in self._verdicts], tick=tick
        )
        chances, hidden = self._model.step(features, self._hidden)
        self.failed = not math.isfinite(chances.sum())
        if self.failed:
            chances = self.probabilities
        elif tick:
            self._hidden = hidden
        if tick and self.on_tick:
            self.on_tick(time, whereabouts, features)
        chances = (chances + _FLOOR) * self._possible.take(whereabouts.best, axis=0)
        self.probabilities = chances / chances.sum(axis=1, keepdims=True)
        for verdict, row in zip(self._verdicts, self.probabilities.tolist(), strict=True):
            verdict.weigh(time, row, tick=tick)
