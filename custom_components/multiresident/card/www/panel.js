// The panel under a resident: the present or a span of the past, and how to put it right.

import { h, iconButton } from "./dom.js";
import { questions } from "./questions.js";
import { MINUTE, during, faultOf, spanFields } from "./span.js";

/**
 * `span` is null for the present. `choose(spell)` moves the panel to a spell, and
 * `change(changes, focus)` changes its `span` or what it is `asking`.
 */
export function panel(props) {
  const { resident, day, span, now, why, words, change } = props;
  const fault = span && faultOf(span, now);
  const within = span && !fault ? during(props.spells, span) : [];
  return h(
    "div",
    { class: "panel", role: "group", tabindex: -1, "aria-label": resident.name },
    head(props, within, fault),
    resident.may_correct && [
      span && day && spanFields(day, span, words, (span) => change({ span })),
      questions({ ...props, within, disabled: Boolean(fault) }),
    ],
    !span && why && reasons(why, words),
  );
}

function head({ resident, day, spells, span, now, words, choose, change, close }, within, fault) {
  const { start, end } = span ?? { start: spells.at(-1)?.start, end: Infinity };
  const step = (arrow, label, spell) =>
    spells.length > 0 && iconButton(arrow, words.text(label), () => choose(spell), Boolean(spell));
  const setTimes = () => {
    const since = Math.max(day.start, Math.min(resident.since ?? day.start, now - MINUTE));
    change({ span: { start: since, end: now }, asking: null }, ".span select");
  };
  let [title, about, doing] = [words.text("now"), null, null];
  if (fault) {
    [title, about] = [words.date(day.start), words.text(fault)];
  } else if (span) {
    title = words.span(start, end);
    about = `${words.date(start)} · ${words.duration(end - start)}`;
    doing = words.mostly(within);
  } else if (resident.since && (resident.area || resident.activity)) {
    about = words.text("so_far", { duration: words.duration(now - resident.since) });
  }
  return h(
    "div",
    { class: "panel-head" },
    h(
      "span",
      { class: "lines", "aria-live": span ? "polite" : null },
      h("span", { class: "title" }, title),
      about && h("span", { class: fault ? "aside fault" : "aside" }, about),
    ),
    !span &&
      day &&
      resident.may_correct &&
      iconButton("mdi:clock-edit-outline", words.text("set_times"), setTimes),
    step("mdi:chevron-left", "earlier", spells.findLast((spell) => spell.start < start)),
    step("mdi:chevron-right", "later", spells.find((spell) => spell.end > end)),
    iconButton("mdi:close", words.text("close"), close),
    span && h("span", { class: "doing" }, doing),
  );
}

function reasons(why, words) {
  const list = (key, sentences) =>
    sentences.length > 0 &&
    h(
      "div",
      {},
      h("h3", {}, words.text(key)),
      h(
        "ul",
        { class: "reasons", "aria-label": words.text(key) },
        sentences.map((sentence) => h("li", {}, words.sentence(sentence))),
      ),
    );
  return [list("why_area", why.area), list("why_activity", why.activity)];
}
