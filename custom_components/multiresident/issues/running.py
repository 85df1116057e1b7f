"""The repairs for what turns up while running: faulty sensors, files, the model and advice."""

from collections.abc import Mapping
from pathlib import Path

from homeassistant.const import CONF_ENTITY_ID
from homeassistant.core import HomeAssistant
from homeassistant.helpers import issue_registry as ir

from ..const import DOMAIN
from ..engine.estimates import Fault
from ..engine.separation.advice import Advice, Outlook
from ..engine.storage.parts import Part
from ..settings.config import HomeConfig
from ..texts.advice import advice_placeholders
from ..texts.translations import plain
from .raising import async_raise, async_withdraw

ALIKE = "residents_alike"
MODEL_REFUSED = "model_refused"
NOT_SAVED = "not_saved"
DAMAGED = "damaged"

# A sensor that is down needs no repair: its own integration says so, and it usually comes back.
MENDABLE = tuple(fault for fault in Fault if fault is not Fault.DOWN)


def async_report_damage(hass: HomeAssistant, part: Part, copy: Path) -> None:
    """Say that a file was damaged and where its copy is, until the user has taken note."""
    ir.async_create_issue(
        hass,
        DOMAIN,
        f"{DAMAGED}_{part}",
        is_fixable=True,
        is_persistent=True,
        severity=ir.IssueSeverity.ERROR,
        translation_key=f"{DAMAGED}_{part}",
        translation_placeholders={"path": str(copy)},
    )


def async_review_faults(
    hass: HomeAssistant, config: HomeConfig, faults: Mapping[str, Fault]
) -> None:
    """Name each sensor that the engine distrusts, and no other."""
    keep = set()
    for key, fault in faults.items():
        if fault in MENDABLE:
            sensor = config.home.sensors[key]
            area = plain(config.area_names[sensor.area])
            names = {CONF_ENTITY_ID: config.entity_ids[key], "area": area}
            keep.add(async_raise(hass, f"{fault}_{sensor.role}_{key}", f"sensor_{fault}", names))
    async_withdraw(hass, *MENDABLE, keep=keep)


def async_review_advice(hass: HomeAssistant, config: HomeConfig, advice: Advice) -> None:
    """Say which clue would help most, while the residents cannot be told apart at all."""
    if advice.outlook is Outlook.NONE:
        async_raise(hass, ALIKE, f"{ALIKE}_{advice.clue}", advice_placeholders(config, advice))
    else:
        async_withdraw(hass, ALIKE)


def async_review_model(hass: HomeAssistant, refused: bool) -> None:
    """Say so while the uploaded model cannot be used."""
    if refused:
        async_raise(hass, MODEL_REFUSED, MODEL_REFUSED)
    else:
        async_withdraw(hass, MODEL_REFUSED)


def async_review_saving(hass: HomeAssistant, folder: Path, error: OSError | None) -> None:
    """Say so while files cannot be written."""
    if error:
        async_raise(hass, NOT_SAVED, NOT_SAVED, {"path": str(folder), "error": str(error.strerror)})
    else:
        async_withdraw(hass, NOT_SAVED)
