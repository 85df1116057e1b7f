"""The repairs for settings that name something which is gone, or that lack something."""

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import CONF_ENTITY_ID, CONF_NAME
from homeassistant.core import HomeAssistant
from homeassistant.helpers import issue_registry as ir

from ..const import CONF_VACUUMS, DOMAIN, ENTITY_CLUES
from ..settings.activities import removed_keys
from ..settings.config import HomeConfig
from ..settings.keys import entity_id_of
from ..settings.replacements import last_entity_id
from ..texts.translations import plain
from .raising import async_raise, async_withdraw

NO_RESIDENT = "no_resident"
SENSOR_MISSING = "sensor_missing"
VACUUM_MISSING = "vacuum_missing"
CLUES_MISSING = {field: f"{field}_missing" for field in ENTITY_CLUES}
UNPLACED = "sensor_unplaced"
SIGN_LOST = "sign_lost"
RESIDENT_SIGNS_LOST = "resident_signs_lost"
ACTIVITY_REMOVED = "activity_removed"


def async_review_residents(hass: HomeAssistant, *, waiting: bool) -> None:
    """Say so while the home has nobody to follow."""
    if not waiting:
        async_withdraw(hass, NO_RESIDENT)
        return
    ir.async_create_issue(
        hass,
        DOMAIN,
        NO_RESIDENT,
        is_fixable=False,
        severity=ir.IssueSeverity.ERROR,
        translation_key=NO_RESIDENT,
    )


def async_report_removed_activity(hass: HomeAssistant, key: str) -> None:
    """Say that an automation names an own activity that was removed."""
    ir.async_create_issue(
        hass,
        DOMAIN,
        f"{ACTIVITY_REMOVED}_{key}",
        is_fixable=True,
        severity=ir.IssueSeverity.WARNING,
        translation_key=ACTIVITY_REMOVED,
        translation_placeholders={"key": key},
    )


def async_review_settings(hass: HomeAssistant, entry: ConfigEntry, config: HomeConfig) -> None:
    """Name what the settings mention and cannot be used, and withdraw what no longer applies.

    A title is plain text and a description is Markdown, so a name is given in both forms.
    """
    keep = {f"{ACTIVITY_REMOVED}_{key}" for key in removed_keys(hass)}

    def report(kind: str, key: str, names: dict[str, str], *, fixable: bool = True) -> None:
        keep.add(async_raise(hass, f"{kind}_{key}", kind, names, (kind, key) if fixable else None))

    for key in config.missing:
        report(SENSOR_MISSING, key, {CONF_ENTITY_ID: last_entity_id(entry, key)})
    for key, entity_id in config.unplaced.items():
        report(UNPLACED, key, {CONF_ENTITY_ID: entity_id}, fixable=False)
    for key in entry.options.get(CONF_VACUUMS, ()):
        if not entity_id_of(hass, key):
            report(VACUUM_MISSING, key, {CONF_ENTITY_ID: last_entity_id(entry, key)})
    for key in config.lost_signs:
        name = config.activity_appearances[key].name
        report(SIGN_LOST, key, {CONF_NAME: name, "activity": plain(name)}, fixable=False)
    for key, resident in entry.subentries.items():
        names = {CONF_NAME: resident.title, "resident": plain(resident.title)}
        for field, kind in CLUES_MISSING.items():
            if (clue := resident.data.get(field)) and not entity_id_of(hass, clue):
                report(kind, key, names | {CONF_ENTITY_ID: last_entity_id(entry, clue)})
        if signs := config.lost_resident_signs.get(key):
            ids = sorted({last_entity_id(entry, sign[CONF_ENTITY_ID]) for sign in signs})
            report(RESIDENT_SIGNS_LOST, key, names | {"entity_ids": plain(", ".join(ids))})
    kinds = SENSOR_MISSING, UNPLACED, VACUUM_MISSING, SIGN_LOST, RESIDENT_SIGNS_LOST
    async_withdraw(hass, *kinds, *CLUES_MISSING.values(), ACTIVITY_REMOVED, keep=keep)
