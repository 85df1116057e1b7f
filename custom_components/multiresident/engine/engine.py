"""The engine: timestamped changes in, estimates out."""

from collections.abc import Callable, Mapping
from math import inf
from typing import Any

import numpy as np

from .activity.model import Model
from .activity.recognizer import Recognizer
from .estimates import Correction, Estimate, Ground, Household, Reason, Spell, Status, Transition
from .health import REVIEW, Health
from .home import DAY, HOUR, MINUTE, SECOND, Change, Home, Role
from .learner import Learned, Learner
from .reporting.readout import Readout
from .reporting.reasons import Reasons
from .reporting.reporter import Reporter
from .separation import Advice
from .signals import NO_STATE, Signal, Signals
from .tracking.hypotheses import Blame
from .tracking.states import FURNITURE
from .tracking.tracker import Tracker
from .whereabouts import Array, Whereabouts

STALE_AFTER = 30 * MINUTE  # saved positions older than this are not worth having
CAUGHT_UP = 2 * MINUTE  # the same for a second engine, which missed what came since
JUMP_AHEAD = DAY  # a longer gap between calls is the clock being set, not time passing
JUMP_BACK = 10 * SECOND  # a shorter step back is changes arriving out of order
SECOND_LOOK = 20 * SECOND  # after the last detection, when the silence has begun to say something
OLD_NEWS = HOUR  # what is worked out this late, after the clock was set, is no transition
SETTLING = 2 * MINUTE  # after a start, while sensors appear, unless somebody moves first
CONFIDENT = 0.8  # the probability from which a movement counts as somebody's
PLAUSIBLE = 0.35  # the one from which it is given as a reason
VACUUMING = frozenset({"cleaning", "returning", "on"})


class StateError(ValueError):
    """Saved state cannot be read."""


