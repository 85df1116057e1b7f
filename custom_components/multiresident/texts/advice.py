"""The words for whether residents can be told apart, and for what would help."""

from collections.abc import Iterable

from homeassistant.core import HomeAssistant

from ..engine.separation.advice import Advice
from ..settings.config import HomeConfig
from ..settings.keys import is_untracked
from .translations import async_texts, plain


def advice_placeholders(config: HomeConfig, advice: Advice) -> dict[str, str]:
    """Return the names that a piece of advice mentions, for Markdown."""
    return {
        "resident": plain(config.resident_names.get(advice.resident or "", "")),
        "area": plain(config.area_names.get(advice.area or "", "")),
        "residents": plain(", ".join(config.resident_names[key] for key in advice.confused)),
    }


async def async_word_advice(
    hass: HomeAssistant, config: HomeConfig, advice: Advice, untracked: Iterable[str] = ()
) -> str:
    """Say, in Markdown, whether the residents can be told apart and what would help most.

    `untracked` are the names of any whose `person` was left out because nothing follows it.
    """
    keys = [f"outlook_{advice.outlook}" if len(config.resident_names) > 1 else "outlook_alone"]
    if advice.clue:
        keys += [f"clue_{advice.clue}", "where_clues_go"]
    texts = await async_texts(hass)
    words = " ".join(texts[key].format_map(advice_placeholders(config, advice)) for key in keys)
    names = [*untracked]
    for key, clues in config.home.residents.items():
        if clues.person and is_untracked(hass, clues.person):
            names.append(config.resident_names[key])
    if names:
        words += "\n\n" + texts["untracked"].format(residents=plain(", ".join(names)))
    return words
