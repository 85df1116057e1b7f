"""Playing a history through the engine, and showing what it said."""

from .run import Event, Replay, Row, read_model, replay

__all__ = ["Event", "Replay", "Row", "read_model", "replay"]
