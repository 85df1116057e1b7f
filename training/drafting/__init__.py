"""Proposing a home.yaml from nothing but a History download."""

from .draft import Draft, draft_home
from .text import home_yaml

__all__ = ["Draft", "draft_home", "home_yaml"]
