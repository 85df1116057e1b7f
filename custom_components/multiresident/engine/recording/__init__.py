"""A recording of a home: its files, and playing it through an engine."""
