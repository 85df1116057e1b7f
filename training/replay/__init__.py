"""Playing a history through the engine, and showing what it said."""

from .rows import Row
from .run import Event, Replay, read_model, replay

__all__ = ["Event", "Replay", "Row", "read_model", "replay"]
