"""The tracker: turns observations, and the time between them, into steps of the mixture filter."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from ..evidence.detectors import Detector
from ..evidence.faults import given_occupancy
from ..evidence.hindsight import Attribution, Mark
from ..evidence.observations import DetectorState, Event, Listening, Observation, Observer
from ..evidence.phone import Phone, PhoneModel
from ..evidence.revision import RecentSteps, Step
from ..evidence.signals import Signal
from ..evidence.tally import Tally
from ..home import MINUTE, SECOND, Home
from ..learning.learner import Knowledge
from ..parameters import Parameters
from ..schema import Section, decode
from ..space.states import TICK, TICK_SECONDS, Outing, ticks_between
from ..space.whereabouts import Array
from . import placement, positions
from .dependants import carry
from .hypotheses import Hypotheses
from .placement import AGAINST_USER, PINNED_FOR, Pin
from .positions import SavedPositions
from .visitor import hosted
from .world import World

SLOT = 30 * MINUTE  # for which the time of day stands still, so that matrices can be reused
MOST_TICKS = 10 * MINUTE // TICK  # in one step, however far the clock has leapt


class Association(NamedTuple):
    """An observation, and who caused it."""

    detector: int
    event: Event
    chances: list[float]
    """Each person's share in a rise or in holding it. What is left over is nobody's."""


class _Checkpoint(NamedTuple):
    """The filter between two steps."""

    clock: int
    heard: tuple[int, ...]
    hypotheses: Hypotheses


@dataclass(frozen=True, slots=True)
class _SavedFilter:
    clock: int
    heard: dict[str, int]
    positions: SavedPositions


@dataclass(frozen=True, slots=True)
class _Saved:
    slot: int
    last_rise: int
    attributed: int
    detectors: dict[str, DetectorState]
    phones: dict[str, Phone]
    pins: dict[str, Pin]
    vacuums: list[str]
    filter: _SavedFilter
    """As it was at `since`."""
    since: int
    steps: list[Step]


class Tracker:
    """Follows the residents, one visitor and any pet through the home."""

    def __init__(
        self,
        home: Home,
        parameters: Parameters,
        detectors: tuple[Detector, ...],
        levels: Mapping[str, bool | None],
        knowledge: Knowledge,
        time: int,
        sources: Sequence[str] = (),
    ) -> None:
        """Start with everyone anywhere. `sources` are the keys of what gives tallies."""
        self._slots = [*(detector.key for detector in detectors), *sources]
        self._home, self._parameters, self.detectors = home, parameters, detectors
        self._residents = list(home.residents)
        self.observer = Observer(detectors, levels, time)
        self.hypotheses = positions.unknown(home, self._slots)
        self.phones: dict[str, Phone] = {}
        self.pins: dict[str, Pin] = {}
        self.vacuums: frozenset[str] = frozenset()
        """The robot vacuums that are running."""
        self._guests = False
        self._clock, self._slot = time, time // SLOT
        self._attributed = time
        """The time of the last rise that `attributions` gave out."""
        self._recent = RecentSteps[_Checkpoint](time)
        self._heard = (time,) * len(detectors)
        """When each detector last had an observation."""
        self._phone_model = PhoneModel(parameters, len(home.places))
        self._phone_silence = lru_cache(64)(self._phone_model.silence)
        self._dependants = any(resident.never_alone for resident in home.residents.values())
        self.use(knowledge, time)

    @property
    def guests(self) -> bool:
        """Whether visitors are expected."""
        return self._guests

    @guests.setter
    def guests(self, expected: bool) -> None:
        self._guests = expected
        self._review_people()

    def use(self, knowledge: Knowledge, time: int) -> None:
        """Go by what has been learned."""
        self.knowledge = knowledge
        graph, _, holds, _ = knowledge
        self.world = self._world()
        self.observer.holds, self.observer.graph = holds, graph
        self._longest_hold = max((hold.length for hold in holds if hold.exact), default=0)
        self.observer.review(time)
        self._review_people()

    def sense(self, signal: Signal) -> Association | None:
        """Take in a sensor's signal, and return what was observed, if anything."""
        before = self.observer.listening
        observation = self.observer.sense(signal)
        if observation or self.observer.listening is not before:
            return self._take(Step(signal.time, before, observation))
        return None

    def advance(self, time: int) -> list[Association]:
        """Let time pass, and return the checks and falls that are then due."""
        before = self.observer.listening
        due: Sequence[Observation | None] = (
            self.observer.expire(time) if self.observer.due <= time else []
        )
        return list(filter(None, [self._take(Step(time, before, each)) for each in due or [None]]))

    def tick(self, time: int) -> None:
        """Do what is due on each whole minute."""
        self.pins = {key: pin for key, pin in self.pins.items() if time < pin.until}
        if time // SLOT != self._slot:
            self._slot = time // SLOT
            self._review_people()

    def attributions(self, time: int) -> list[Attribution]:
        """Return who caused some earlier rises, each once it is as sure as it will get."""
        ripe = self.hypotheses.hindsight.ripe(self.hypotheses.weights, self._attributed, time)
        self._attributed = ripe[-1].mark.time if ripe else self._attributed
        return ripe

    def phone(self, time: int, resident: str, state: str) -> None:
        """Take in the state that a resident's `person` entity has come to have."""
        self._step(Step(time, self.observer.listening))
        self._recent.close()
        before, now, model = self.phones.get(resident), Phone(state, time), self._phone_model
        if not before or before.at_home != now.at_home:
            read, beliefs = model.change if before else model.first, self.hypotheses.beliefs
            likelihood = read(len(beliefs), self._residents.index(resident), now.at_home)
            self.hypotheses.update(likelihood.apply(beliefs))
            self._remember(time)
            self.pins.pop(resident, None)
        self.phones[resident] = now
        self._review_people()

    def tally(self, time: int, tally: Tally) -> Array:
        """Take in a sign or a count, and return the (sums, conditions) that are then likely."""
        step = Step(time, self.observer.listening, tally=tally)
        self._note(step)
        posterior = self._tally(step, tally)
        self._remember(time)
        return posterior

    def vacuum(self, entity: str, running: bool) -> None:
        """Take in whether a robot vacuum is about."""
        if running != (entity in self.vacuums):
            self.vacuums ^= {entity}
            self._recent.close()

    def at_home(self) -> frozenset[str]:
        """Return the residents whom no phone puts away."""
        away = {key for key, phone in self.phones.items() if not phone.at_home}
        return frozenset(self._residents) - away

    def place(
        self, time: int, resident: str, place: str, certain: bool, asleep: Sequence[str] = ()
    ) -> None:
        """Take in a user's word, or a room tracker's if not `certain`, on where a resident is.

        They are not taken to have been confused with anyone who is pinned or `asleep`.
        """
        self._step(Step(time, self.observer.listening))
        self._recent.close()
        assumed, hypotheses = self._parameters.assumed, self.hypotheses
        person, index = self._residents.index(resident), self._home.places.index(place)
        named = {resident, *self.pins, *asleep}
        others = [n for n, key in enumerate(self._residents) if key not in named]
        if certain:
            residents = len(self._residents)
            placement.allow_for_correction(hypotheses, assumed, person, others, index, residents)
        else:
            placement.allow_for_mistakes(hypotheses, assumed, person, others, index)
        misleads = AGAINST_USER if certain else assumed.tracker_misleads
        hypotheses.weigh(placement.likelihood(hypotheses, {person: index}, misleads))
        if certain:
            hypotheses.forget()
            self.pins[resident] = Pin(place, time + PINNED_FOR)
        self._remember(time)

    def put_back(self, hypotheses: Hypotheses, pins: Mapping[str, Pin]) -> None:
        """Go back to the positions and the pins from before a user's word."""
        self._recent.close()
        self.hypotheses, self.pins = hypotheses, dict(pins)

    def swap(self, first: str, second: str) -> None:
        """Exchange two residents' names."""
        beliefs, people = self.hypotheses.beliefs, map(self._residents.index, (first, second))
        self.hypotheses.beliefs = beliefs[placement.exchanged(len(beliefs), *people)]
        self.hypotheses.forget()
        self._recent.close()
        names = {first: second, second: first}
        self.pins = {names.get(key, key): pin for key, pin in self.pins.items()}

    def adopt(self, other: Tracker) -> None:
        """Take over the positions of a tracker that has followed the same home up to now."""
        self._recent.close()
        self.hypotheses = other.hypotheses

    def shares_in(self, detector: int) -> list[float]:
        """Return each person's share in an edge of a detector that was on already."""
        rises = np.vecdot(self.hypotheses.marginals(), self._tiled(self.world.rises[detector]))
        shares: list[float] = (rises / np.add.reduce(rises)).tolist()
        return shares

    def shift(self, step: int, time: int) -> None:
        """Leave everyone where they are when the clock jumps to `time`."""
        self._recent = RecentSteps(time)
        self.hypotheses.forget()
        self._clock, self._attributed = self._clock + step, time
        self._heard = tuple(heard + step for heard in self._heard)
        self.phones = {k: p._replace(since=p.since + step) for k, p in self.phones.items()}
        self.pins = {k: pin._replace(until=pin.until + step) for k, pin in self.pins.items()}
        self.observer.shift(step, time)

    def dump(self) -> dict[str, Any]:
        """Return what `load` needs: the earliest checkpoint, and the steps since."""
        keys, recent = [detector.key for detector in self.detectors], self._recent
        clock, heard, hypotheses = next(iter(recent.checkpoints), self._checkpoint())
        return {
            "slot": self._slot,
            "last_rise": self.observer.last_rise,
            "attributed": self._attributed,
            "detectors": dict(zip(keys, map(asdict, self.observer.states), strict=True)),
            "phones": {key: list(phone) for key, phone in self.phones.items()},
            "pins": {key: list(pin) for key, pin in self.pins.items()},
            "vacuums": sorted(self.vacuums),
            "filter": {
                "clock": clock,
                "heard": dict(zip(keys, heard, strict=True)),
                "positions": positions.dump(self._home, self._slots, hypotheses),
            },
            "since": recent.since,
            "steps": [step.dump() for step in recent.steps],
        }

    def load(self, section: Section, time: int) -> None:
        """Take back the present as it was at `time`, as far as it still fits the home."""
        home, saved = self._home, decode(_Saved, section)
        self._slot = min(max(saved.slot, time // SLOT - 1), time // SLOT)
        self._attributed = min(saved.attributed, time)
        self.phones = {
            key: phone
            for key, phone in saved.phones.items()
            if key in home.residents and home.residents[key].person
        }
        pins = saved.pins.items()
        self.pins = {k: pin for k, pin in pins if k in home.residents and pin.place in home.places}
        self.vacuums = frozenset(saved.vacuums) & frozenset(home.vacuums)
        self.observer.restore(saved.detectors, saved.last_rise, time)
        self._review_people()

        before, self._clock = saved.filter.positions, saved.filter.clock
        self.hypotheses = positions.load(home, self._slots, before)
        self._heard = tuple(saved.filter.heard.get(each.key, time) for each in self.detectors)
        self._recent = RecentSteps(saved.since)
        slots, places = (
            _positions(before.slots, self._slots),
            _positions(before.places, home.places),
        )
        names = before.residents, before.places, before.slots
        same = names == (self._residents, list(home.places), self._slots)
        for step in saved.steps:
            self._step(step if same else step.renumbered(slots, places))
        if abs(self._clock - time) > 2 * MINUTE:
            self._clock, self._recent = time, RecentSteps(time)

    def _checkpoint(self) -> _Checkpoint:
        return _Checkpoint(self._clock, self._heard, copy(self.hypotheses))

    def _take(self, step: Step) -> Association | None:
        """Take a step. After a fall, first go back to the detector's last movement."""
        associations = self._take_from(*self._recent.revise(step))
        if step.observation and len(associations) > 1:
            return Association(step.observation.detector, Event.FELL, [])
        return associations[0]

    def _take_from(
        self, checkpoint: _Checkpoint | None, steps: Sequence[Step]
    ) -> list[Association | None]:
        if checkpoint:
            self._clock, self._heard, self.hypotheses = checkpoint
        return [self._step(step) for step in steps]

    def _step(self, step: Step) -> Association | None:
        time, listening, observation, tally = step
        self._note(step)
        association = None
        if observation:
            association = self._observe(time, listening, observation)
        elif tally:
            self._tally(step, tally)
        else:
            self._drift(time, listening)
        self._remember(time)
        return association

    def _remember(self, time: int) -> None:
        self.hypotheses.remember(time, len(self._residents))

    def _note(self, step: Step) -> None:
        if self._longest_hold and not self.pins:
            self._recent.add(self._checkpoint(), step, self._longest_hold)
        else:
            self._recent.since = step.time

    def _tally(self, step: Step, tally: Tally) -> Array:
        self._drift(step.time, step.listening)
        inside = np.zeros(self.hypotheses.axes)
        inside[:, tally.place] = 1
        inside[:, -1, [Outing.APPROACHING, Outing.ARRIVING]] = tally.at_the_door
        return self.hypotheses.tally(inside.ravel(), tally.worths, tally.slot, tally.table)

    def _drift(self, time: int, listening: Listening, *, rise: bool = False) -> None:
        minute = self._clock // MINUTE
        ticks, self._clock = ticks_between(self._clock, time, rise=rise)
        if not ticks:
            return
        hypotheses, shape = self.hypotheses, self.hypotheses.beliefs.shape
        rows = hypotheses.beliefs.reshape(shape[0], -1, self._phone_model.states)
        beliefs = self._drifts(listening)(rows, min(ticks, MOST_TICKS)).reshape(shape)
        if self.phones:
            phones = map(self.phones.get, self._residents)
            readings = [phone and phone.reading(time) for phone in phones]
            readings += [None] * (shape[0] - len(readings))
            beliefs = self._phone_silence((*readings,), ticks * TICK_SECONDS).apply(beliefs)
        hypotheses.update(beliefs)
        if self._clock // MINUTE != minute:
            self._keep_company()
        if self.pins:
            self._hold_pinned()

    def _keep_company(self) -> None:
        """Take a minute of the ways in which one person's place depends on the others'."""
        hypotheses, assumed = self.hypotheses, self._parameters.assumed
        if self._dependants:
            hypotheses.update(carry(self._home, assumed, hypotheses.beliefs))
        if not (self._guests or self.world.unattended):
            hypotheses.update(hosted(hypotheses, assumed, len(self._residents)))

    def _observe(self, time: int, before: Listening, observation: Observation) -> Association:
        index, event, _ = observation
        detector, hypotheses = self.detectors[index], self.hypotheses
        if event.rise and self.pins:
            unheard = (n for n in before.silent - {index} if time - self._heard[n] > MINUTE)
            watching = [self.detectors[n] for n in unheard]
            self.pins = placement.still_pinned(self.pins, self._home, watching, detector)
        self._drift(time, before, rise=event.rise)
        quiet = max(time - self._heard[index], 0) / SECOND
        self._heard = (*self._heard[:index], time, *self._heard[index + 1 :])
        missed, unaided = self.world.response(
            index, event, before, quiet, vacuum=bool(self.vacuums)
        )
        missed, faults = self._tiled(missed), hypotheses.faults[:, index].dot(unaided.change)
        if event.rise and detector.kind.lasting:
            empty = hypotheses.empty(detector.place)
            faults = given_occupancy(detector.kind, self._parameters.assumed, faults, empty)
        if event is Event.FELL:
            hypotheses.lapse(missed, index, faults * (1 - unaided.on))
            return Association(index, event, [])
        if event.rise:
            # The last tick was taken as silent, which this detector was not.
            lasted = np.add.reduce(faults, axis=1)
            hypotheses.weigh(1 / missed if index in before.silent else np.ones_like(missed), lasted)
            faults /= lasted[:, None]
        mark = Mark(time, detector.place) if event.rise else None
        chances = hypotheses.detect(missed, index, faults, unaided.on, mark, unaided.after)
        return Association(index, event, chances)

    def _tiled(self, table: Array) -> Array:
        """Return a (people, states) table that is the same in each state of their phone."""
        return np.concatenate([table, table], axis=1) if self.hypotheses.axes.phone > 1 else table

    def _hold_pinned(self) -> None:
        places = self._home.places
        told = {self._residents.index(key): places.index(p.place) for key, p in self.pins.items()}
        self.hypotheses.weigh(placement.likelihood(self.hypotheses, told, AGAINST_USER))

    def _world(self) -> World:
        known = self._home, self._parameters, self.detectors, self.knowledge
        return World(*known, unattended=not self.at_home())

    def _review_people(self) -> None:
        if self.world.unattended == bool(self.at_home()):
            self.world = self._world()
        hour = self._home.hour(self._slot * SLOT + SLOT // 2)
        self.people = self.world.people(hour, guests=self._guests)
        self._drifts = self.world.drifts(self.people)
        # The recent steps must stay open to a fall, and `load` will take them by this model.
        self._take_from(*self._recent.rewind())


def _positions(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    return {index: new.index(key) for index, key in enumerate(old) if key in new}
