"""Sentences that are put together at run time, from the `common` translations."""

import re
from collections.abc import Iterable

from homeassistant.core import HomeAssistant
from homeassistant.helpers.translation import async_get_translations
from homeassistant.util import dt as dt_util

from .const import DOMAIN, to_datetime
from .engine.estimates import Reason
from .engine.separation.advice import Advice
from .layout import Layout
from .registry import area_of, entity_id_of

_MARKDOWN = re.compile(r"[\\`*_\[\]<>!#|~&]")


def plain(text: str) -> str:
    """Return a user's text so that Markdown shows it as it is."""
    return _MARKDOWN.sub(r"\\\g<0>", text)


def name_of(hass: HomeAssistant, entity_id: str) -> str:
    """Return what the user calls an entity."""
    state = hass.states.get(entity_id)
    return state.name if state else entity_id


def sensor_name(hass: HomeAssistant, key: str) -> str:
    """Return a sensor's name, with its area unless the name says where it is."""
    name, area = name_of(hass, entity_id_of(hass, key) or key), area_of(hass, key)
    return f"{name} ({area.name})" if area and area.name.casefold() not in name.casefold() else name


def advice_placeholders(layout: Layout, advice: Advice) -> dict[str, str]:
    """Return the names that a piece of advice mentions, for Markdown."""
    return {
        "resident": plain(layout.resident_names.get(advice.resident or "", "")),
        "area": plain(layout.area_names.get(advice.area or "", "")),
        "residents": plain(", ".join(layout.resident_names[key] for key in advice.confused)),
    }


async def async_word_advice(hass: HomeAssistant, layout: Layout, advice: Advice) -> str:
    """Say, in Markdown, whether the residents can be told apart and what would help most."""
    keys = [f"outlook_{advice.outlook}" if len(layout.resident_names) > 1 else "outlook_alone"]
    if advice.clue:
        keys += [f"clue_{advice.clue}", "where_clues_go"]
    texts = await async_texts(hass)
    return " ".join(texts[key].format_map(advice_placeholders(layout, advice)) for key in keys)


async def async_word_reasons(
    hass: HomeAssistant, layout: Layout, resident: str, reasons: Iterable[Reason]
) -> list[str]:
    """Say, in plain text, what each reason for an estimate is."""
    texts = await async_texts(hass)
    return [
        texts[f"reason_{reason.ground}"].format(
            resident=layout.resident_names[resident],
            area=layout.area_names.get(reason.area or "", texts["away"]),
            sensor=reason.sensor and sensor_name(hass, reason.sensor),
            other=layout.resident_names.get(reason.other or ""),
            time=reason.time and f"{dt_util.as_local(to_datetime(reason.time)):%H:%M}",
        )
        for reason in reasons
    ]


async def async_texts(hass: HomeAssistant) -> dict[str, str]:
    """Return the `common` translations in the home's language."""
    texts = await async_get_translations(hass, hass.config.language, "common", [DOMAIN])
    return {key.rpartition(".")[2]: text for key, text in texts.items()}
