"""The words for why a day is unusual."""

from collections.abc import Mapping

from homeassistant.core import HomeAssistant

from ..engine.days.routine import Routine
from .translations import Sentence, cached_texts


def routine_sentences(texts: Mapping[str, str], routine: Routine) -> list[Sentence]:
    """Return the sentence for each way in which a day is unusual."""
    return [
        Sentence(
            texts.get(f"routine_{deviation}", deviation.value),
            {"amount": f"{amount or 0:g}", "usual": str(usual)},
            time,
        )
        for deviation, time, amount, usual in routine.findings
    ]


def explain_routine(hass: HomeAssistant, routine: Routine) -> dict[str, list[str]]:
    """Return why a day is unusual: as sentences, and as keys for automations."""
    # A sensor asks at every update, and most days have no finding.
    texts = cached_texts(hass) if routine.findings else {}
    return {
        "reasons": [sentence.filled() for sentence in routine_sentences(texts, routine)],
        "deviations": [finding.deviation.value for finding in routine.findings],
    }
