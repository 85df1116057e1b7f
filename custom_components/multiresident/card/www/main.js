// Registers the card, and lists it in the card picker.

import { MultiResidentCard, TAG } from "./card.js";
import { translator } from "./texts.js";

// The frontend swaps the element registry as it starts, and what was defined before is lost.
await customElements.whenDefined("home-assistant");

if (!customElements.get(TAG)) {
  customElements.define(TAG, MultiResidentCard);
  (window.customCards ??= []).push({
    type: TAG,
    name: "Multi-Resident",
    get description() {
      return translator(document.documentElement.lang)("description");
    },
    preview: true,
    getEntitySuggestion: (hass, entityId) =>
      hass.entities[entityId]?.platform === "multiresident"
        ? { config: { type: `custom:${TAG}` } }
        : null,
    documentationURL: "https://github.com/OWNER/multi-resident/blob/main/docs/card.md",
  });
}
