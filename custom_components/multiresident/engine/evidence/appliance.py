"""Things that people work by hand, and that stay as they are when they walk away."""

from ..home import MINUTE, SECOND
from .kind import EvidenceKind

STORAGE = EvidenceKind(name="storage", release=20 * SECOND)
CONTROL = EvidenceKind(name="control", both_edges=True)
# A thermostat, or a player between two episodes, goes off and on by itself.
STOVE = EvidenceKind(name="stove", release=2 * MINUTE)
TV = EvidenceKind(name="tv", release=2 * MINUTE)
