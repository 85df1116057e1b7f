"""PIRs: they fire on movement, and are blind while they hold."""

from .kind import EvidenceKind

# Sticking is rare, but a hold that has not been learned yet looks the same. A heater, a draught or
# a spider sets one off now and then.
MOTION = EvidenceKind(
    name="motion", lasting=True, holds=True, sees=True, sticks=1e-4, ghosting=1 / 300
)
