// Each resident's last seven days, a thin bar for each, with the night's sleep beside it.

import { h } from "./dom.js";
import { avatar } from "./looks.js";
import { axis, drawn, spellAt } from "./timeline.js";

/** `pick(resident, daysAgo, span)` opens a day, at the spell that was tapped if one was. */
export function week(residents, days, words, pick) {
  return h(
    "div",
    { class: "week" },
    residents.map((resident) =>
      h(
        "div",
        { role: "group", "aria-label": words.text("week_of", resident) },
        h(
          "div",
          { class: "week-head" },
          avatar(resident, words),
          h("span", { class: "name" }, resident.name),
          h("span", { class: "aside" }, words.text("sleep")),
        ),
        days.map((day) => row(resident, day, words, pick)),
        h("div", { class: "week-day" }, h("span", {}), axis(days.at(-1), words)),
      ),
    ),
  );
}

function row(resident, day, words, pick) {
  const spells = day.spells[resident.id] ?? [];
  const sleep = day.figures[resident.id]?.sleep ?? null;
  const name = (key) => words.activity(key === "unknown" ? null : key);
  const totals = Object.entries(day.totals[resident.id] ?? {})
    .sort(([, a], [, b]) => b - a)
    .map(([key, time]) => `${name(key)} ${words.duration(time)}`);
  const label = `${words.date(day.start)}: ${totals.join(", ") || words.text("nothing_recorded")}`;
  const onclick = (event) => {
    const bar = event.target.closest(".bar");
    pick(resident, day.days_ago, bar && spellAt(day, spells, bar, event));
  };
  return h(
    "button",
    { class: "week-day", "aria-label": label, title: label, onclick },
    h("span", { class: "aside" }, words.weekday(day.start)),
    h("span", { class: "bar" }, drawn(day, spells, words, 0)),
    h("span", { class: "aside" }, sleep === null ? "–" : words.hours(sleep)),
  );
}
