"""Figures measured on simulated households."""

FIRST_SEED = 100_000
"""Well clear of the seeds that tests and training use."""
