// The learned map of the home, with people on it.

import { h, icon } from "./dom.js";
import { layOut } from "./layout.js";
import { areaIcon, avatar } from "./looks.js";

// Pixels: the narrowest cell in which an area's name can still be read.
const CELL_WIDTH = 104;
// With fewer, a hall has no room for its neighbours around it.
const FEWEST_COLUMNS = 3;

const layouts = new Map();

export function map(home, words, width) {
  const ids = home.areas.map((area) => area.id);
  const edges = home.edges.map((edge) => edge.map((id) => ids.indexOf(id)));
  const fitting = Math.max(FEWEST_COLUMNS, Math.floor(width / CELL_WIDTH));
  const problem = [ids.length, edges, Math.min(fitting, Math.ceil(Math.sqrt(2 * ids.length)))];
  const key = JSON.stringify(problem);
  if (!layouts.has(key)) layouts.set(key, layOut(...problem));
  const places = layouts.get(key);
  const [columns, rows] = ["column", "row"].map(
    (axis) => Math.max(...places.map((place) => place[axis])) + 1,
  );

  return h(
    "div",
    { class: "map", style: `--columns: ${columns}` },
    h(
      "svg",
      { viewBox: `-0.5 -0.5 ${columns} ${rows}`, preserveAspectRatio: "none", "aria-hidden": true },
      edges.map(([a, b]) =>
        h("line", {
          x1: places[a].column,
          y1: places[a].row,
          x2: places[b].column,
          y2: places[b].row,
        }),
      ),
    ),
    h(
      "ul",
      { "aria-label": words.text("map") },
      home.areas.map((area, index) => room(area, places[index], home, words)),
    ),
  );
}

function room(area, place, home, words) {
  const named = home.residents.filter((resident) => resident.area === area.id);
  const guessed = home.residents.filter(
    (resident) => !resident.area && resident.likeliest_area === area.id,
  );
  // The count is surer than the names, so guesses that it has no room for are left out.
  const fits = named.length + guessed.length <= (area.people ?? Infinity);
  const here = fits ? [...named, ...guessed] : named;
  const unnamed = Math.max(0, area.people - here.length);
  const neighbours = home.edges
    .filter((edge) => edge.includes(area.id))
    .map((edge) => words.area(edge.find((id) => id !== area.id)));
  const someone = words.text("someone");
  return h(
    "li",
    {
      class: area.occupied || area.people ? "room occupied" : "room",
      style: `grid-area: ${place.row + 1} / ${place.column + 1}`,
      title: neighbours.length ? words.text("leads_to", { areas: neighbours.join(", ") }) : null,
    },
    h(
      "span",
      { class: "people" },
      !here.length && !unnamed && icon(areaIcon(area)),
      here.map((resident) =>
        avatar(resident, {
          guess: !resident.area,
          label: resident.area ? resident.name : words.text("perhaps_name", resident),
        }),
      ),
      Array.from({ length: unnamed }, () =>
        h(
          "span",
          { class: "avatar", role: "img", "aria-label": someone, title: someone },
          icon("mdi:account"),
        ),
      ),
    ),
    h("span", { class: "label" }, area.name),
  );
}
