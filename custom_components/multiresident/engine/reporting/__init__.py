"""From the tracker's probabilities to steady answers that automations can act on."""
