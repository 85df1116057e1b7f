// One resident's line: who, where, doing what, and how sure.

import { h, icon } from "./dom.js";
import { ACTIVITIES, avatar, residentColour } from "./looks.js";
import { tint } from "./timeline.js";

export function summary({ resident, open, toggle, words }) {
  const look = ACTIVITIES[resident.activity];
  const known = resident.area || resident.activity;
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
      h("span", { class: "name" }, resident.name),
      h(
        "span",
        { class: "doing", style: tint(look) },
        look && icon(look.icon),
        h(
          "span",
          {},
          known
            ? words.doing(resident)
            : words.text("perhaps", { guess: words.area(resident.likeliest_area) }),
        ),
      ),
    ),
    h(
      "span",
      { class: "lines aside" },
      h("span", {}, words.text("sure", { percent: words.percent(resident.confidence) })),
      known &&
        resident.since &&
        h("span", {}, words.text("since", { time: words.time(resident.since) })),
    ),
    icon(open ? "mdi:chevron-up" : "mdi:chevron-down"),
  );
}
