"""How well a replay agrees with the labels."""

from .averages import STEP
from .pairing import pairing
from .scores import Scores, confusion, f1_scores, moments, score

__all__ = ["STEP", "Scores", "confusion", "f1_scores", "moments", "pairing", "score"]
