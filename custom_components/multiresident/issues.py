"""The repairs that are raised, and when each is withdrawn.

Deleting a repair also forgets that the user ignored it. So none is deleted on unloading, or just
because the engine has yet to see its cause again after a restart.
"""

from collections.abc import Mapping
from pathlib import Path

from homeassistant.const import CONF_ENTITY_ID, STATE_UNAVAILABLE, STATE_UNKNOWN
from homeassistant.core import HomeAssistant
from homeassistant.helpers import issue_registry as ir

from .activities import removed_keys
from .const import CONF_SENSORS, DOMAIN
from .engine.estimates import Fault
from .engine.separation.advice import Advice, Outlook
from .engine.storage.parts import Part
from .layout import Layout
from .wording import advice_placeholders, plain

MISSING = "sensor_missing"
UNPLACED = "sensor_unplaced"
ALIKE = "residents_alike"
MODEL_REFUSED = "model_refused"
NOT_SAVED = "not_saved"
DAMAGED = "damaged"
SIGN_LOST = "sign_lost"
ACTIVITY_REMOVED = "activity_removed"

# A sensor that is down needs no repair: its own integration says so, and it usually comes back.
_MENDABLE = (Fault.STUCK, Fault.SILENT)
_NO_READING = frozenset((STATE_UNAVAILABLE, STATE_UNKNOWN))


def async_delete_issues(hass: HomeAssistant, keep: frozenset[str] = frozenset()) -> None:
    """Delete the integration's repairs."""
    for domain, issue_id in list(ir.async_get(hass).issues):
        if domain == DOMAIN and issue_id not in keep:
            ir.async_delete_issue(hass, DOMAIN, issue_id)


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


class Issues:
    """The repairs of one layout."""

    def __init__(self, hass: HomeAssistant, layout: Layout) -> None:
        self._hass = hass
        self._layout = layout
        self._faults: Mapping[str, Fault] = {}

    def review_layout(self) -> None:
        """Name the sensors and signs that cannot be used, and withdraw what no longer applies."""
        layout = self._layout
        keep = {ALIKE, MODEL_REFUSED, NOT_SAVED, *(f"{DAMAGED}_{part}" for part in Part)}
        keep.update(self._fault_id(key, f) for key in layout.home.sensors for f in _MENDABLE)
        for kind, sensors in ((MISSING, layout.missing), (UNPLACED, layout.unplaced)):
            for key, entity_id in sensors.items():
                keep.add(issue_id := f"{kind}_{key}")
                fix = key if kind == MISSING else None
                self._raise(issue_id, kind, {CONF_ENTITY_ID: entity_id}, forget=fix)
        keep.update(f"{ACTIVITY_REMOVED}_{key}" for key in removed_keys(self._hass))
        for key in layout.lost_signs:
            keep.add(issue_id := f"{SIGN_LOST}_{key}")
            self._raise(issue_id, SIGN_LOST, {"activity": plain(layout.activity_looks[key].name)})
        async_delete_issues(self._hass, frozenset(keep))

    def review_faults(self, faults: Mapping[str, Fault]) -> None:
        """Name each sensor that has newly stuck or fallen silent."""
        for key, fault in faults.items():
            if fault in _MENDABLE and self._faults.get(key) != fault:
                area = self._layout.area_names[self._layout.home.sensors[key].area]
                names = {CONF_ENTITY_ID: self._layout.entity_ids[key], "area": plain(area)}
                self._raise(self._fault_id(key, fault), f"sensor_{fault}", names)
        self._faults = faults

    def sensor_moved(self, key: str, before: str, after: str) -> None:
        """Withdraw the repairs of an entity that is not at fault, if it has really changed."""
        if key in self._layout.home.sensors and _NO_READING.isdisjoint((before, after)):
            for fault in _MENDABLE:
                ir.async_delete_issue(self._hass, DOMAIN, self._fault_id(key, fault))

    def review_advice(self, advice: Advice) -> None:
        """Say which clue would help most, while the residents cannot be told apart at all."""
        if advice.outlook is Outlook.NONE:
            self._raise(ALIKE, f"{ALIKE}_{advice.clue}", advice_placeholders(self._layout, advice))
        else:
            ir.async_delete_issue(self._hass, DOMAIN, ALIKE)

    def review_model(self, refused: bool) -> None:
        """Say so while the uploaded model cannot be used."""
        if refused:
            self._raise(MODEL_REFUSED, MODEL_REFUSED, {})
        else:
            ir.async_delete_issue(self._hass, DOMAIN, MODEL_REFUSED)

    def review_saving(self, folder: Path, error: OSError | None) -> None:
        """Say so while files cannot be written."""
        if error:
            self._raise(NOT_SAVED, NOT_SAVED, {"path": str(folder), "error": str(error.strerror)})
        else:
            ir.async_delete_issue(self._hass, DOMAIN, NOT_SAVED)

    def _fault_id(self, key: str, fault: Fault) -> str:
        # With the role in it, giving the sensor its right role withdraws the repair.
        return f"{fault}_{self._layout.home.sensors[key].role}_{key}"

    def _raise(
        self, issue_id: str, text: str, placeholders: dict[str, str], forget: str | None = None
    ) -> None:
        ir.async_create_issue(
            self._hass,
            DOMAIN,
            issue_id,
            data={CONF_SENSORS: forget} if forget else None,
            is_fixable=forget is not None,
            severity=ir.IssueSeverity.WARNING,
            translation_key=text,
            translation_placeholders=placeholders,
        )
