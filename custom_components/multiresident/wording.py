"""Sentences that are put together at run time, from the `common` translations."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from homeassistant.const import STATE_UNKNOWN
from homeassistant.core import HomeAssistant
from homeassistant.helpers.translation import async_get_translations
from homeassistant.util import dt as dt_util

from .const import DOMAIN, to_datetime
from .engine.estimates import Ground, Reason
from .engine.separation.advice import Advice
from .layout import Layout
from .registry import area_of, entity_id_of

_MARKDOWN = re.compile(r"[\\`*_\[\]<>!#|~&]")


class Sentence(NamedTuple):
    """A text whose placeholders are still open, so that its time can be in a user's format."""

    text: str
    names: Mapping[str, str | None]
    time: int | None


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


def is_untracked(hass: HomeAssistant, key: str) -> bool:
    """Return whether an entity is a `person` that no device follows."""
    state = hass.states.get(entity_id_of(hass, key) or key)
    if state is None or state.domain != "person":
        return False
    return not state.attributes.get("device_trackers", state.state != STATE_UNKNOWN)


def advice_placeholders(layout: Layout, advice: Advice) -> dict[str, str]:
    """Return the names that a piece of advice mentions, for Markdown."""
    return {
        "resident": plain(layout.resident_names.get(advice.resident or "", "")),
        "area": plain(layout.area_names.get(advice.area or "", "")),
        "residents": plain(", ".join(layout.resident_names[key] for key in advice.confused)),
    }


async def async_word_advice(
    hass: HomeAssistant, layout: Layout, advice: Advice, untracked: Iterable[str] = ()
) -> str:
    """Say, in Markdown, whether the residents can be told apart and what would help most.

    `untracked` are the names of any whose `person` was left out because nothing follows it.
    """
    keys = [f"outlook_{advice.outlook}" if len(layout.resident_names) > 1 else "outlook_alone"]
    if advice.clue:
        keys += [f"clue_{advice.clue}", "where_clues_go"]
    texts = await async_texts(hass)
    words = " ".join(texts[key].format_map(advice_placeholders(layout, advice)) for key in keys)
    names = [*untracked]
    for key, clues in layout.home.residents.items():
        if clues.person and is_untracked(hass, clues.person):
            names.append(layout.resident_names[key])
    if names:
        words += "\n\n" + texts["untracked"].format(residents=plain(", ".join(names)))
    return words


async def async_word_reasons(
    hass: HomeAssistant, layout: Layout, resident: str, reasons: Iterable[Reason]
) -> list[str]:
    """Say, in plain text and by the 24-hour clock, what each reason for an estimate is."""
    return [
        text.format(**names, time=time and f"{dt_util.as_local(to_datetime(time)):%H:%M}")
        for text, names, time in reason_sentences(
            hass, await async_texts(hass), layout, resident, reasons
        )
    ]


def reason_sentences(
    hass: HomeAssistant,
    texts: Mapping[str, str],
    layout: Layout,
    resident: str,
    reasons: Iterable[Reason],
) -> Iterator[Sentence]:
    """Yield the sentence for each reason for an estimate."""
    for reason in reasons:
        names = {
            "resident": layout.resident_names[resident],
            "area": layout.area_names.get(reason.area or "", texts["away"]),
            "sensor": reason.sensor and sensor_name(hass, reason.sensor),
            "other": layout.resident_names.get(reason.other or ""),
        }
        yield Sentence(texts[_reason_key(reason)], names, reason.time)


def _reason_key(reason: Reason) -> str:
    placeless = reason.ground is Ground.SIGN and reason.area is None
    return "reason_sign_of_activity" if placeless else f"reason_{reason.ground}"


async def async_activity_names(hass: HomeAssistant) -> dict[str, str]:
    """Return the names of the built-in activities in the home's language."""
    texts = await async_get_translations(hass, hass.config.language, "selector", [DOMAIN])
    prefix = f"component.{DOMAIN}.selector.activity.options."
    return {key.removeprefix(prefix): text for key, text in texts.items() if key.startswith(prefix)}


async def async_texts(hass: HomeAssistant) -> dict[str, str]:
    """Return the `common` translations in the home's language."""
    texts = await async_get_translations(hass, hass.config.language, "common", [DOMAIN])
    return {key.rpartition(".")[2]: text for key, text in texts.items()}
