"""What an area or an entity is probably for. Set-up and `draft` both guess so."""

from .areas import is_outdoors, kind_of, without_area
from .entity import SEES, Device, Entity
from .proposals import propose
from .roles import DEFAULT_RISE, DEFAULT_WATTS, role_of
from .words import has, named_after

__all__ = [
    "DEFAULT_RISE",
    "DEFAULT_WATTS",
    "SEES",
    "Device",
    "Entity",
    "has",
    "is_outdoors",
    "kind_of",
    "named_after",
    "propose",
    "role_of",
    "without_area",
]
