// A span of time, {start, end} in milliseconds, and the fields in which a user sets one.

import { h } from "./dom.js";

export const MINUTE = 60_000;

// Minutes by which a wall clock can be ahead of or behind the time since midnight.
const SHIFTS = [0, -60, 60, -30, 30];

/** Return the parts of some spells that lie in a span. */
export function during(spells, { start, end }) {
  return spells
    .filter((spell) => spell.start < end && start < spell.end)
    .map((spell) => ({
      ...spell,
      start: Math.max(spell.start, start),
      end: Math.min(spell.end, end),
    }));
}

/** Return the key of the text that says why a span cannot be corrected, if it cannot. */
export function faultOf({ start, end }, now) {
  if (!(start < end)) return "end_before_start";
  // The clock's offset is measured anew with each answer, and so wavers a little.
  return end > now + MINUTE / 30 ? "in_the_future" : null;
}

export function spanFields(day, span, words, set) {
  const field = (edge) =>
    h(
      "label",
      {},
      h("span", { class: "aside" }, words.text(edge)),
      h("input", {
        type: "time",
        required: "",
        value: Number.isNaN(span[edge]) ? "" : words.clock(span[edge]),
        oninput: ({ target: { value } }) => {
          const midnight = edge === "end" && value === "00:00";
          set({ ...span, [edge]: midnight ? day.end : timeOf(day, value, span[edge], words) });
        },
      }),
    );
  return h("div", { class: "span" }, field("start"), field("end"));
}

/**
 * Return when the home's clock shows "HH:MM" on a day, or NaN for an empty field. In the hour that
 * comes twice it is the time nearer to `near`, and in the one that is skipped the time after it.
 */
export function timeOf(day, clock, near, words) {
  if (!clock) return NaN;
  const [hours, minutes] = clock.split(":").map(Number);
  const times = SHIFTS.map((shift) => day.start + (60 * hours + minutes + shift) * MINUTE);
  const [nearest = times[0]] = times
    .filter((time) => day.start <= time && time < day.end && words.clock(time) === clock)
    .sort((a, b) => Math.abs(a - near) - Math.abs(b - near));
  return nearest;
}
