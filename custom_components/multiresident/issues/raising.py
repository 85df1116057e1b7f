"""Raising and withdrawing repairs."""

from collections.abc import Container

from homeassistant.core import HomeAssistant
from homeassistant.helpers import issue_registry as ir

from ..const import DOMAIN

FIX, KEY = "fix", "key"
"""In the data of a repair: which dialog mends it, and what that is about."""


def async_raise(
    hass: HomeAssistant,
    issue_id: str,
    text: str,
    placeholders: dict[str, str] | None = None,
    fix: tuple[str, str] | None = None,
) -> str:
    """Raise a warning, or bring it up to date, and return its id."""
    ir.async_create_issue(
        hass,
        DOMAIN,
        issue_id,
        data={FIX: fix[0], KEY: fix[1]} if fix else None,
        is_fixable=fix is not None,
        severity=ir.IssueSeverity.WARNING,
        translation_key=text,
        translation_placeholders=placeholders or {},
    )
    return issue_id


def async_withdraw(hass: HomeAssistant, *prefixes: str, keep: Container[str] = ()) -> None:
    """Delete the repairs whose ids start in some ways, or else all of the integration's."""
    for domain, issue_id in list(ir.async_get(hass).issues):
        if domain == DOMAIN and issue_id.startswith(prefixes or "") and issue_id not in keep:
            ir.async_delete_issue(hass, DOMAIN, issue_id)
