// A span of time, {start, end} in milliseconds, and the fields in which a user sets one.

import { h } from "./dom.js";

export const MINUTE = 60_000;

// Minutes by which a wall clock can be ahead of or behind the time since midnight.
const SHIFTS = [0, -60, 60, -30, 30];

const twoDigits = (number) => String(number).padStart(2, "0");
const numbers = (length) => Array.from({ length }, (_, number) => twoDigits(number));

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
  if (start >= end) return "end_before_start";
  // The clock's offset is measured anew with each answer, and so wavers a little.
  return end > now + MINUTE / 30 ? "in_the_future" : null;
}

export function spanFields(day, span, words, set) {
  const field = (edge) =>
    h(
      "div",
      { class: "edge", role: "group", "aria-label": words.text(edge) },
      h("span", { class: "aside" }, words.text(edge)),
      clockField(words.clock(span[edge]), words, (clock) => {
        const midnight = edge === "end" && clock === "00:00";
        set({ ...span, [edge]: midnight ? day.end : timeOf(day, clock, span[edge], words) });
      }),
    );
  return h("div", { class: "span" }, field("start"), field("end"));
}

/** Lists for "HH:MM", since a browser's own time field ignores the format in the user's profile. */
function clockField(clock, words, set) {
  const [hour, minute] = clock.split(":").map(Number);
  const halves = words.halvesOfDay();
  const hours = halves ? Array.from({ length: 12 }, (_, n) => String(n || 12)) : numbers(24);
  const first = hour - (hour % hours.length);
  const list = (name, labels, value, timeWith) =>
    h(
      "select",
      {
        "aria-label": words.text(name),
        value: String(value),
        onchange: ({ target }) => set(timeWith(Number(target.value)).map(twoDigits).join(":")),
      },
      labels.map((label, index) => h("option", { value: String(index) }, label)),
    );
  return [
    list("hour", hours, hour - first, (n) => [first + n, minute]),
    ":",
    list("minute", numbers(60), minute, (n) => [hour, n]),
    halves && list("half_of_day", halves, first / 12, (n) => [12 * n + hour - first, minute]),
  ];
}

/**
 * Return when the home's clock shows "HH:MM" on a day. In the hour that comes twice it is the time
 * nearer to `near`, and in the one that is skipped the time after it.
 */
function timeOf(day, clock, near, words) {
  const [hours, minutes] = clock.split(":").map(Number);
  const times = SHIFTS.map((shift) => day.start + (60 * hours + minutes + shift) * MINUTE);
  const [nearest = times[0]] = times
    .filter((time) => day.start <= time && time < day.end && words.clock(time) === clock)
    .sort((a, b) => Math.abs(a - near) - Math.abs(b - near));
  return nearest;
}
