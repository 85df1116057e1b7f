"""Taps, toilets and showers."""

from ..home import SECOND
from .kind import EvidenceKind

TAP = EvidenceKind(name="tap", release=20 * SECOND)
# A contact on a lid or a shower door is often left as it was.
TOILET = EvidenceKind(name="toilet", lasting=True, sticks=0.02)
SHOWER = EvidenceKind(name="shower", lasting=True, sticks=0.02)
# Steam reaches the sensor minutes late, perhaps after the bather has gone, and outlasts them.
HUMIDITY = EvidenceKind(name="humidity")
