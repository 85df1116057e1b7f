"""The engine's advice on telling residents apart, given what only Home Assistant knows."""

from dataclasses import replace

from homeassistant.core import HomeAssistant

from ..engine.engine import Engine
from ..engine.separation.advice import Advice, advise
from .keys import is_untracked


def advice_of(hass: HomeAssistant, engine: Engine) -> Advice:
    """Return the engine's advice, for which a `person` that nothing tracks is no clue."""
    home = engine.home
    untracked = {
        key: replace(clues, person=None)
        for key, clues in home.residents.items()
        if clues.person and is_untracked(hass, clues.person)
    }
    if not untracked:
        return engine.advice()
    # Habits that rest on such a clue alone are no reason to think better of the names.
    home = replace(home, residents={**home.residents, **untracked})
    return advise(home, learned=bool(engine.corrections))
