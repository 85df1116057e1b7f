// One resident's line: who, where, doing what, and how sure.

import { h, icon } from "./dom.js";
import { activityOf, avatar, residentColour } from "./looks.js";
import { tint } from "./timeline.js";

export function summary({ resident, open, toggle, words }) {
  const look = words.looks.get(activityOf(resident));
  const known = resident.area || resident.activity;
  const doing = known
    ? words.doing(resident)
    : words.text("perhaps", { guess: words.area(resident.likeliest_area) });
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
      avatar(resident),
    ),
    h(
      "span",
      { class: "lines" },
      h(
        "span",
        { class: "line" },
        h("span", { class: "name" }, resident.name),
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
