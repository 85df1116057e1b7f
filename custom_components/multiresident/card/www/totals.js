// The totals of the days on show, a column for each resident. Its rows are also the bars' legend.

import { h, icon } from "./dom.js";
import { avatar } from "./looks.js";
import { swatch } from "./timeline.js";

// Pixels: what the names and the edges take, and the narrowest column for "10 h 20 min".
const BESIDE_COLUMNS = 150;
const WIDE_COLUMN = 88;
// Milliseconds: less would be shown as no minutes.
const LEAST = 30_000;

const sum = (values) => values.reduce((total, value) => total + value, 0);

export function totals(residents, days, words, width) {
  const wide = (width - BESIDE_COLUMNS) / residents.length >= WIDE_COLUMN;
  const duration = wide ? words.duration : words.hours;
  const row = (heading, valueOf, format) => {
    const values = residents.map(({ id }) => valueOf(id));
    return (
      values.some((value) => value !== null) &&
      h(
        "tr",
        {},
        h("th", { scope: "row" }, h("span", {}, heading)),
        values.map((value) => h("td", {}, value === null ? "–" : format(value))),
      )
    );
  };
  const activity = (key) =>
    row(
      [swatch(key, words), words.activity(key)],
      (id) => {
        const total = sum(days.map((day) => day.totals[id]?.[key ?? "unknown"] ?? 0));
        return total < LEAST ? null : total;
      },
      duration,
    );
  const figure = (label, key, combine, format) =>
    row(
      words.text(label),
      (id) => {
        const known = days.flatMap((day) => day.figures[id]?.[key] ?? []);
        return known.length ? combine(known) : null;
      },
      format,
    );
  const mean = (values) => sum(values) / values.length;
  const weekly = days.length > 1;
  const activities = [...words.looks.keys(), null].map(activity);
  if (!activities.some(Boolean)) return null;
  const heading = (resident) =>
    h(
      "th",
      { scope: "col" },
      h(
        "span",
        {},
        avatar(resident, words, { label: wide ? null : resident.name }),
        wide && h("span", { class: "cut" }, resident.name),
      ),
    );
  return h(
    "div",
    { class: "totals", style: `--columns: ${residents.length}` },
    h(
      "table",
      { "aria-label": words.text("totals") },
      h(
        "thead",
        {},
        h("tr", {}, h("td", {}, words.text(wide ? "totals" : "hours")), residents.map(heading)),
      ),
      h("tbody", {}, activities),
      h(
        "tbody",
        {},
        figure(weekly ? "mean_sleep" : "sleep", "sleep", mean, duration),
        !weekly && figure("woke_up", "woke_up", sum, words.time),
        figure("night_trips", "night_trips", sum, String),
      ),
    ),
  );
}

/** Say of each resident's unusual day why it was. */
export function unusual(residents, days, words) {
  const item = (resident, day) => {
    const what = (day.figures[resident.id]?.unusual ?? []).map(words.sentence).join(" · ");
    const values = { name: resident.name, date: words.date(day.start), what };
    return what && h("li", {}, icon("mdi:calendar-alert"), words.text("unusual", values));
  };
  return h(
    "ul",
    { class: "unusual" },
    residents.flatMap((resident) => days.map((day) => item(resident, day))).filter(Boolean),
  );
}
