"""Beds and seats: pressure mats open when someone shifts, and stay shut under a bag."""

from ..home import SECOND
from .kind import EvidenceKind

# One that reports through a cloud is late at most risings, which is the same as sticking briefly.
BED = EvidenceKind(name="bed", lasting=True, bears_weight=True, release=3 * SECOND, sticks=1e-3)
SEAT = EvidenceKind(name="seat", lasting=True, bears_weight=True, release=8 * SECOND, sticks=1e-3)
