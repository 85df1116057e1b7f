"""What a PIR's going off says of the past: when it last saw movement, and that it saw none since.

That is often all there is to tell which of two rooms a walker stopped in, or that someone was left
behind. So the filter goes back, and takes the steps of that hold again with what is now known.
"""

from bisect import bisect_right
from collections.abc import Mapping
from math import inf
from typing import Any, NamedTuple

from ..home import MINUTE
from .observations import SAME_MOVEMENT, Event, Listening, Observation
from .tally import Tally

LONGEST_STEP = MINUTE
MOST_STEPS = 32
"""That are taken again after a fall, which bounds the time and the memory for it."""


class Step(NamedTuple):
    """Silence up to a time, and then at most one observation or tally."""

    time: int
    listening: Listening
    observation: Observation | None = None
    tally: Tally | None = None

    def dump(self) -> list[Any]:
        """Return the step as plain data."""
        (silent, closed, exit_in_use), seen = self.listening, self.observation
        observation = seen and [seen.detector, seen.event.value, None]
        tally = self.tally and [*self.tally[:-1], self.tally.table.tolist()]
        return [self.time, [sorted(silent), sorted(closed), exit_in_use], observation, tally]

    def renumbered(self, detectors: Mapping[int, int], places: Mapping[int, int]) -> Step:
        """Return the step in a changed home, given the new position of all that remains.

        A tally is left out, since the next says much the same.
        """
        (silent, closed, exit_in_use), seen = self.listening, self.observation
        listening = Listening(
            frozenset(detectors[index] for index in silent & detectors.keys()),
            frozenset(places[index] for index in closed & places.keys()),
            exit_in_use,
        )
        if not seen or seen.detector not in detectors:
            return Step(self.time, listening)
        return Step(self.time, listening, Observation(detectors[seen.detector], seen.event))


class RecentSteps[T]:
    """The latest steps, each with a checkpoint of the filter before it."""

    def __init__(self, time: int) -> None:
        self.since = time
        """The time of the first checkpoint."""
        self.steps: list[Step] = []
        self.checkpoints: list[T] = []

    def add(self, checkpoint: T, step: Step, hold: float = inf) -> None:
        """Note a step that is about to be taken, and let those stand that no `hold` reaches."""
        self.steps.append(step)
        self.checkpoints.append(checkpoint)
        reach = step.time - hold - SAME_MOVEMENT
        while len(self.steps) > MOST_STEPS or self.steps[0].time <= reach:
            self.since = self.steps[0].time
            del self.steps[0], self.checkpoints[0]

    def close(self) -> None:
        """Let the steps so far stand, as they must once anything else has changed the filter."""
        self.since = max([self.since, *(step.time for step in self.steps)])
        self.steps, self.checkpoints = [], []

    def rewind(self) -> tuple[T | None, list[Step]]:
        """Return the first checkpoint, if any, and all the steps, to be taken again."""
        checkpoint, steps = next(iter(self.checkpoints), None), self.steps
        self.steps, self.checkpoints = [], []
        return checkpoint, steps

    def revise(self, step: Step) -> tuple[T | None, list[Step]]:
        """Return the checkpoint to go back to, if any, and the steps to take in place of one."""
        last = step.observation and step.observation.last_movement
        if not (step.observation and last and self.since <= last.time):
            return None, [step]
        detector = step.observation.detector
        first = bisect_right(self.steps, last.time, key=lambda each: each.time)
        again, checkpoint = [*self.steps[first:], step], next(iter(self.checkpoints[first:]), None)
        del self.steps[first:], self.checkpoints[first:]
        moved = Observation(detector, Event.LAST) if last.again else None
        steps = [Step(last.time, again[0].listening, moved)]
        for time, listening, observation, tally in again:
            silent = listening._replace(silent=listening.silent | {detector})
            idle = len(steps) > 1 and steps[-1][1:] == (silent, None, None)
            if idle and time - steps[-2].time <= LONGEST_STEP:
                steps.pop()
            others = observation if observation and observation.detector != detector else None
            steps.append(Step(time, silent, others, tally))
        return checkpoint, steps
