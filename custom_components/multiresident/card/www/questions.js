// The questions in a panel: who, doing what, and where. One tap answers each.

import { h, icon } from "./dom.js";
import { activityOf, areaIcon, avatar, tint } from "./looks.js";

/** `within` are the spells in the panel's span, and `asking` is an activity that needs an area. */
export function questions(props) {
  const { home, resident, span, within, asking, disabled, words, actions, change, close } = props;
  const said = span ? within : [resident];
  const all = (test) => said.length > 0 && said.every(test);
  const tense = span ? "was" : "is";
  const away = words.looks.get("away");
  const atHome = [...words.looks].filter(([, look]) => look !== away);
  const others = home.residents.filter((other) => other !== resident && other.may_correct);
  const chip = (picture, label, attributes) =>
    h(
      "button",
      { class: "chip", disabled: disabled ? "" : null, ...attributes },
      picture,
      h("span", {}, label),
    );

  const correct = (what) => {
    if (asking) change({ asking: null }, ".activities [aria-pressed=true]");
    actions.correct(resident, what, span);
  };
  const answer = (activity) => {
    const possible = home.areas_for[activity];
    // Of the past it may stay unknown where they were.
    const fits = ({ area }) => possible.includes(area) || (span && !area);
    if (!possible.length || mostOf(said, fits, span)) correct({ activity });
    else change({ asking: activity }, ".areas .chip");
  };
  const swap = (other) => {
    close();
    actions.swap(resident, other, span);
  };

  const floor = (area) => home.floors.findIndex(({ id }) => id === area.floor);
  const places = [...home.areas]
    .sort((a, b) => floor(b) - floor(a))
    .map((area) => [area.id, areaIcon(area)])
    .concat([["away", away.icon]])
    .filter(([area]) => !asking || home.areas_for[asking]?.includes(area));
  return [
    others.length > 0 &&
      choices(
        "others",
        words.text("not_them", resident),
        others.map((other) =>
          chip(avatar(other, words), words.text(`${tense}_other`, other), {
            onclick: () => swap(other),
          }),
        ),
      ),
    choices(
      "activities",
      words.text(`${tense}_doing`, resident),
      atHome.map(([activity, look]) =>
        chip(icon(look.icon), words.activity(activity), {
          style: tint(look),
          "aria-pressed": asking ? activity === asking : all((it) => activityOf(it) === activity),
          onclick: () => answer(activity),
        }),
      ),
    ),
    choices(
      asking ? "areas asking" : "areas",
      asking
        ? words.text(`${tense}_where_for`, { ...resident, activity: words.activity(asking) })
        : words.text(`${tense}_where`, resident),
      [
        places.map(([area, name]) =>
          chip(icon(name), words.area(area), {
            "aria-pressed": !asking && all((it) => it.area === area),
            onclick: () => correct(asking ? { area, activity: asking } : { area }),
          }),
        ),
        asking &&
          chip(icon("mdi:close"), words.text("cancel"), {
            onclick: () => change({ asking: null }, ".activities .chip"),
          }),
      ],
    ),
  ];
}

/** Return whether a test holds of the present, or for most of the time in a span. */
function mostOf(said, test, span) {
  if (!span) return said.every(test);
  const against = said.filter((spell) => !test(spell));
  return 2 * against.reduce((sum, { start, end }) => sum + end - start, 0) < span.end - span.start;
}

function choices(name, question, chips) {
  return h(
    "div",
    { class: name, role: "group", "aria-label": question },
    h("h3", {}, question),
    h("div", { class: "chips" }, chips),
  );
}
