"""The words for the reasons behind an estimate."""

from collections.abc import Iterable, Iterator, Mapping

from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util

from ..const import to_datetime
from ..engine.estimates import Ground, Reason
from ..settings.config import HomeConfig
from .entities import sensor_name
from .translations import Sentence, async_texts


async def async_word_reasons(
    hass: HomeAssistant, config: HomeConfig, resident: str, reasons: Iterable[Reason]
) -> list[str]:
    """Say, in plain text and by the 24-hour clock, what each reason for an estimate is."""
    return [
        text.format(**names, time=time and f"{dt_util.as_local(to_datetime(time)):%H:%M}")
        for text, names, time in reason_sentences(
            hass, await async_texts(hass), config, resident, reasons
        )
    ]


def reason_sentences(
    hass: HomeAssistant,
    texts: Mapping[str, str],
    config: HomeConfig,
    resident: str,
    reasons: Iterable[Reason],
) -> Iterator[Sentence]:
    """Yield the sentence for each reason for an estimate."""
    for reason in reasons:
        names = {
            "resident": config.resident_names[resident],
            "area": config.area_names.get(reason.area or "", texts["away"]),
            "sensor": reason.sensor and sensor_name(hass, reason.sensor),
            "other": config.resident_names.get(reason.other or ""),
        }
        yield Sentence(texts[_reason_key(reason)], names, reason.time)


def _reason_key(reason: Reason) -> str:
    placeless = reason.ground is Ground.SIGN and reason.area is None
    return "reason_sign_of_activity" if placeless else f"reason_{reason.ground}"
