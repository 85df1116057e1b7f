"""Published figures that the scorer does not give, mostly on simulated households."""

FIRST_SEED = 100_000
"""Well clear of the seeds that tests and training use."""
