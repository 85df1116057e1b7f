// The corrections of the days on show, the latest first, each with its Undo.

import { h } from "./dom.js";
import { avatar } from "./looks.js";

export function corrections(residents, days, words, undo) {
  // One that runs over midnight comes with both days.
  const records = new Map(days.flatMap((day) => day.corrections.map((each) => [each.id, each])));
  const rows = [...records.values()].reverse().flatMap((record) => {
    const resident = residents.find(({ id }) => record.residents.includes(id));
    return resident ? [row(record, resident, days.length > 1, words, undo)] : [];
  });
  const title = words.text("corrections");
  return (
    rows.length > 0 &&
    h("div", { class: "corrections" }, h("h3", {}, title), h("ul", { "aria-label": title }, rows))
  );
}

function row(record, resident, dated, words, undo) {
  const [name, other] = record.residents.map(words.resident);
  const what = other
    ? words.text("exchanged", { name, other })
    : words.text("said", { name, what: words.doing(record) });
  const time = record.past
    ? `${words.span(record.start, record.end)} · ${words.duration(record.end - record.start)}`
    : words.text("at", { time: words.time(record.end) });
  const when = dated ? `${words.date(record.past ? record.start : record.end)} · ${time}` : time;
  return h(
    "li",
    {},
    avatar(resident, words),
    h("span", { class: "lines" }, h("span", {}, what), h("span", { class: "aside" }, when)),
    record.may_undo &&
      h(
        "button",
        {
          class: "text-button",
          "aria-label": words.text("undo_this", { what, when }),
          // By the second click of a double one, the next correction has moved into this row.
          onclick: ({ detail }) => detail > 1 || undo(record.id),
        },
        words.text("undo"),
      ),
  );
}
