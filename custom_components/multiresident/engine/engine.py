"""The engine: timestamped changes in, estimates out."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from .activity.model import Model
from .activity.recognizer import Recognizer
from .activity.signs import ActivitySigns
from .corrections.corrector import Corrector
from .corrections.overrides import Overrides
from .corrections.records import Corrections, Record
from .corrections.restorations import Restorations
from .days.history import Days
from .estimates import (
    Correction,
    Doing,
    Estimate,
    Household,
    Jump,
    Reason,
    Spell,
    Status,
    Transition,
)
from .evidence.detectors import detectors_of
from .evidence.health import REVIEW, Health
from .evidence.signals import Signal, Signals
from .evidence.trust import Trust
from .home import AWAY, DAY, HOUR, MINUTE, SECOND, Activity, Change, Home
from .learning.learner import Knowledge, Learned, Learner
from .own.refiner import Refiner
from .parameters import Parameters, shipped_parameters
from .reporting.activity_reasons import ActivityReason, ActivityReasons
from .reporting.floors import FloorState, floors_of
from .reporting.readout import Readout
from .reporting.reasons import Reasons
from .reporting.reporter import Reporter
from .reporting.smoother import Smoother
from .reporting.timeline import Timeline
from .schema import DamageError
from .separation import Advice
from .separation.tracks import Track
from .space.whereabouts import Whereabouts
from .storage.parts import Part, Saved, decode_part, reading
from .storage.sections import SavedCorrections, SavedLearning, SavedPresent, SavedTimeline
from .tracking.clues import take_clue
from .tracking.tallies import Tallies
from .tracking.tracker import Association, Tracker

STALE_AFTER = 30 * MINUTE  # saved positions older than this are not worth having
JUMP_AHEAD = DAY  # a longer gap between calls is the clock being set, not time passing
CATCH_UP = 8000 * MINUTE  # over the number of everyone's states, this is `longest_step`
JUMP_BACK = 10 * SECOND  # a shorter step back is changes arriving out of order
OLD_NEWS = HOUR  # what is worked out this late, after the clock was set, is no transition
SETTLING = 2 * MINUTE  # after a start, while sensors appear, unless somebody moves first
CAUGHT_UP = 2 * MINUTE  # a second engine's positions are worth having if it is no further behind


class Engine:
    """Follows one home. Call `observe` with each change, and `advance` when `wake` has come.

    Signals feed the tracker, whose readout feeds the recognizer, refiner, reporter and timeline.
    The learner listens in, and its jobs give the tracker a better graph and better habits.
    """

    def __init__(
        self,
        home: Home,
        model: Model,
        now: int,
        saved: Saved | None = None,
        habits: bool = True,
        parameters: Parameters | None = None,
    ) -> None:
        """Start from any parts of a `dump`, or raise `StateError` for one that is unreadable."""
        saved, parameters = saved or {}, parameters or shipped_parameters()
        self.home = home
        self.time = self._start = now
        self.damage: dict[Part, DamageError] = {}
        """Why each saved part that lost some of its records did so."""
        self._informed = False
        """Whether anything has shown where anyone is, before which answers only drift."""
        self._counted: object = None
        self._doing: list[Doing] = []
        self._jumps: list[Jump] = []
        self._settled = self._catching_up = self._job_failed = False
        self._overruled = False
        """Whether a user has moved someone, which no second engine knows."""
        self._signals = Signals(home)
        self._reporter = Reporter(home, parameters.calibration, self._signals.levels)
        self._reasons = Reasons(home)
        with reading(Part.LEARNED, saved):
            learned = decode_part(SavedLearning, Part.LEARNED, saved, self.damage)
            self._trust = Trust(learned.trust if learned else None)
            self._tallies = Tallies(home, self._signals, self._trust)
            signs = self._tallies.signs
            self.recognizer = Recognizer(home, model, ActivitySigns(home, signs, self._trust))
            self._refiner = Refiner(home, self._signals.levels, signs)
            self._health = Health(home, self._signals, learned.health if learned else None)
            detectors = detectors_of(home)
            self._learner = Learner(
                home, detectors, learned.learner if learned else None, habits=habits
            )
            levels, knowledge = self._signals.levels, self._learner.knowledge
            sources = [source.key for source in self._tallies.sources]
            self._tracker = Tracker(home, parameters, detectors, levels, knowledge, now, sources)
            self._readout = Readout(home, self._tracker)
            if learned:
                self.recognizer.spots.load_use(learned.spots)
        with reading(Part.PRESENT, saved):
            self._load_present(decode_part(SavedPresent, Part.PRESENT, saved, self.damage))
        with reading(Part.TIMELINE, saved):
            self._load_timeline(decode_part(SavedTimeline, Part.TIMELINE, saved, self.damage))
        with reading(Part.CORRECTIONS, saved):
            said = decode_part(SavedCorrections, Part.CORRECTIONS, saved, self.damage)
            records, self.guest_mode = (said.records, said.guest_mode) if said else ([], False)
            kept = Corrections(home, self.recognizer.lessons, self._refiner.examples, records)
        self.smoother = Smoother(home, parameters.calibration, self._timeline)
        present = self._tracker, self._readout, self.recognizer, self._refiner, self._reasons
        self._corrector = Corrector(
            kept, Overrides(home, *present), self._restorations, self.recognizer, self._learner
        )
        self.days.follow(self.corrections)
        if self._timeline.redated:
            self._redate(self._timeline.redated)
        if not learned:
            self._corrector.teach(self._learner)
        # Either part may be why the first step fails, and the present is the cheaper to give up.
        with reading(Part.PRESENT if Part.PRESENT in saved else Part.LEARNED, saved):
            start = self._start
            self._report(muted=True)
            self.advance(now)
            self._start = start

    @property
    def estimates(self) -> Mapping[str, Estimate]:
        """Each resident's estimate. The same object until something in it changes."""
        return self._reporter.estimates

    @property
    def household(self) -> Household:
        """What needs no names. The same object until something in it changes."""
        return self._reporter.household

    @property
    def floors(self) -> dict[str, FloorState]:
        """The state of each floor that has an area."""
        return floors_of(self.home, self.household, self.whereabouts.best, self._doing)

    @property
    def whereabouts(self) -> Whereabouts:
        """The probabilities behind the estimates."""
        return self._readout.whereabouts

    @property
    def corrections(self) -> list[Record]:
        """The corrections that users have made, oldest first."""
        return list(self._corrector.records)

    @property
    def knowledge(self) -> Knowledge:
        """What has been learned and is in use: the map, the sensors' traits and the habits."""
        return self._learner.knowledge

    @property
    def guest_mode(self) -> bool:
        """While on, nothing is learned and extra people are expected."""
        return self._tracker.guests

    @guest_mode.setter
    def guest_mode(self, on: bool) -> None:
        self._tracker.guests = on

    @property
    def longest_step(self) -> int:
        """How much of a gap between calls is gone through in full, so that no call takes long."""
        people, _, states = self._tracker.hypotheses.beliefs.shape
        return max(CATCH_UP // int(people * states * (1 + len(self._tallies.sources))), MINUTE)

    @property
    def wake(self) -> int:
        """When `advance` next has something to do: on the next whole minute at the latest."""
        return int(min(self._next_step, max(self.recognizer.due, self.time)))

    def advance(self, time: int) -> None:
        """Let time pass. How often this is called makes no difference, up to `longest_step`."""
        if not -JUMP_BACK < time - self.time < JUMP_AHEAD:
            self.jump(time - self.time)
        if (start := (time - self.longest_step) // MINUTE * MINUTE) > self.time:
            self._catching_up = time - self.time > OLD_NEWS
            self._leap(start)
        while (wake := self.wake) <= time:
            self._catching_up = time - wake > OLD_NEWS
            if wake < self._next_step:
                self.time = wake
                self._report()
            else:
                self._wake(wake)
        self._catching_up = False
        self.time = max(self.time, time)
        self._timeline.extend(self.time)

    def jump(self, step: int) -> None:
        """Leave everyone where they are when the clock is set. `advance` sees the larger steps."""
        self._signals.shift(step)
        self._tracker.shift(step, self.time + step)
        self._learner.separator.interrupt()
        self._readout.forget()
        self.smoother.close()
        self.recognizer.shift(step)
        self._refiner.shift(step)
        self._tallies.shift(step)
        self._redate(Jump(step, self._timeline.jump(step)))
        self._start += step
        self.time += step
        self._report(muted=True)

    def observe(self, change: Change) -> str | None:
        """Take in a change. For a detection, return the resident it is taken to be, if any."""
        self.advance(change.time)
        if change.time != self.time:
            change = Change(self.time, change.entity, change.state)
        live, mover = change.time > self._start, None
        if news := self._tallies.signs.observe(change):
            self.recognizer.stir()
        if change.entity in self.home.sensors:
            if signal := self._signals.read(change, edge=live):
                mover = self._sense(signal)
        elif change.entity in self.home.clues:
            self._reasons.heard(change)
            told = self._tracker, self._learner.separator, self._reasons.note
            self._settled |= take_clue(self.home, change, *told) and live
            self._informed, news = self._informed or live, True
        if self._tallies.review(self.time, self._tracker, live=live, learn=self._learning):
            self._informed, news = self._informed or live, True
        if news:
            self._report(muted=not live)
        return mover

    def correct(self, time: int, said: Correction) -> None:
        """Take a user's word: at once for the present, and as something to learn from."""
        self.advance(time)
        record = self._corrector.correct(self.time, said, self.estimates)
        self._informed |= not record.past
        self._show(record)

    def label(self, time: int, said: Correction) -> None:
        """Learn own activities from a spell that a label entity named, once it has ended."""
        self.advance(time)
        self._corrector.label(self.time, said)

    def swap(self, time: int, first: str, second: str, span: tuple[int, int] | None = None) -> None:
        """Exchange two residents who are taken for each other now, or were during a past span."""
        self.advance(time)
        self._show(self._corrector.swap(self.time, first, second, span))

    def undo(self, time: int, correction: str) -> bool:
        """Take back the correction with an id, and return whether there was one."""
        self.advance(time)
        if record := self._corrector.undo(self.time, correction):
            self._show(record)
        return record is not None

    def areas_for(self, activity: Activity) -> list[str]:
        """Return the places in which an activity can be shown."""
        return [place for place in self.home.places if self.recognizer.can_happen(activity, place)]

    def use_model(self, model: Model) -> None:
        """Go on with another activity model."""
        self.recognizer.use_model(model)
        self._report(muted=True)

    def take_job(self) -> Callable[[], Learned] | None:
        """Return a learning job if one is due. Run it anywhere, and give `learn` its outcome."""
        return self._learner.job() if self._learner.due else None

    def learn(self, outcome: Learned) -> None:
        """Take a job's outcome into use."""
        self._learner.learn(outcome)
        self._tracker.use(self._learner.knowledge, self.time)
        self._job_failed = False
        self._report(muted=True)

    def job_failed(self) -> None:
        """Go on with what was learned before, as degraded until a job succeeds."""
        self._job_failed = True
        self._report(muted=True)

    def adopt(self, past: Engine) -> None:
        """Take over what a second engine has learned from the past, and use that one no more.

        If it has followed everyone up to the present, its positions are better than ours too.
        """
        self._timeline.adopt(past._timeline)
        self.days.adopt(past.days)
        for key, snapshots in self.recognizer.snapshots.items():
            snapshots.adopt(past.recognizer.snapshots[key])
        self._reporter.recall(past._reporter.last_active())
        if past._learner.watched >= self._learner.watched:
            self._learner = past._learner
            self._trust.adopt(past._trust)
            self.recognizer.spots.adopt(past.recognizer.spots)
            self._corrector.teach(self._learner, since=past._start)
        self._learner.separator.at_home(self._tracker.at_home())
        if abs(self.time - past.time) <= CAUGHT_UP and not self._overruled:
            self._tracker.adopt(past._tracker)
            self.recognizer.adopt(past.recognizer)
            self._informed |= past._informed
            self._reasons = self._corrector.overrides.reasons = past._reasons
        self._tracker.use(self._learner.knowledge, self.time)
        self._report(muted=True)

    def take_transitions(self) -> list[Transition]:
        """Return the transitions since the last call."""
        return self._reporter.transitions.take()

    def take_jumps(self) -> list[Jump]:
        """Return the jumps of the clock since the last call."""
        jumps, self._jumps = self._jumps, []
        return jumps

    def explain(self, resident: str) -> list[Reason]:
        """Return the grounds for a resident's area."""
        signs = self._tallies.reasons(resident, area := self.estimates[resident].area)
        tracker, whereabouts = self._tracker, self.whereabouts
        return self._reasons.explain(self.time, resident, tracker, whereabouts, signs, area)

    def explain_activity(self, resident: str) -> list[ActivityReason]:
        """Return the grounds for a resident's activity."""
        grounds = ActivityReasons(
            self.home, self.recognizer, self._signals.levels, self._tallies.signs
        )
        said = {(record.time, record.activity, record.own) for record in self.corrections}
        return grounds.explain(
            self.time, resident, self.estimates[resident], self.whereabouts, said
        )

    def timeline(self, resident: str, start: int, end: int) -> list[Spell]:
        """Return a resident's spells between two times, with hindsight and corrections."""
        return self._corrector.timeline(resident, start, min(end, self.time + MINUTE))

    def tracks(self) -> Sequence[Track]:
        """Return the latest tracks, from which habits are learned."""
        return self._learner.separator.tracks

    def edges(self) -> list[tuple[str, str]]:
        """Return the map of the home: the pairs of areas with a way between them."""
        return sorted((min(pair), max(pair)) for pair in self.knowledge.graph.doorways)

    def advice(self) -> Advice:
        """Say whether the residents can be told apart, and what would help most."""
        return self._learner.separator.advice()

    def dump(self, *parts: Part) -> dict[Part, Any]:
        """Return some parts of the state, or else all four, ready to be encoded as JSON.

        It shares immutable rows with the engine instead of copying them. Thousands of new lists
        at every save would soon have Python stop Home Assistant for a full garbage collection.
        """
        dumps = {
            Part.CORRECTIONS: self._dump_corrections,
            Part.TIMELINE: self._dump_timeline,
            Part.LEARNED: self._dump_learned,
            Part.PRESENT: self._dump_present,
        }
        return {part: dumps[part]() for part in parts or Part}

    # From a change, or time passing, to the estimates.

    @property
    def _next_step(self) -> float:
        """When the tracker next moves on. No answer of the activity model has a say in that."""
        if self._learner.has_new_holds:
            # Not at once, so that the fall which showed them does not wait for a new model.
            return self.time + 1
        minute = self.time - self.time % MINUTE + MINUTE
        return min(minute, self._signals.due, self._tracker.observer.due)

    def _wake(self, time: int) -> None:
        self.time = time
        if self._learner.has_new_holds:
            self._learner.use_holds()
            self._tracker.use(self._learner.knowledge, time)
        if self._signals.due <= time:
            for signal in self._signals.expire(time):
                self._sense(signal)
        for association in self._tracker.advance(time):
            self._associate(association)
        self._tallies.review(time, self._tracker, learn=self._learning)
        if tick := time % MINUTE == 0:
            self._tick(time)
        self._report(tick=tick)

    def _leap(self, time: int) -> None:
        """Go to a whole minute in one step. The minutes between count against no sensor."""
        skipped = range((self.time // MINUTE + 1) * MINUTE, time, MINUTE)
        self._wake(time)
        for minute in skipped:
            self._count_minute(minute)

    def _tick(self, time: int) -> None:
        self._tracker.tick(time)
        self.smoother.tick(time, self._tracker.hypotheses)
        for attribution in self._tracker.attributions(time):
            self._learner.separator.attribute(attribution)
            self._learner.statistics.attribute(attribution)
        self._count_minute(time)
        if time % REVIEW == 0:
            self._review_sensors(time)

    def _count_minute(self, time: int) -> None:
        if not self.guest_mode:
            self._learner.tick(time)
            self._learner.separator.attend(time, self.whereabouts.places)
        if time % HOUR == 0:
            self._timeline.extend(time)
            self._timeline.trim()
            self._restorations.trim()
            for snapshots in self.recognizer.snapshots.values():
                snapshots.trim(self._timeline.covers)

    def _sense(self, signal: Signal) -> str | None:
        time, key, learner, tracker = signal.time, signal.sensor, self._learner, self._tracker
        if not self._health.believes(signal):
            return None
        self.recognizer.sense(time, key, signal.on)
        association, entered = tracker.sense(signal), None
        if association:
            self._associate(association, key)
            if association.event.rise:
                self._settled, entered = True, tracker.detectors[association.detector].place
        learner.statistics.sense(signal)
        self._report(muted=not signal.edge, entered=entered)
        if not (signal.edge and (signal.on or entered is not None)):
            return None
        mover = self._readout.mover(tracker.observer.index[key], association)
        if mover is not None and self._learning:
            learner.doorways.detect(time, self.home.sensors[key].area, self._signals.levels)
            learner.separator.detect(key)
        return None if mover is None else list(self.home.residents)[mover]

    def _report(
        self, *, tick: bool = False, muted: bool = False, entered: int | None = None
    ) -> None:
        time, readout, recognizer = self.time, self._readout, self.recognizer
        readout.read(entered, informed=self._informed)
        if readout.counts is not self._counted:
            self._counted = readout.counts
            counts = {self.home.places[place]: count for place, count in readout.counts.items()}
            counts.pop(AWAY, None)
            self._learner.separator.follow(time, counts, self.knowledge.graph)
        if tick:
            recognizer.tick(time, readout.whereabouts, learn=not self.guest_mode)
        else:
            recognizer.glance(time, readout.whereabouts)
        status = Status.READY if self._learner.ready else Status.LEARNING
        if self._health.faults or self._job_failed or recognizer.failed:
            status = Status.DEGRADED
        settling = not self._informed or (not self._settled and time - self._start < SETTLING)
        self._reporter.transitions.muted = muted or settling or self._catching_up
        places = readout.whereabouts.best
        doing = self._refiner.refine(time, places, recognizer.activities, recognizer.passing)
        self._reporter.report(time, readout, doing, status, self._health.faults)
        self.smoother.note(time, self._reporter.estimates, places, doing)
        self._doing = doing
        self.days.note(time, self.household, self.guest_mode)

    def _show(self, record: Record) -> None:
        """Report after a correction has been made or undone."""
        if record.past:
            self.smoother.close(record.span[1])
        else:
            self._overruled = self._settled = True
            self.smoother.close()
        self._report()
        self.days.follow(self.corrections)

    def _review_sensors(self, time: int) -> None:
        at_home, graph = self._tracker.at_home(), self.knowledge.graph
        for signal in self._health.review(time, graph, at_home):
            self._tracker.sense(signal)
            self.recognizer.sense(time, signal.sensor, signal.on)

    @property
    def _learning(self) -> bool:
        empty = self._tracker.world.unattended and not self.household.people_home
        return not (self._tracker.guests or self._tracker.vacuums or empty)

    def _associate(self, association: Association, sensor: str | None = None) -> None:
        """Count an observation, and note the movement of whoever it was."""
        time, (index, event, chances), learner = self.time, association, self._learner
        self._informed = True
        if self._learning:
            learner.statistics.observe(
                time, index, event, learner.knowledge.graph, 1 - sum(chances)
            )
        else:
            learner.statistics.skip(index)
        detector = self._tracker.detectors[index]
        if event.rise or (chances and detector.kind.holds):
            levels = self._signals.levels
            sensor = sensor or max(detector.sensors, key=lambda key: bool(levels[key]))
            self._reporter.detected(time, chances, detector)
            self._reasons.detected(time, chances, sensor)

    def _redate(self, jump: Jump) -> None:
        """Move all that goes with the timeline, once that has followed a jump of the clock."""
        step, misdated = jump
        if misdated:
            for snapshots in self.recognizer.snapshots.values():
                snapshots.shift(*misdated, step)
            self._reporter.redate(jump.dated)
        self._corrector.shift(misdated, step)
        self.days.jump(step, misdated)
        self._jumps.append(jump)

    # Saving and restoring: each part has a dataclass in `storage.sections`.

    def _dump_corrections(self) -> dict[str, Any]:
        return {"records": self._corrector.records.dump(), "guest_mode": self.guest_mode}

    def _dump_timeline(self) -> dict[str, Any]:
        return {
            "runs": self._timeline.dump(),
            "snapshots": {key: own.dump() for key, own in self.recognizer.snapshots.items()},
            "last_active": self._reporter.last_active(),
            "days": self.days.dump(),
            "restorations": self._restorations.dump(),
        }

    def _load_timeline(self, saved: SavedTimeline | None) -> None:
        saved = saved or SavedTimeline([])
        self._timeline = Timeline(self.home, self.time, saved.runs)
        self._restorations = Restorations(self.home, self._timeline, saved.restorations)
        for key in saved.snapshots.keys() & self.home.residents.keys():
            self.recognizer.snapshots[key].load(saved.snapshots[key])
        self._reporter.recall(saved.last_active)
        self.days = Days(self.home, self._timeline, self.timeline, self.time, saved.days)

    def _dump_learned(self) -> dict[str, Any]:
        return {
            "learner": self._learner.dump(),
            "health": self._health.dump(),
            "spots": self.recognizer.spots.dump_use(),
            "trust": self._trust.dump(),
        }

    def _dump_present(self) -> dict[str, Any]:
        return {
            "time": self.time,
            "start": self._start,
            "settled": self._settled,
            "informed": self._informed,
            "job_failed": self._job_failed,
            "overruled": self._overruled,
            "signals": self._signals.dump(),
            "health": self._health.dump(),
            "tracker": self._tracker.dump(),
            "readout": self._readout.dump(),
            "recognizer": self.recognizer.dump(),
            "reporter": self._reporter.dump(),
            "reasons": self._reasons.dump(),
            "refiner": self._refiner.dump(),
            "tallies": self._tallies.dump(),
        }

    def _load_present(self, saved: SavedPresent | None) -> None:
        """Go back to the time that was saved, unless it is too far from the present."""
        if not saved or abs(self.time - saved.time) > STALE_AFTER:
            self._learner.separator.interrupt()
            return
        if saved.time == self.time:
            self._start, self._settled = saved.start, saved.settled
        self.time, self._informed = saved.time, saved.informed
        self._job_failed, self._overruled = saved.job_failed, saved.overruled
        self._signals.load(dict(saved.signals))
        self._health.load(saved.health)
        self._tracker.load(saved.tracker, self.time)
        self._readout.load(saved.readout)
        self._counted = self._readout.counts
        self.recognizer.load(saved.recognizer)
        self._reporter.load(dict(saved.reporter))
        self._reasons.load(saved.reasons)
        self._refiner.load(saved.refiner)
        self._tallies.load(saved.tallies)
