"""Reading the translations at run time, and filling in their placeholders."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from homeassistant.core import HomeAssistant
from homeassistant.helpers.translation import async_get_cached_translations, async_get_translations
from homeassistant.util import dt as dt_util

from ..const import DOMAIN, to_datetime

_MARKDOWN = re.compile(r"[\\`*_\[\]<>!#|~&]")


class Sentence(NamedTuple):
    """A text whose placeholders are still open, so that its time can be in a user's format."""

    text: str
    names: Mapping[str, str | None]
    time: int | None

    def filled(self) -> str:
        """Return it as plain text, with its time by the home's 24-hour clock."""
        time = self.time and f"{dt_util.as_local(to_datetime(self.time)):%H:%M}"
        return self.text.format(**self.names, time=time)


def plain(text: str) -> str:
    """Return a user's text so that Markdown shows it as it is."""
    return _MARKDOWN.sub(r"\\\g<0>", text)


async def async_activity_names(hass: HomeAssistant) -> dict[str, str]:
    """Return the names of the built-in activities in the home's language."""
    texts = await async_get_translations(hass, hass.config.language, "selector", [DOMAIN])
    prefix = f"component.{DOMAIN}.selector.activity.options."
    return {key.removeprefix(prefix): text for key, text in texts.items() if key.startswith(prefix)}


async def async_texts(hass: HomeAssistant) -> dict[str, str]:
    """Return the `common` translations in the home's language."""
    return _by_key(await async_get_translations(hass, hass.config.language, "common", [DOMAIN]))


def cached_texts(hass: HomeAssistant) -> dict[str, str]:
    """Return `async_texts` without waiting, which is none while a new language is loading."""
    return _by_key(async_get_cached_translations(hass, hass.config.language, "common", DOMAIN))


def _by_key(texts: Mapping[str, str]) -> dict[str, str]:
    return {key.rpartition(".")[2]: text for key, text in texts.items()}
