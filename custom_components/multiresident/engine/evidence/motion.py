"""PIRs: they fire on movement, and are blind while they hold."""

from .kind import NEVER, EvidenceKind, Expected

# Sticking is rare, but a hold that has not been learned yet looks the same. A heater, a draught or
# a spider sets one off now and then.
MOTION = EvidenceKind(
    name="motion",
    expected=Expected(
        rise=(1.5, 10, 40, 25, 350, 6000, NEVER),
        ghost=2e5,
        nearby=(1000, 2e4),
        keep=(0.3, 3.5, 2.5, 4, 0.3, 0.02, 1),
        linger=0.15,
    ),
    lasting=True,
    holds=True,
    sees=True,
    sticks=1e-4,
    ghosting=1 / 300,
)
