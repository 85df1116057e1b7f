"""The names by which residents and areas are asked for, as speech-to-text may spell them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from homeassistant.core import HomeAssistant
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er

from ..residents.permissions import resident_sensors
from ..settings.config import HomeConfig

PERSON = "person"

_ACCENTS = {
    "a": "àáâãäåą",
    "c": "çćč",
    "d": "ďđ",
    "e": "èéêëěę",
    "g": "ğ",
    "i": "ìíîï",
    "l": "ł",
    "n": "ñńň",
    "o": "òóôõöøő",
    "r": "ř",
    "s": "śšş",
    "u": "ùúûüůű",
    "y": "ýÿ",
    "z": "źżž",
}
"""The commonest, which speech-to-text may add to a name."""
_UNDECOMPOSED = str.maketrans({"đ": "d", "ł": "l", "ø": "o", "ß": "ss", "æ": "ae", "\u0131": "i"})
_COMBINING_ACCENTS = re.compile("[\u0300-\u036f]")


class Name(NamedTuple):
    """One thing that a resident or an area is called."""

    text: str
    """In lower case, with no punctuation but apostrophes."""
    exact: bool = False
    """Whether only its accents tell it from another's name."""


type Names = Mapping[str, Sequence[Name]]
"""By the key of a resident or an area."""


def resident_names(hass: HomeAssistant, config: HomeConfig) -> Names:
    """Return each resident's name, first name and aliases, and those of their `person`."""
    persons = {key: person_of(hass, config, key) for key in config.resident_names}
    given = {}
    for key, name in config.resident_names.items():
        full = [name, *_person_names(hass, persons[key])]
        # An alias has no first name: "my wife" must not give "my".
        given[key] = [*full, *(each.partition(" ")[0] for each in full[:2])]
        for sensor in filter(None, resident_sensors(hass, key)):
            given[key] += _aliases(hass, sensor.entity_id)
    others = set(hass.states.async_entity_ids(PERSON)).difference(persons.values())
    return _unambiguous(given, [name for each in others for name in _person_names(hass, each)])


def area_names(hass: HomeAssistant, config: HomeConfig) -> Names:
    """Return the name and the aliases of each area of the home."""
    areas = map(ar.async_get(hass).async_get_area, config.area_names)
    given = {
        area.id: [_without_article(name) for name in (area.name, *sorted(area.aliases))]
        for area in areas
        if area
    }
    return _unambiguous(given, ())


def person_of(hass: HomeAssistant, config: HomeConfig, resident: str) -> str | None:
    """Return the `person` that was chosen for a resident, or else one that has their name."""
    if chosen := config.home.residents[resident].person:
        return config.entity_ids.get(chosen)
    name = _tidy(config.resident_names[resident])
    persons = hass.states.async_all(PERSON)
    return next((each.entity_id for each in persons if _tidy(each.name) == name), None)


def find(names: Names, said: str) -> str | None:
    """Return the key of the resident or the area that some words name."""
    texts = _tidy(said), _tidy(_without_article(said))
    for key, own in names.items():
        for name in own:
            if name.text in texts or (not name.exact and _fold(name.text) in map(_fold, texts)):
                return key
    return None


def template(names: Sequence[Name], *, any_accents: bool) -> str:
    """Return the alternatives of a sentence template for some names, with or without accents.

    With `any_accents`, a name of one word also matches with accents that it does not have. Each
    such letter is a group to parse, and longer names are seldom said.
    """
    spellings: set[str] = set()
    for text, exact in names:
        plain = text if exact else _unaccented(text)
        spellings |= {text, plain, plain.replace(" ", "")}
        if all(len(word) == 1 for word in plain.split()):
            spellings.add(plain.replace(" ", ".") + "[.]")
        if any_accents and not exact and " " not in plain:
            spellings.add("".join(map(_with_any_accent, plain)))
    # Sorted, so that the same names give the same sentences.
    return "|".join(each.replace("'", "[']") for each in sorted(spellings))


def _unambiguous(given: Mapping[str, Sequence[str]], foreign: Iterable[str]) -> Names:
    """Keep the name that heads each list, and any other that nobody else has."""
    tidy = {key: [*dict.fromkeys(map(_tidy, names))] for key, names in given.items()}
    foreign = {_fold(_tidy(name)) for name in foreign}
    folded = {key: {*map(_fold, names)} for key, names in tidy.items()}
    firsts = {key: _fold(names[0]) for key, names in tidy.items()}
    result = {}
    for key, (first, *rest) in tidy.items():
        taken = foreign.union(*(names for other, names in folded.items() if other != key))
        shared = firsts[key] in foreign or [*firsts.values()].count(firsts[key]) > 1
        names = [Name(first, shared), *(Name(each) for each in rest if _fold(each) not in taken)]
        if names := [name for name in names if name.text]:
            result[key] = names
    return result


def _person_names(hass: HomeAssistant, entity_id: str | None) -> list[str]:
    state = hass.states.get(entity_id) if entity_id else None
    return [state.name, *_aliases(hass, entity_id)] if state else []


def _aliases(hass: HomeAssistant, entity_id: str | None) -> list[str]:
    entity = er.async_get(hass).async_get(entity_id) if entity_id else None
    return [alias for alias in entity.aliases if isinstance(alias, str)] if entity else []


def _without_article(name: str) -> str:
    return re.sub(r"(?i)^\s*the\s+", "", name)


def _tidy(name: str) -> str:
    """Return a name's words, with nothing in them that a sentence template takes for syntax."""
    name = (
        unicodedata.normalize("NFC", name).lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    )
    kept = (c if c == "'" or unicodedata.category(c)[0] in "LMN" else " " for c in name)
    # An emoji leaves its variation selector behind, which is a mark.
    return " ".join(word for word in "".join(kept).split() if any(map(str.isalnum, word)))


def _unaccented(text: str) -> str:
    bare = _COMBINING_ACCENTS.sub("", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", bare).translate(_UNDECOMPOSED)


def _fold(text: str) -> str:
    return _unaccented(text).replace("'", "").replace(" ", "")


def _with_any_accent(letter: str) -> str:
    return f"({'|'.join(letter + _ACCENTS[letter])})" if letter in _ACCENTS else letter
