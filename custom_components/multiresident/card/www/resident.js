// One resident's line: who, where, doing what, and how sure.

import { h, icon } from "./dom.js";
import { activityOf, avatar, residentColour, tint } from "./looks.js";

// Below this probability a figure says nothing that "Not sure" does not.
const LEAST_SURE = 0.05;

export function summary({ resident, open, toggle, words }) {
  const look = words.looks.get(activityOf(resident));
  const known = resident.area || resident.activity;
  const guesses = new Set([resident.likeliest_area, resident.map_area].map(words.area));
  const doing = known ? words.doing(resident) : words.text("perhaps", { guess: words.or(guesses) });
  const aside = (text) => h("span", { class: "aside" }, text);
  return h(
    "button",
    { class: "summary", "aria-expanded": open, onclick: toggle },
    h(
      "span",
      {
        class: "ring",
        style: `--resident: ${residentColour(resident)}; --sure: ${resident.confidence}turn`,
      },
      avatar(resident, words),
    ),
    h(
      "span",
      { class: "lines" },
      h(
        "span",
        { class: "line" },
        h("span", { class: "name" }, resident.name),
        resident.confidence >= LEAST_SURE &&
          aside(words.text("sure", { percent: words.percent(resident.confidence) })),
      ),
      h(
        "span",
        { class: "line" },
        h("span", { class: "doing", style: tint(look) }, look && icon(look.icon), doing),
        known && resident.since && aside(words.text("since", { time: words.time(resident.since) })),
      ),
    ),
    icon(open ? "mdi:chevron-up" : "mdi:chevron-down"),
  );
}
