"""How one resident likes to pass the time. The defaults are those of an ordinary household."""

from dataclasses import dataclass
from random import Random


@dataclass(frozen=True, kw_only=True)
class Tastes:
    """The first seven are weights in the draw for the next pastime."""

    television: float = 4
    reading: float = 2.5
    chatting: float = 0
    """Resting that is as lively as work: talk, games, knitting."""
    paperwork: float = 0.7
    pottering: float = 1.2
    snacks: float = 0.7
    baking: float = 0
    """Cooking that no meal follows."""
    stamina: float = 1
    """How long they keep sitting, against the usual."""
    errands: float = 0.7
    """The chance that they go out on a day off."""
    takes_office: bool = False
    """Whether they use a free office even if they do not work from home."""
    studies_in_bedroom: bool = False
    """Whether their desk is in the bedroom even if they share it."""
    works_on_sofa: bool = True
    """Whether work in the living room is done there, rather than at a table."""
    eats_at_desk: bool = False
    lingers_at_meals: float = 1
    """How long they take over one, against the usual."""
    sleeps_on_sofa: bool = False
    washes_up: float = 0.4
    """The chance that they do so after a meal of their own, if they are as tidy as most."""


def draw_tastes(chance: Random) -> Tastes:
    """Return tastes from a wide range: homebodies, students, people with no television."""

    def around(usual: float) -> float:
        return usual * chance.lognormvariate(0, 0.7)

    homebody, studious = chance.random() < 0.3, chance.random() < 0.35
    return Tastes(
        television=around(Tastes.television) * (chance.random() < 0.7),
        reading=around(Tastes.reading),
        chatting=around(1.5),
        paperwork=around(4 if studious else 0.4),
        pottering=around(Tastes.pottering),
        snacks=around(Tastes.snacks),
        baking=around(0.2),
        stamina=chance.uniform(1.5, 4) if homebody else chance.uniform(0.6, 1.5),
        errands=0.2 if homebody else Tastes.errands,
        takes_office=chance.random() < 0.7,
        studies_in_bedroom=studious,
        works_on_sofa=chance.random() < 0.1,
        eats_at_desk=chance.random() < 0.2,
        lingers_at_meals=chance.uniform(0.6, 1.2),
        sleeps_on_sofa=chance.random() < 0.12,
        washes_up=chance.uniform(0.2, 0.9),
    )
