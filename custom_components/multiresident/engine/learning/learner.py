"""Everything that is learned slowly: the map, the sensors' statistics and the residents' habits."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from ..evidence.detectors import Detector
from ..evidence.likelihood import TRAITS
from ..evidence.observations import Hold
from ..home import DAY, HOUR, MINUTE, Home
from ..schema import Section, decode
from ..separation import Separation, Separator
from ..separation.habits import Habits
from ..space.graph import AreaGraph, SavedGraph
from .doorways import Doorways, SavedDoorways
from .statistics import Counts, SensorStatistics, Traits

# Until the home has been watched for so long, learning is due this often.
SCHEDULE = ((3 * HOUR, 15 * MINUTE), (DAY, HOUR))
ROUTINE = 6 * HOUR
READY_AFTER = DAY


class Knowledge(NamedTuple):
    """What the tracker goes by."""

    graph: AreaGraph
    traits: Traits
    holds: list[Hold]
    habits: Habits


class Learned(NamedTuple):
    """The result of a learning job."""

    graph: AreaGraph
    separation: Separation


@dataclass(frozen=True, slots=True)
class _InUse:
    """What was last derived from the counts, and the parts of the home that it rests on."""

    basis: list[list[str]]
    graph: SavedGraph
    traits: Traits
    holds: list[Hold]


@dataclass(frozen=True, slots=True)
class _Saved:
    watched: int
    due: bool
    doorways: SavedDoorways
    statistics: Counts
    separation: Section
    in_use: _InUse | None = None


class Learner:
    """Collects what is seen, and hands out jobs that turn it into what is known."""

    def __init__(
        self, home: Home, detectors: tuple[Detector, ...], section: Section | None, *, habits: bool
    ) -> None:
        saved = None if section is None else decode(_Saved, section)
        self._home, self._habits = home, habits
        self.doorways = Doorways(home, saved.doorways if saved else None)
        self.statistics = SensorStatistics(detectors, saved.statistics if saved else Counts())
        self.separator = Separator(home, saved.separation if saved else None)
        self.watched = saved.watched if saved else 0
        """For how long the home has been learned from."""
        self.due = saved.due if saved else False
        self._basis = [list(home.areas), *([d.key, *d.sensors] for d in detectors)]
        self._basis += map(list, home.neighbours)
        if saved and (used := saved.in_use) and used.basis == self._basis:
            count = len(detectors)
            shapes = [*(table.shape for table in used.traits), (len(used.holds),)]
            if shapes != [(count, len(TRAITS))] * 2 + [(count,)] * 3:
                raise ValueError("the traits are not those of the detectors")
            graph = AreaGraph.load(used.graph)
            self.knowledge = Knowledge(graph, used.traits, used.holds, self._known_habits())
        else:
            self._know(self.doorways.graph())

    @property
    def ready(self) -> bool:
        """Whether enough has been seen for the estimates to be as good as they get at first."""
        return self.watched >= READY_AFTER

    @property
    def has_new_holds(self) -> bool:
        """Whether a sensor has shown another hold than the one in use."""
        return self.statistics.holds != self.knowledge.holds

    def use_holds(self) -> None:
        """Take up the new holds, which cannot wait for a job."""
        self._know(self.knowledge.graph)

    def tick(self, time: int) -> None:
        """Count a minute, and see whether a job is due."""
        self.watched += MINUTE
        every = next((every for until, every in SCHEDULE if self.watched < until), ROUTINE)
        self.due |= time % every == 0

    def job(self) -> Callable[[], Learned]:
        """Return a job that shares nothing with the learner."""
        self.due = False
        home, doorways, separate = self._home, self.doorways.dump(), self.separator.job()
        return lambda: Learned(Doorways(home, doorways).graph(), separate())

    def learn(self, learned: Learned) -> None:
        """Take a job's result into use."""
        self.separator.learn(learned.separation)
        self._know(learned.graph)

    def dump(self) -> dict[str, Any]:
        """Return what the constructor takes as `section`."""
        graph, traits, holds, _ = self.knowledge
        return {
            "watched": self.watched,
            "due": self.due,
            "doorways": self.doorways.dump(),
            "statistics": asdict(self.statistics.counts),
            "separation": self.separator.dump(),
            "in_use": {
                "basis": self._basis,
                "graph": graph.dump(),
                "traits": [table.tolist() for table in traits],
                "holds": holds,
            },
        }

    def _know(self, graph: AreaGraph) -> None:
        traits, holds = self.statistics.traits(graph), self.statistics.holds
        self.knowledge = Knowledge(graph, traits, holds, self._known_habits())

    def _known_habits(self) -> Habits:
        return self.separator.habits if self._habits else Habits.even(self._home)
