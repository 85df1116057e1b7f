"""Saving only what the user changed in a dialog, since the entry may change while it is open."""

from collections.abc import Mapping
from typing import Any

from homeassistant.config_entries import ConfigFlowResult, OptionsFlow

from ..const import Settings


def merge(before: Settings, after: Settings, present: Settings) -> dict[str, Any]:
    """Return the present settings with the changes that lead from `before` to `after`.

    What neither names is left alone. Lists count as sets, and a group of settings that has been
    removed in the meantime stays removed.
    """
    merged = {key: value for key, value in present.items() if key in after or key not in before}
    for key, new in after.items():
        old = before.get(key)
        if new == old:
            continue
        if isinstance(new, Mapping) and isinstance(old, Mapping):
            if key in present or not old:
                merged[key] = merge(old, new, present.get(key, {}))
        elif isinstance(new, list) and isinstance(old, list) and present.get(key) != old:
            kept = [item for item in present.get(key, ()) if item in new or item not in old]
            merged[key] = kept + [item for item in new if item not in old and item not in kept]
        else:
            merged[key] = new
    return merged


class ChangeSteps(OptionsFlow):
    """Steps of the options that end in a change."""

    _before: dict[str, Any]
    """The part of the options that the open form stands for, as it was when the form opened."""

    def _changed(self, after: Settings) -> dict[str, Any]:
        return merge(self._before, after, self.config_entry.options)

    def _save(self, after: Settings) -> ConfigFlowResult:
        return self.async_create_entry(data=self._changed(after))