class Engine:
    """Follows one home. Call `observe` with each change, and `advance` when `wake` has come."""

    def __init__(
        self,
        home: Home,
        model: Model,
        now: int,
        saved: dict[str, Any] | None = None,
        habits: bool = True,
    ) -> None:
        self.home = home
        self.time = self._start = now
        self._habits = habits
        self._second_look: float = inf
        self._settled = self._failing = self._catching_up = False
        self._reporter = Reporter(home)
        self._reasons = Reasons(home)
        try:
            self._learner = Learner(home, saved and saved["learner"])
            self._tracker = Tracker(home, self._learner.graph, self._shares, now)
            self._readout = Readout(home, self._tracker)
            self._restore(model, now, saved)
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            if saved is None:
                raise
            raise StateError(f"the saved state is damaged: {error!r}") from error

    @property
    def estimates(self) -> Mapping[str, Estimate]:
        """Each resident's estimate. The same object until something in it changes."""
        return self._reporter.estimates

    @property
    def household(self) -> Household:
        """What needs no names. The same object until something in it changes."""
        return self._reporter.household

    @property
    def whereabouts(self) -> Whereabouts:
        """The probabilities behind the estimates."""
        return self._readout.whereabouts

    @property
    def corrections(self) -> list[Correction]:
        """The corrections that users have made, each with its span."""
        return list(self._learner.corrections)

    @property
    def model_failed(self) -> bool:
        """Whether the activity model's last answer was unusable."""
        return self.recognizer.failed

    @property
    def guest_mode(self) -> bool:
        """While on, nothing is learned and extra people are expected."""
        return self._tracker.clues.guests

    @guest_mode.setter
    def guest_mode(self, on: bool) -> None:
        self._tracker.clues.guests = on
        self._tracker.clues.refresh(self._tracker.clues.refreshed)

    @property
    def wake(self) -> int:
        """When `advance` next has something to do: on the next whole minute at the latest."""
        minute = self.time - self.time % MINUTE + MINUTE
        timers = (self._signals.due, self._tracker.watch.due, self._readout.due, self._second_look)
        return int(min(minute, *timers))

    def advance(self, time: int) -> None:
        """Let time pass. How often this is called makes no difference to the result."""
        if not -JUMP_BACK < time - self.time < JUMP_AHEAD:
            self._jump(time)
        while (wake := self.wake) <= time:
            self._catching_up = time - wake > OLD_NEWS
            self._wake(wake)
        self._catching_up = False
        self.time = max(self.time, time)

    def observe(self, change: Change) -> str | None:
        """Take in a change. For a detection, return the resident it is taken to be, if any."""
        self.advance(change.time)
        if change.time != self.time:
            change = Change(self.time, change.entity, change.state)
        live = change.time > self._start
        if change.entity in self.home.sensors:
            signal = self._signals.read(change, edge=live)
            return self._sense(signal) if signal else None
        if change.entity in self.home.entities:
            self._clue(change)
            self._report(muted=not live)
        return None

    def correct(self, time: int, correction: Correction) -> None:
        """Take a user's word: at once for the present, and as something to learn from."""
        self.advance(time)
        resident, activity, span = correction.resident, correction.activity, correction.span
        index = list(self.home.residents).index(resident)
        if span:
            self._reporter.journal.amend(correction, *span)
        else:
            area = correction.area or self.estimates[resident].area
            if activity and not correction.area:
                area = self._readout.likeliest_for(index, activity)
            self._tracker.place(self.time, resident, area, certain=True)
            self._readout.forget()
            self._reasons.note(resident, Reason(Ground.CORRECTED, area, time=self.time))
            spells = self.timeline(resident, self.time - STALE_AFTER, self.time)
            span = (min(self.time - MINUTE, spells[-1].start if spells else self.time), self.time)
        self._learner.correct(correction, span)
        if activity:
            self.recognizer.correct(self.time, index, activity, correction.span, correction.area)
        self._report()

    def swap(self, time: int, first: str, second: str) -> None:
        """Exchange two residents who have been taken for each other."""
        self.advance(time)
        a, b = map(list(self.home.residents).index, (first, second))
        self._tracker.swap(first, second)
        self.recognizer.swap(a, b)
        self._reasons.swap(first, second)
        self._learner.separator.swap(first, second)
        self._readout.forget()
        self._report()
        for resident in (first, second):
            self._learner.separator.anchor(self.time, resident, self.estimates[resident].area)

    def use_model(self, model: Model) -> None:
        """Go on with another activity model."""
        self.recognizer.use_model(model)
        self._report(muted=True)

    def take_job(self) -> Callable[[], Learned] | None:
        """Return a learning job if one is due. Run it anywhere, and give `learn` its result."""
        return self._learner.job(self.time) if self._learner.due else None

    def learn(self, learned: Learned) -> None:
        """Take a job's result into use."""
        self._learner.learn(learned)
        self._failing = False
        self._use_learned()

    def job_failed(self) -> None:
        """Go on with what was learned before, as degraded until a job succeeds."""
        self._failing = True
        self._report(muted=True)

    def adopt(self, saved: dict[str, Any]) -> None:
        """Take over what a second engine has learned from the past, if it has seen more.

        If it has followed everyone up to the present, its positions are better than ours too.
        """
        corrections, learner = self.corrections, Learner(self.home, saved["learner"])
        if learner.watched >= self._learner.watched:
            self._learner = learner
        for correction in corrections:
            if correction.span and correction not in self._learner.corrections:
                self._learner.correct(correction, correction.span)
        self._learner.separator.at_home(self.time, self._tracker.clues.at_home())
        self.recognizer.adopt(saved["activity"])
        self._reporter.recall(saved["reporter"])
        if abs(self.time - saved["time"]) <= CAUGHT_UP and not corrections:
            self._tracker.load_positions(saved["tracker"])
            self._reasons.load(saved["reasons"])
        self._use_learned()

    def take_transitions(self) -> list[Transition]:
        """Return the transitions since the last call."""
        return self._reporter.transitions.take()

    def explain(self, resident: str) -> list[Reason]:
        """Return the grounds for a resident's estimate."""
        return self._reasons.explain(self.time, resident, self._tracker, self.whereabouts)

    def timeline(self, resident: str, start: int, end: int) -> list[Spell]:
        """Return what was shown of a resident between two times, with corrections applied."""
        return self._reporter.journal.spells(resident, start, min(end, self.time + MINUTE))

    def edges(self) -> list[tuple[str, str]]:
        """Return the map of the home: the pairs of areas with a way between them."""
        return sorted((min(pair), max(pair)) for pair in self._learner.graph.areas)

    def advice(self) -> Advice:
        """Say whether the residents can be told apart, and what would help most."""
        return self._learner.separator.advice()

    def dump(self) -> dict[str, Any]:
        """Return a snapshot of everything, in plain JSON types."""
        return {
            "time": self.time,
            "start": self._start,
            "second_look": None if self._second_look == inf else self._second_look,
            "settled": self._settled,
            "signals": self._signals.dump(),
            "health": self._health.dump(),
            "tracker": self._tracker.dump(),
            "readout": self._readout.dump(),
            "learner": self._learner.dump(),
            "activity": self.recognizer.dump(),
            "reporter": self._reporter.dump(),
            "reasons": self._reasons.dump(),
        }

    def _restore(self, model: Model, now: int, saved: dict[str, Any] | None) -> None:
        home = self.home
        present = saved if saved and now - saved["time"] <= STALE_AFTER else None
        self._signals = Signals(home, present and present["signals"])
        self._health = Health(home, saved and saved["health"])
        self.recognizer = Recognizer(home, model, present and present["activity"])
        if saved:
            self._reporter.recall(saved["reporter"])
        if present:
            self.time = present["time"]
            if self.time == now:
                self._start, self._settled = present["start"], present["settled"]
            self._second_look = present["second_look"] or inf
            self._tracker.load(present["tracker"])
            self._reporter.load(present["reporter"])
            self._reasons.load(present["reasons"])
            self._readout.load(present["readout"])
        elif saved:
            self.recognizer.adopt(saved["activity"])
            self._health.faults = {}
            for resident in home.residents:
                self._reporter.journal.note(resident, saved["time"], None, None)
        start = self._start
        self._report(muted=True)
        self.advance(now)
        self._start = start

    def _jump(self, time: int) -> None:
        self._signals.shift(time - self.time)
        self._tracker.shift(time - self.time)
        self._readout.forget()
        self._second_look = inf
        self._start += time - self.time
        self.time = time
        self._report(muted=True)

    def _wake(self, time: int) -> None:
        self.time = time
        tracker = self._tracker
        if self._signals.due <= time:
            for signal in self._signals.expire(time):
                self._sense(signal)
        if self._second_look <= time:
            self._second_look = inf
        for sensor, blame in tracker.sustain(time).items():
            if self.home.sensors[sensor].role is Role.MOTION:
                self._attribute(sensor, blame)
        if tick := time % MINUTE == 0:
            tracker.tick(time)
            if not self.guest_mode:
                self._learner.tick(time)
            if time % REVIEW == 0:
                self._review(time)
        self._report(tick=tick)

    def _review(self, time: int) -> None:
        at_home = self._tracker.clues.at_home()
        unused = {a for k, r in self.home.residents.items() if k not in at_home for a in r.areas}
        for sensor in self._health.review(self._signals.levels, self._learner.graph, unused):
            self._tracker.sense(Signal(time, sensor, None, edge=False))
            self.recognizer.sense(time, sensor, None)
            self._learner.separator.release(time, sensor)

    def _sense(self, signal: Signal) -> str | None:
        self._health.observe(signal)
        blame = self._tracker.sense(signal)
        self.recognizer.sense(signal.time, signal.sensor, signal.on)
        if not signal.on or (blame and self._worth_learning(blame)):
            self._learner.observe(signal, self._signals.levels)
        if blame:
            self._settled = True
            self._second_look = signal.time + SECOND_LOOK
            self._attribute(signal.sensor, blame)
        self._report(muted=not signal.edge)
        return dict(enumerate(self.home.residents)).get(blame.named) if blame else None

    def _worth_learning(self, blame: Blame) -> bool:
        clues = self._tracker.clues
        if clues.guests or self._tracker.vacuums or not clues.at_home():
            return False
        return sum(blame.chances[clues.visitor :]) < 0.5

    def _attribute(self, key: str, blame: Blame) -> None:
        sensor, visitor = self.home.sensors[key], self._tracker.clues.visitor
        chances = blame.chances[:visitor]
        if blame.chances[visitor] >= CONFIDENT and sensor.role not in FURNITURE:
            self._reporter.stranger_moved()
        if sum(chances) >= CONFIDENT:
            self._reporter.moved(self.time, None)
        for resident, chance in zip(self.home.residents, chances, strict=True):
            if chance >= CONFIDENT:
                self._reporter.moved(self.time, resident)
            if chance >= PLAUSIBLE:
                self._reasons.note(resident, Reason(Ground.DETECTED, sensor.area, key, self.time))

    def _clue(self, change: Change) -> None:
        """Take in a vacuum, a phone or a room tracker."""
        time, entity, state, tracker = change.time, change.entity, change.state, self._tracker
        if entity in self.home.vacuums:
            (tracker.vacuums.add if state in VACUUMING else tracker.vacuums.discard)(entity)
        if state in NO_STATE:
            return
        for key, resident in self.home.residents.items():
            phone, at_home = tracker.clues.phones.get(key), state == "home"
            if entity == resident.person and (not phone or phone.at_home != at_home):
                tracker.phone(time, key, at_home)
                self._learner.separator.at_home(time, tracker.clues.at_home())
            if entity == resident.tracker and state in self.home.areas:
                tracker.place(time, key, state, certain=False)
                self._reasons.note(key, Reason(Ground.TRACKER, state, time=time))
                if not self.guest_mode:
                    self._learner.separator.anchor(time, key, state)

    def _shares(self, hour: float) -> Array:
        shares = self._learner.separator.share(hour)
        return shares if self._habits else np.ones_like(shares)

    def _use_learned(self) -> None:
        self._tracker.use(self._learner.graph)
        self._report(muted=True)

    def _report(self, *, tick: bool = False, muted: bool = False) -> None:
        self._readout.read(self.time)
        (self.recognizer.tick if tick else self.recognizer.glance)(self.time, self.whereabouts)
        status = Status.READY if self._learner.ready else Status.LEARNING
        if self._health.faults or self._failing or self.recognizer.failed:
            status = Status.DEGRADED
        settling = not self._settled and self.time - self._start < SETTLING
        self._reporter.transitions.muted = muted or settling or self._catching_up
        activities = self.recognizer.activities
        self._reporter.report(self.time, self._readout, activities, status, self._health.faults)
