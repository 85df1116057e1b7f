// A resident's day as a bar of spells, and the axis, day picker and legend that the bars share.

import { h, icon, iconButton } from "./dom.js";
import { DAYS_SHOWN } from "./feed.js";
import { activityOf, tint } from "./looks.js";

// Pixels: a spell narrower than this has no room for its icon.
const ICON_ROOM = 22;

const share = (day, time) => (time - day.start) / (day.end - day.start);
const percent = (part) => `${(100 * part).toFixed(3)}%`;
const extent = (day, { start, end }) =>
  `left: ${percent(share(day, start))}; width: ${percent(share(day, end) - share(day, start))}`;

/** The bar is a slider over the spells: a tap or an arrow key picks one. `span` is marked on it. */
export function bar({ resident, day, spells, span, choose, words, width }) {
  const last = spells.length - 1;
  if (last < 0) return h("div", { class: "bar empty" }, words.text("nothing_recorded"));
  const found = span ? spells.findIndex((spell) => spell.end > span.start) : -1;
  const index = found < 0 ? last : found;

  const onclick = (event) =>
    choose(spellAt(day, spells, event.currentTarget, event) ?? spells[last]);
  const onkeydown = (event) => {
    const moves = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: last, Enter: index };
    if (!(event.key in moves)) return;
    event.preventDefault();
    choose(spells[Math.min(last, Math.max(0, moves[event.key]))]);
  };

  return h(
    "div",
    {
      class: "bar",
      role: "slider",
      tabindex: 0,
      "aria-label": words.text("day_of", resident),
      "aria-valuemin": 0,
      "aria-valuemax": last,
      "aria-valuenow": index,
      "aria-valuetext": words.spell(spells[index]),
      onclick,
      onkeydown,
    },
    span && span.start < span.end && h("span", { class: "chosen", style: extent(day, span) }),
    drawn(day, spells, words, width),
  );
}

/** Return the spell under a tap on a bar, if there is one. */
export function spellAt(day, spells, bar, event) {
  const box = bar.getBoundingClientRect();
  const tapped = (event.clientX - box.left) / box.width;
  return spells.find((spell) => share(day, spell.end) > tapped);
}

/** Return the spells of a bar, with the icons that its width has room for. */
export function drawn(day, spells, words, width) {
  return spells.map((spell) => {
    const look = words.looks.get(activityOf(spell));
    const room = (share(day, spell.end) - share(day, spell.start)) * width;
    return h(
      "span",
      {
        class: `spell ${spell.activity ?? "unknown"}`,
        style: `${extent(day, spell)}; ${tint(look)}`,
        title: words.spell(spell),
      },
      look && room >= ICON_ROOM && icon(look.icon),
    );
  });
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

/** `show(daysAgo, weekly)` goes to a day, or to the week. */
export function dayPicker(day, week, words, show) {
  const name = week ? "last_week" : ["today", "yesterday"][day.days_ago];
  const step = (arrow, label, daysAgo) =>
    !week &&
    iconButton(arrow, words.text(label), () => show(daysAgo), 0 <= daysAgo && daysAgo < DAYS_SHOWN);
  const period = (label, weekly) =>
    h(
      "button",
      { "aria-pressed": weekly === Boolean(week), onclick: () => show(0, weekly) },
      words.text(label),
    );
  return h(
    "div",
    { class: "day-picker" },
    h(
      "span",
      { class: "lines", "aria-live": "polite" },
      h("span", { class: "title" }, name ? words.text(name) : words.dayName(day.start)),
      h(
        "span",
        { class: "aside" },
        week ? words.dates(week[0].start, day.start) : words.date(day.start),
      ),
    ),
    step("mdi:chevron-left", "earlier_day", day.days_ago + 1),
    step("mdi:chevron-right", "later_day", day.days_ago - 1),
    h("span", { class: "periods" }, period("day", false), period("week", true)),
  );
}

export function swatch(key, words) {
  // A key of the user's own must not become a class that the card uses for something else.
  const name = key === "away" ? "swatch away" : key ? "swatch" : "swatch unknown";
  return h("span", { class: name, style: tint(words.looks.get(key)) });
}

export function legend(residents, days, words) {
  const spells = days.flatMap((day) => residents.flatMap(({ id }) => day.spells[id] ?? []));
  const seen = new Set(spells.map(activityOf));
  return h(
    "ul",
    { class: "legend" },
    [...words.looks.keys(), null]
      .filter((key) => seen.has(key))
      .map((key) => h("li", {}, swatch(key, words), words.activity(key))),
  );
}
