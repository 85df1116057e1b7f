"""A simulated household: people live their days in a floor plan, and imperfect sensors watch."""

from .plans import PLANS
from .scenario import Clues, Incident, Kit, Routine, Scenario
from .simulate import simulate

__all__ = ["PLANS", "Clues", "Incident", "Kit", "Routine", "Scenario", "simulate"]
