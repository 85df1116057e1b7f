"""What is given to Home Assistant, and what comes back."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from multiresident_engine.home import DAY

from ...recording import Recording
from .spans import Span

NOTE = "benchmark.note"
"""The action that stands for a user's own."""


@dataclass(frozen=True)
class Device:
    """An input that becomes the id of a resident's device, once there is one."""

    resident: str


class Automation(NamedTuple):
    """A blueprint, by the stem of its file, and its inputs."""

    blueprint: str
    inputs: Mapping[str, Any]
    light: str | None = None
    """The entity id of a light that it needs."""
    helper: str | None = None
    """The entity id of a toggle or a text helper that it needs."""


def note(topic: str, text: str = "") -> list[dict[str, Any]]:
    """Return actions that add to a run's notes. The text may be a template."""
    return [{"action": NOTE, "data": {"topic": topic, "text": text}}]


@dataclass(frozen=True)
class Run:
    """What the automations did while a recording was played."""

    recording: Recording
    notes: Mapping[str, list[tuple[int, str]]]
    """By topic, each with its time. A light's topic is its entity id, and the text its state."""

    @property
    def period(self) -> Span:
        """The times of the first change and the last."""
        return self.recording.changes[0].time, self.recording.changes[-1].time

    @property
    def days(self) -> float:
        """The length of the period."""
        return (self.period[1] - self.period[0]) / DAY

    @property
    def incidents(self) -> list[Span]:
        """When a simulated resident lies motionless, which is the only spell with no activity."""
        return [(s.start, s.end) for s in self.recording.labels if s.activity is None]

    def noted(self, topic: str) -> list[tuple[int, str]]:
        """Return the notes on a topic."""
        return self.notes.get(topic, [])


type Runs = Mapping[str, list[Run]]
"""By the name of a table's row."""
