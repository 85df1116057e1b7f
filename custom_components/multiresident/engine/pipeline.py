"""The engine's parts, and what flows between them."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from .activity.model import Model
from .activity.recognizer import Recognizer
from .estimates import Ground, Reason, Status
from .health import REVIEW, Health
from .home import MINUTE, Change, Home, Role
from .learner import Learned, Learner
from .reporting.readout import Readout
from .reporting.reasons import Reasons
from .reporting.reporter import Reporter
from .signals import NO_STATE, Signal, Signals
from .tracking.hypotheses import Blame
from .tracking.sensing import Sensing
from .tracking.states import FURNITURE
from .tracking.tracker import Tracker
from .whereabouts import Array

CAUGHT_UP = 2 * MINUTE  # a second engine's positions are worth having if it is no further behind
CONFIDENT = 0.8  # the probability from which a movement counts as somebody's
PLAUSIBLE = 0.35  # the one from which it is given as a reason
VACUUMING = frozenset({"cleaning", "returning", "on"})


class Outcome(NamedTuple):
    """What a job has learned, and what the tracker makes of it, ready for use."""

    learned: Learned
    sensing: Sensing


class Pipeline:
    """Signals feed the tracker, whose readout feeds the recognizer and then the reporter.

    The learner listens in, and its jobs give the tracker a better graph and better habits.
    """

    def __init__(
        self, home: Home, model: Model, time: int, saved: dict[str, Any] | None, *, habits: bool
    ) -> None:
        """Start with what `saved` has learned, and with no idea of the present."""
        self._home = home
        self._habits = habits
        self.signals = Signals(home)
        self.health = Health(home, saved and saved["health"])
        self.learner = Learner(home, saved and saved["learner"])
        self.tracker = Tracker(home, self.learner.graph, self._shares, time)
        self.readout = Readout(home, self.tracker)
        self.recognizer = Recognizer(home, model)
        self.reporter = Reporter(home)
        self.reasons = Reasons(home)
        self.job_failed = False
        self.swapped = False
        """Whether a user has exchanged two residents, which no second engine knows."""
        if saved:
            self.recognizer.adopt(saved["activity"])
            self.reporter.recall(saved["reporter"])

    def sense(self, signal: Signal) -> Blame | None:
        """Take in a sensor's signal and, if it is a detection, say who caused it."""
        self.health.observe(signal)
        blame = self.tracker.sense(signal)
        self.recognizer.sense(signal.time, signal.sensor, signal.on)
        if not signal.on or (blame and self._worth_learning(blame)):
            self.learner.observe(signal, self.signals.levels)
        if blame:
            self._attribute(signal.time, signal.sensor, blame)
        return blame

    def clue(self, change: Change) -> None:
        """Take in a vacuum, a phone or a room tracker."""
        time, entity, state, tracker = change.time, change.entity, change.state, self.tracker
        if entity in self._home.vacuums:
            (tracker.vacuums.add if state in VACUUMING else tracker.vacuums.discard)(entity)
        if state in NO_STATE:
            return
        for key, resident in self._home.residents.items():
            phone, at_home = tracker.clues.phones.get(key), state == "home"
            if entity == resident.person and (not phone or phone.at_home != at_home):
                tracker.phone(time, key, at_home)
                self.learner.separator.at_home(time, tracker.clues.at_home())
            if entity == resident.tracker and state in self._home.areas:
                tracker.place(time, key, state, certain=False)
                self.reasons.note(key, Reason(Ground.TRACKER, state, time=time))
                if not tracker.clues.guests:
                    self.learner.separator.anchor(time, key, state)

    def sustain(self, time: int) -> None:
        """Let time pass, with the sensors that are on staying on."""
        for sensor, blame in self.tracker.sustain(time).items():
            if self._home.sensors[sensor].role is Role.MOTION:
                self._attribute(time, sensor, blame)

    def tick(self, time: int) -> None:
        """Do what is due on each whole minute."""
        self.tracker.tick(time)
        if not self.tracker.clues.guests:
            self.learner.tick(time)
        if time % REVIEW == 0:
            self._review(time)

    def report(self, time: int, *, tick: bool) -> None:
        """Bring the estimates up to date with the evidence so far."""
        readout, recognizer, faults = self.readout, self.recognizer, self.health.faults
        readout.read(time)
        if tick:
            recognizer.tick(time, readout.whereabouts, learn=not self.tracker.clues.guests)
        else:
            recognizer.glance(time, readout.whereabouts)
        status = Status.READY if self.learner.ready else Status.LEARNING
        if faults or self.job_failed or recognizer.failed:
            status = Status.DEGRADED
        self.reporter.report(time, readout, recognizer.activities, status, faults)

    def job(self, time: int) -> Callable[[], Outcome]:
        """Return a learning job that changes nothing here."""
        home, states, learn = self._home, self.tracker.states, self.learner.job(time)
        return lambda: Outcome(learned := learn(), Sensing(home, states, learned.graph))

    def learn(self, outcome: Outcome) -> None:
        """Take a job's result into use."""
        self.learner.learn(outcome.learned)
        self.tracker.use(outcome.sensing)
        self.job_failed = False

    def adopt(self, time: int, past: Pipeline, until: int) -> None:
        """Take over the parts of a pipeline that has watched the same home up to `until`."""
        corrections, sensing = self.learner.corrections, self.tracker.sensing
        if past.learner.watched >= self.learner.watched:
            self.learner, sensing = past.learner, past.tracker.sensing
            for correction in corrections:
                if correction.span:
                    self.learner.correct(correction, correction.span)
        self.learner.separator.at_home(time, self.tracker.clues.at_home())
        self.recognizer.adopt(past.recognizer.dump())
        self.reporter.recall(past.reporter.dump())
        if abs(time - until) <= CAUGHT_UP and not (corrections or self.swapped):
            self.tracker.hypotheses = past.tracker.hypotheses
            self.tracker.clues.stay = past.tracker.clues.stay
            self.reasons = past.reasons
        self.tracker.use(sensing)

    def shift(self, step: int) -> None:
        """Leave everything as it is when the clock jumps."""
        self.signals.shift(step)
        self.tracker.shift(step)
        self.readout.forget()

    def dump(self) -> dict[str, Any]:
        """Return what the constructor and `load` need."""
        return {
            "job_failed": self.job_failed,
            "signals": self.signals.dump(),
            "health": self.health.dump(),
            "tracker": self.tracker.dump(),
            "readout": self.readout.dump(),
            "learner": self.learner.dump(),
            "activity": self.recognizer.dump(),
            "reporter": self.reporter.dump(),
            "reasons": self.reasons.dump(),
        }

    def load(self, saved: dict[str, Any]) -> None:
        """Take back the saved present too."""
        self.job_failed = saved["job_failed"]
        self.signals.load(saved["signals"])
        self.health.load(saved["health"])
        self.tracker.load(saved["tracker"])
        self.readout.load(saved["readout"])
        self.recognizer.load(saved["activity"])
        self.reporter.load(saved["reporter"])
        self.reasons.load(saved["reasons"])

    def _review(self, time: int) -> None:
        at_home = self.tracker.clues.at_home()
        unused = {a for k, r in self._home.residents.items() if k not in at_home for a in r.areas}
        for sensor in self.health.review(self.signals.levels, self.learner.graph, unused):
            self.tracker.sense(Signal(time, sensor, None, edge=False))
            self.recognizer.sense(time, sensor, None)
            self.learner.separator.release(time, sensor)

    def _worth_learning(self, blame: Blame) -> bool:
        clues = self.tracker.clues
        if clues.guests or self.tracker.vacuums or not clues.at_home():
            return False
        return sum(blame.chances[clues.visitor :]) < 0.5

    def _attribute(self, time: int, key: str, blame: Blame) -> None:
        sensor, visitor = self._home.sensors[key], self.tracker.clues.visitor
        chances = blame.chances[:visitor]
        if blame.chances[visitor] >= CONFIDENT and sensor.role not in FURNITURE:
            self.reporter.stranger_moved()
            self.tracker.clues.stay.moved = True
        if sum(chances) >= CONFIDENT:
            self.reporter.moved(time, None)
        for resident, chance in zip(self._home.residents, chances, strict=True):
            if chance >= CONFIDENT:
                self.reporter.moved(time, resident)
            if chance >= PLAUSIBLE:
                self.reasons.note(resident, Reason(Ground.DETECTED, sensor.area, key, time))

    def _shares(self, hour: float) -> Array:
        shares = self.learner.separator.share(hour)
        return shares if self._habits else np.ones_like(shares)
