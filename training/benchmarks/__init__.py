"""What only makes the published figures. The product and the other commands need none of it."""

FIRST_SEED = 100_000
"""Well clear of the seeds that tests and training use."""
