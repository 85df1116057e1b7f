// Performs the integration's actions, and offers to undo each correction.

import { translator } from "./texts.js";

// Milliseconds for which Undo is offered. After that it is in the list of corrections.
const OFFERED_FOR = 10_000;

export class Actions {
  #card;
  #hass;

  /** `hass` returns the card's latest. */
  constructor(card, hass) {
    this.#card = card;
    this.#hass = hass;
  }

  /** Say a resident's `area`, `activity` or both, of a span or of the present. */
  correct(resident, what, span) {
    return this.#record("correct", { resident: resident.entity_id, ...what, move: false }, span);
  }

  swap(resident, other, span) {
    const data = { resident: resident.entity_id, other: other.entity_id };
    return this.#record("swap_residents", data, span);
  }

  async undo(correction_id) {
    if (await this.#call("undo_correction", { correction_id })) this.#notify("undone");
  }

  async #record(action, data, span) {
    const iso = (time) => new Date(time).toISOString();
    const times = span && { start: iso(span.start), end: iso(span.end) };
    const answer = await this.#call(action, { ...data, ...times });
    if (!answer) return;
    this.#notify("corrected", {
      duration: OFFERED_FOR,
      action: { text: this.#text("undo"), action: () => this.undo(answer.response.correction_id) },
    });
  }

  /** If it fails, the frontend says why in a toast. */
  #call(action, data) {
    return this.#hass()
      .callService("multiresident", action, data, undefined, true, true)
      .catch(() => null);
  }

  #notify(key, more) {
    // With one id, each toast replaces the last, so that Undo is always for the latest.
    const detail = { id: "multiresident", message: this.#text(key), ...more };
    this.#card.dispatchEvent(
      new CustomEvent("hass-notification", { detail, bubbles: true, composed: true }),
    );
  }

  #text(key) {
    return translator(this.#hass().language)(key);
  }
}
