"""Everything that is learned slowly: the sensor graph and the residents' habits."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .graph import SensorGraph
from .home import DAY, HOUR, MINUTE, Home
from .layout import Layout
from .separation import Separation, Separator
from .signals import Signal

# Until the home has been watched for so long, learning is due this often.
SCHEDULE = ((3 * HOUR, 15 * MINUTE), (DAY, HOUR))
ROUTINE = 6 * HOUR
READY_AFTER = DAY


@dataclass(frozen=True, slots=True)
class Learned:
    """The result of a learning job."""

    graph: SensorGraph
    separation: Separation


class Learner:
    """Collects what is seen, and hands out jobs that turn it into what is known."""

    def __init__(self, home: Home, saved: dict[str, Any] | None = None) -> None:
        self._home = home
        self._layout = Layout(home, saved and saved["layout"])
        self.separator = Separator(home, saved and saved["separation"])
        self.watched: int = saved["watched"] if saved else 0
        """For how long the home has been learned from."""
        self.due: bool = saved["due"] if saved else False
        self.graph = self._layout.graph()
        if saved and saved["plan"] == self._plan():
            self.graph = SensorGraph.load(saved["graph"])

    @property
    def ready(self) -> bool:
        """Whether enough has been seen for the estimates to be as good as they get at first."""
        return self.watched >= READY_AFTER

    def observe(self, signal: Signal, levels: dict[str, bool | None]) -> None:
        """Learn from a sensor's rising edge, or from its ceasing to be on."""
        if signal.edge:
            self._layout.observe(signal, levels)
        if signal.on:
            self.separator.detect(signal.time, signal.sensor, self.graph)
        else:
            self.separator.release(signal.time, signal.sensor)

    def tick(self, time: int) -> None:
        """Count a minute, and see whether a job is due."""
        self.watched += MINUTE
        every = next((every for until, every in SCHEDULE if self.watched < until), ROUTINE)
        self.due |= time % every == 0

    def job(self, time: int) -> Callable[[], Learned]:
        """Return a job that shares nothing with the learner."""
        self.due = False
        home, layout, separate = (
            self._home,
            self._layout.dump(),
            self.separator.job(time, self.graph),
        )
        return lambda: Learned(Layout(home, layout).graph(), separate())

    def learn(self, learned: Learned) -> None:
        """Take a job's result into use."""
        self.graph = learned.graph
        self.separator.learn(learned.separation)

    def dump(self) -> dict[str, Any]:
        """Return what the constructor takes as `saved`."""
        return {
            "watched": self.watched,
            "due": self.due,
            "plan": self._plan(),
            "graph": self.graph.dump(),
            "layout": self._layout.dump(),
            "separation": self.separator.dump(),
        }

    def _plan(self) -> list[Any]:
        """Return the parts of the home's description on which a graph rests."""
        home = self._home
        return [list(home.areas), list(home.sensors), [list(pair) for pair in home.neighbours]]
