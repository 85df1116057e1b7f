// A resident's day as a bar of spells, and the axis, day picker and legend that the bars share.

import { h, icon } from "./dom.js";
import { activityOf } from "./looks.js";

// Pixels: a spell narrower than this has no room for its icon.
const ICON_ROOM = 22;

const share = (day, time) => (time - day.start) / (day.end - day.start);
const percent = (part) => `${(100 * part).toFixed(3)}%`;

export function iconButton(name, label, onclick, enabled = true) {
  // aria-disabled, unlike disabled, lets a button keep the focus when it reaches its limit.
  return h(
    "button",
    {
      class: "icon-button",
      "aria-label": label,
      "aria-disabled": !enabled,
      title: label,
      onclick: enabled ? onclick : null,
    },
    icon(name),
  );
}

/** The bar is a slider over the spells: a tap or an arrow key picks one, by index. */
export function bar({ resident, day, spells, chosen, choose, words, width }) {
  const last = spells.length - 1;
  if (last < 0) return h("div", { class: "bar empty" }, words.text("nothing_recorded"));
  const describe = (spell) => `${words.span(spell.start, spell.end)}: ${words.doing(spell)}`;
  const index = chosen < 0 ? last : chosen;

  const onclick = (event) => {
    const box = event.currentTarget.getBoundingClientRect();
    const tapped = (event.clientX - box.left) / box.width;
    const found = spells.findIndex((spell) => share(day, spell.end) > tapped);
    choose(found < 0 ? last : found);
  };
  const onkeydown = (event) => {
    const moves = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: last, Enter: index };
    if (!(event.key in moves)) return;
    event.preventDefault();
    choose(Math.min(last, Math.max(0, moves[event.key])));
  };

  return h(
    "div",
    {
      class: chosen < 0 ? "bar" : "bar choosing",
      role: "slider",
      tabindex: 0,
      "aria-label": words.text("day_of", resident),
      "aria-valuemin": 0,
      "aria-valuemax": last,
      "aria-valuenow": index,
      "aria-valuetext": describe(spells[index]),
      onclick,
      onkeydown,
    },
    spells.map((spell, position) => {
      const [left, right] = [share(day, spell.start), share(day, spell.end)];
      const look = words.looks.get(activityOf(spell));
      return h(
        "span",
        {
          class: `spell ${spell.activity ?? "unknown"}${position === chosen ? " chosen" : ""}`,
          style: `left: ${percent(left)}; width: ${percent(right - left)}; ${tint(look)}`,
          title: describe(spell),
        },
        look && (right - left) * width >= ICON_ROOM && icon(look.icon),
      );
    }),
  );
}

export function tint(look) {
  return look ? `--activity: ${look.colour}` : "";
}

export function axis(day, words) {
  return h(
    "div",
    { class: "axis", "aria-hidden": true },
    day.ticks.map((time) =>
      h("span", { style: `left: ${percent(share(day, time))}` }, words.hour(time)),
    ),
  );
}

export function dayPicker(day, words, show) {
  const name = ["today", "yesterday"][day.days_ago];
  const step = (arrow, label, days, enabled) =>
    iconButton(arrow, words.text(label), () => show(day.days_ago + days), enabled);
  return h(
    "div",
    { class: "day-picker" },
    step("mdi:chevron-left", "earlier_day", 1, day.has_earlier),
    h("span", { "aria-live": "polite" }, name ? words.text(name) : words.date(day.start)),
    step("mdi:chevron-right", "later_day", -1, day.days_ago > 0),
  );
}

export function legend(spells, words) {
  const seen = new Set(spells.map(activityOf));
  // A key of the user's own must not become a class that the card uses for something else.
  const swatch = (key) => (key === "away" ? "swatch away" : key ? "swatch" : "swatch unknown");
  return h(
    "ul",
    { class: "legend" },
    [...words.looks.keys(), null]
      .filter((key) => seen.has(key))
      .map((key) =>
        h(
          "li",
          {},
          h("span", { class: swatch(key), style: tint(words.looks.get(key)) }),
          words.activity(key),
        ),
      ),
  );
}
