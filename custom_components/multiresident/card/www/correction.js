// The panel under a resident: the present or a past spell, and one tap to put it right.

import { h, icon } from "./dom.js";
import { activityOf, areaIcon, avatar } from "./looks.js";
import { iconButton, tint } from "./timeline.js";

/**
 * `spell` is a past spell, or null for the present. `earlier` and `later` step between them, and
 * `act(action, data)` makes the handler that performs one of the integration's actions.
 */
export function panel({ home, resident, spell, reasons, words, earlier, later, close, act }) {
  return h(
    "div",
    { class: "panel", role: "group", "aria-label": resident.name },
    h(
      "div",
      { class: "panel-head" },
      h(
        "span",
        { class: "lines" },
        h(
          "span",
          { class: "name" },
          spell ? words.span(spell.start, spell.end) : words.text("now"),
        ),
        spell && h("span", { class: "doing" }, words.doing(spell)),
      ),
      (earlier || later) &&
        iconButton("mdi:chevron-left", words.text("earlier"), earlier, Boolean(earlier)),
      (earlier || later) &&
        iconButton("mdi:chevron-right", words.text("later"), later, Boolean(later)),
      iconButton("mdi:close", words.text("close"), close),
    ),
    resident.may_correct && questions(home, resident, spell, words, act),
    !spell &&
      reasons.length > 0 &&
      h(
        "div",
        {},
        h("h3", {}, words.text("why")),
        h(
          "ul",
          { class: "reasons" },
          reasons.map((reason) => h("li", {}, reason)),
        ),
      ),
  );
}

function questions(home, resident, spell, words, act) {
  const said = spell ?? resident;
  const tense = spell ? "was" : "is";
  const away = words.looks.get("away");
  const atHome = [...words.looks].filter(([, look]) => look !== away);
  const places = [...home.areas.map((area) => [area.id, areaIcon(area)]), ["away", away.icon]];
  const others = home.residents.filter((other) => other !== resident && other.may_correct);
  const iso = (time) => new Date(time).toISOString();
  const span = spell && { start: iso(spell.start), end: iso(spell.end) };
  const correct = (what) => act("correct", { resident: resident.entity_id, ...what, ...span });
  const swap = (other) =>
    act("swap_residents", { resident: resident.entity_id, other: other.entity_id, ...span });

  return [
    others.length > 0 &&
      choices(
        words.text("not_them", resident),
        others.map((other) =>
          chip(avatar(other), words.text(`${tense}_other`, other), {
            onclick: swap(other),
          }),
        ),
      ),
    choices(
      words.text(`${tense}_doing`, resident),
      atHome.map(([activity, look]) =>
        chip(icon(look.icon), words.activity(activity), {
          style: tint(look),
          "aria-pressed": activity === activityOf(said),
          onclick: correct({ activity }),
        }),
      ),
    ),
    choices(
      words.text(`${tense}_where`, resident),
      places.map(([area, name]) =>
        chip(icon(name), words.area(area), {
          "aria-pressed": area === said.area,
          onclick: correct({ area }),
        }),
      ),
    ),
  ];
}

function choices(question, chips) {
  return h(
    "div",
    { role: "group", "aria-label": question },
    h("h3", {}, question),
    h("div", { class: "chips" }, chips),
  );
}

function chip(picture, label, attributes) {
  return h("button", { class: "chip", ...attributes }, picture, h("span", {}, label));
}
