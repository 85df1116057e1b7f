"""Every setting of a composed household."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from multiresident_engine.home import Role

from ..simulation import Kit
from ..simulation.fittings import Phone
from ..simulation.motion import Radar
from ..simulation.plans import Plan
from ..simulation.setting import BaseScenario


@dataclass(frozen=True, kw_only=True)
class Member:
    """What stays the same about a resident from day to day."""

    name: str
    bedroom: str
    desk: str
    """Where they work."""
    table: str
    """Where they eat."""
    den: str
    """Where they relax when not in the living room."""
    shift: float = 0
    """Hours by which their days are later than the source's."""
    out: tuple[float, float] | None = None
    """The hours between which they are out at work on weekdays."""
    cooks: float = 1
    """The share of the source's cooking that they do. For the rest they sit in the living room."""
    retreats: float = 0
    """The share of the source's long stays in the living room that they spend in their `den`."""
    areas: tuple[str, ...] = ()
    """The areas that home.yaml gives as theirs."""
    phone: Phone | None = None


@dataclass(frozen=True, kw_only=True)
class Pir:
    """A motion sensor."""

    hold: float = 60
    """Seconds for which it stays on after the last movement it saw."""
    sensitivity: float = 1
    """Below 1, the share of the source's detections that it makes. Above 1, it makes more."""
    missed: float = 0.15
    """The chance that it misses a walk through its area."""
    false_per_day: float = 1
    lively: float = 0
    """The share of waking stays in which it sees far more movement than the source has."""
    overlap: float = 0
    """The share of the movements in one area beside its own that it sees too."""
    spill: float = 0
    """The chance that it sees someone who comes into an area beside its own."""


@dataclass(frozen=True, kw_only=True)
class Household(BaseScenario):
    """A household, its home and its sensors. Other sensors or clues leave the lives the same."""

    plan: Plan
    residents: tuple[Member, ...]
    pirs: Mapping[str, Pir]
    """By area. An area may have a PIR, a radar, both or neither."""
    radars: Mapping[str, Radar] = field(default_factory=dict)
    kit: frozenset[Kit | Role] = frozenset({Kit.EXIT})
    """Sensors on doors, furniture and appliances, as the simulator has them."""
    crossing: tuple[float, float] = (1.5, 3.5)
    """Seconds to walk through an area."""
    other_use: float = 0
    """The share of stays in the living room that go to an area of the kind `other`."""
    fewer_errands: float = 0
    """The share of the source's brief visits to rooms that residents do without."""
    sofa_nights: float = 0
    """The share of their sleep that they have in the living room."""
    together: float = 0
    """The chance that a resident who is up and at home joins a meal, an evening or an outing."""
    takes_turns: bool = False
    """Whether residents wait for a bathroom that is in use."""
    guests: bool = False
    pets: bool = False
    walks: bool = True

    @property
    def floor(self) -> Plan:
        """The floor plan."""
        return self.plan
