"""The engine: timestamped changes in, estimates out."""

from collections.abc import Callable, Mapping
from math import inf
from typing import Any

from .activity.model import Model
from .activity.recognizer import Recognizer
from .estimates import Correction, Estimate, Ground, Household, Reason, Spell, Transition
from .home import DAY, HOUR, MINUTE, SECOND, Change, Home
from .pipeline import Outcome, Pipeline
from .separation import Advice
from .signals import Signal
from .whereabouts import Whereabouts

STALE_AFTER = 30 * MINUTE  # saved positions older than this are not worth having
JUMP_AHEAD = DAY  # a longer gap between calls is the clock being set, not time passing
JUMP_BACK = 10 * SECOND  # a shorter step back is changes arriving out of order
SECOND_LOOK = 20 * SECOND  # after the last detection, when the silence has begun to say something
OLD_NEWS = HOUR  # what is worked out this late, after the clock was set, is no transition
SETTLING = 2 * MINUTE  # after a start, while sensors appear, unless somebody moves first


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
        self._second_look: float = inf
        self._settled = self._catching_up = False
        try:
            self._parts = Pipeline(home, model, now, saved, habits=habits)
            self.guest_mode = saved["guest_mode"] if saved else False
            self._resume(now, saved)
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            if saved is None:
                raise
            raise StateError(f"the saved state is damaged: {error!r}") from error

    @property
    def estimates(self) -> Mapping[str, Estimate]:
        """Each resident's estimate. The same object until something in it changes."""
        return self._parts.reporter.estimates

    @property
    def household(self) -> Household:
        """What needs no names. The same object until something in it changes."""
        return self._parts.reporter.household

    @property
    def whereabouts(self) -> Whereabouts:
        """The probabilities behind the estimates."""
        return self._parts.readout.whereabouts

    @property
    def corrections(self) -> list[Correction]:
        """The corrections that users have made, each with its span."""
        return list(self._parts.learner.corrections)

    @property
    def recognizer(self) -> Recognizer:
        """The activity model at work."""
        return self._parts.recognizer

    @property
    def guest_mode(self) -> bool:
        """While on, nothing is learned and extra people are expected."""
        return self._parts.tracker.clues.guests

    @guest_mode.setter
    def guest_mode(self, on: bool) -> None:
        clues = self._parts.tracker.clues
        clues.guests = on
        clues.refresh(clues.refreshed)

    @property
    def wake(self) -> int:
        """When `advance` next has something to do: on the next whole minute at the latest."""
        minute = self.time - self.time % MINUTE + MINUTE
        parts = self._parts
        timers = (parts.signals.due, parts.tracker.watch.due, parts.readout.due, self._second_look)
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
            signal = self._parts.signals.read(change, edge=live)
            return self._sense(signal) if signal else None
        if change.entity in self.home.entities:
            self._parts.clue(change)
            self._report(muted=not live)
        return None

    def correct(self, time: int, correction: Correction) -> None:
        """Take a user's word: at once for the present, and as something to learn from."""
        self.advance(time)
        parts = self._parts
        resident, activity, span = correction.resident, correction.activity, correction.span
        index = list(self.home.residents).index(resident)
        if span:
            parts.reporter.journal.amend(correction, *span)
        else:
            area = correction.area or self.estimates[resident].area
            if activity and not correction.area:
                area = parts.readout.likeliest_for(index, activity)
            parts.tracker.place(self.time, resident, area, certain=True)
            parts.readout.forget()
            parts.reasons.note(resident, Reason(Ground.CORRECTED, area, time=self.time))
            spells = self.timeline(resident, self.time - STALE_AFTER, self.time)
            span = (min(self.time - MINUTE, spells[-1].start if spells else self.time), self.time)
        parts.learner.correct(correction, span)
        if activity:
            parts.recognizer.correct(self.time, index, activity, correction.span, correction.area)
        self._report()

    def swap(self, time: int, first: str, second: str) -> None:
        """Exchange two residents who have been taken for each other."""
        self.advance(time)
        parts = self._parts
        a, b = map(list(self.home.residents).index, (first, second))
        parts.swapped = True
        parts.tracker.swap(first, second)
        parts.recognizer.swap(a, b)
        parts.reasons.swap(first, second)
        parts.learner.separator.swap(first, second)
        parts.readout.forget()
        self._report()
        for resident in (first, second):
            parts.learner.separator.anchor(self.time, resident, self.estimates[resident].area)

    def use_model(self, model: Model) -> None:
        """Go on with another activity model."""
        self.recognizer.use_model(model)
        self._report(muted=True)

    def take_job(self) -> Callable[[], Outcome] | None:
        """Return a learning job if one is due. Run it anywhere, and give `learn` its outcome."""
        return self._parts.job(self.time) if self._parts.learner.due else None

    def learn(self, outcome: Outcome) -> None:
        """Take a job's outcome into use."""
        self._parts.learn(outcome)
        self._report(muted=True)

    def job_failed(self) -> None:
        """Go on with what was learned before, as degraded until a job succeeds."""
        self._parts.job_failed = True
        self._report(muted=True)

    def adopt(self, past: Engine) -> None:
        """Take over what a second engine has learned from the past, and use that one no more.

        If it has followed everyone up to the present, its positions are better than ours too.
        """
        self._parts.adopt(self.time, past._parts, past.time)
        self._report(muted=True)

    def take_transitions(self) -> list[Transition]:
        """Return the transitions since the last call."""
        return self._parts.reporter.transitions.take()

    def explain(self, resident: str) -> list[Reason]:
        """Return the grounds for a resident's estimate."""
        parts = self._parts
        return parts.reasons.explain(self.time, resident, parts.tracker, self.whereabouts)

    def timeline(self, resident: str, start: int, end: int) -> list[Spell]:
        """Return what was shown of a resident between two times, with corrections applied."""
        return self._parts.reporter.journal.spells(resident, start, min(end, self.time + MINUTE))

    def edges(self) -> list[tuple[str, str]]:
        """Return the map of the home: the pairs of areas with a way between them."""
        return sorted((min(pair), max(pair)) for pair in self._parts.learner.graph.areas)

    def advice(self) -> Advice:
        """Say whether the residents can be told apart, and what would help most."""
        return self._parts.learner.separator.advice()

    def dump(self) -> dict[str, Any]:
        """Return a snapshot of everything, ready to be encoded as JSON.

        It shares immutable rows with the engine instead of copying them. Thousands of new lists
        at every save would soon have Python stop Home Assistant for a full garbage collection.
        """
        return {
            "time": self.time,
            "start": self._start,
            "second_look": None if self._second_look == inf else self._second_look,
            "settled": self._settled,
            "guest_mode": self.guest_mode,
            **self._parts.dump(),
        }

    def _resume(self, now: int, saved: dict[str, Any] | None) -> None:
        if saved and now - saved["time"] <= STALE_AFTER:
            self.time = saved["time"]
            if self.time == now:
                self._start, self._settled = saved["start"], saved["settled"]
            self._second_look = saved["second_look"] or inf
            self._parts.load(saved)
        elif saved:
            for resident in self.home.residents:
                self._parts.reporter.journal.note(resident, saved["time"], None, None)
        start = self._start
        self._report(muted=True)
        self.advance(now)
        self._start = start

    def _jump(self, time: int) -> None:
        self._parts.shift(time - self.time)
        self._second_look = inf
        self._start += time - self.time
        self.time = time
        self._report(muted=True)

    def _wake(self, time: int) -> None:
        self.time = time
        parts = self._parts
        if parts.signals.due <= time:
            for signal in parts.signals.expire(time):
                self._sense(signal)
        if self._second_look <= time:
            self._second_look = inf
        parts.sustain(time)
        if tick := time % MINUTE == 0:
            parts.tick(time)
        self._report(tick=tick)

    def _sense(self, signal: Signal) -> str | None:
        if blame := self._parts.sense(signal):
            self._settled = True
            self._second_look = signal.time + SECOND_LOOK
        self._report(muted=not signal.edge)
        return dict(enumerate(self.home.residents)).get(blame.named) if blame else None

    def _report(self, *, tick: bool = False, muted: bool = False) -> None:
        settling = not self._settled and self.time - self._start < SETTLING
        self._parts.reporter.transitions.muted = muted or settling or self._catching_up
        self._parts.report(self.time, tick=tick)
