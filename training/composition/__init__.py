"""Households with complete truth, composed from the recording of one person."""

from ..simulation.fittings import Phone
from ..simulation.motion import Radar
from .compose import compose
from .draw import draw
from .household import Household, Member, Pir
from .source import SourceDays, cut_source, read_source

__all__ = [
    "Household",
    "Member",
    "Phone",
    "Pir",
    "Radar",
    "SourceDays",
    "compose",
    "cut_source",
    "draw",
    "read_source",
]
