"""Whose habits are whose: tracks, constrained clustering, and shares by area and hour."""

from .advice import Advice, Clue, Outlook, advise
from .learning import Separation
from .separator import Separator

__all__ = ["Advice", "Clue", "Outlook", "Separation", "Separator", "advise"]
