"""The words for why a day is unusual."""

from homeassistant.core import HomeAssistant
from homeassistant.helpers.translation import async_get_cached_translations
from homeassistant.util import dt as dt_util

from ..const import DOMAIN, to_datetime
from ..engine.days.routine import Routine


def explain_routine(hass: HomeAssistant, routine: Routine) -> dict[str, list[str]]:
    """Return why a day is unusual: as sentences, and as keys for automations."""
    texts = async_get_cached_translations(hass, hass.config.language, "common", DOMAIN)
    deviations = [finding.deviation.value for finding in routine.findings]
    reasons = [
        texts.get(f"component.{DOMAIN}.common.routine_{key}", key).format(
            time=time and f"{dt_util.as_local(to_datetime(time)):%H:%M}",
            amount=f"{amount or 0:g}",
            usual=usual,
        )
        for key, (_, time, amount, usual) in zip(deviations, routine.findings, strict=True)
    ]
    return {"reasons": reasons, "deviations": deviations}
