// The learned map of the home, floor by floor, with people on it.

import { h, icon } from "./dom.js";
import { layOut } from "./layout.js";
import { areaIcon, avatar } from "./looks.js";
import { routes } from "./routes.js";

// Pixels: the narrowest cell in which a long word still fits on one line.
const CELL_WIDTH = 104;
// With fewer, a hall has no room for its neighbours around it.
const FEWEST_COLUMNS = 3;

const layouts = new Map();

export function map(home, words, width) {
  const known = new Set(home.floors.map(({ id }) => id));
  const floors = [
    ...home.floors.map(({ id, name }) => ({
      name,
      areas: home.areas.filter((area) => area.floor === id),
    })),
    { name: words.text("no_floor"), areas: home.areas.filter((area) => !known.has(area.floor)) },
  ].filter(({ areas }) => areas.length);
  const largest = Math.max(...floors.map(({ areas }) => areas.length));
  const fitting = Math.max(FEWEST_COLUMNS, Math.floor(width / CELL_WIDTH));
  const columns = Math.min(fitting, Math.ceil(Math.sqrt(2 * largest)));
  const named = floors.length > 1;
  return h(
    "div",
    { class: "map", style: `--most: ${columns}` },
    floors.map((floor) => [
      named && h("h3", {}, floor.name),
      plan(floor, columns, words.text(named ? "map_of" : "map", floor), home, words),
    ]),
  );
}

function plan({ areas }, mostColumns, label, home, words) {
  const ids = areas.map((area) => area.id);
  const edges = home.edges
    .map((edge) => edge.map((id) => ids.indexOf(id)))
    .filter((edge) => !edge.includes(-1));
  const problem = [ids.length, edges, mostColumns];
  const key = JSON.stringify(problem);
  if (!layouts.has(key)) layouts.set(key, layOut(...problem));
  const places = layouts.get(key);
  const [columns, rows] = ["column", "row"].map(
    (axis) => Math.max(...places.map((place) => place[axis])) + 1,
  );
  return h(
    "div",
    { class: "floor", style: `--columns: ${columns}` },
    h(
      "svg",
      { viewBox: `-0.5 -0.5 ${columns} ${rows}`, preserveAspectRatio: "none", "aria-hidden": true },
      routes(places, edges).map((points) => h("polyline", { points: points.join(" ") })),
    ),
    h(
      "ul",
      { "aria-label": label },
      areas.map((area, index) => room(area, places[index], ids, home, words)),
    ),
  );
}

function room(area, place, sameFloor, home, words) {
  const here = home.residents.filter((resident) => resident.map_area === area.id);
  const neighbours = home.edges
    .filter((edge) => edge.includes(area.id))
    .map((edge) => edge.find((id) => id !== area.id));
  const upOrDown = neighbours.filter((id) => !sameFloor.includes(id));
  const leadsTo = (ids) => words.text("leads_to", { areas: ids.map(words.area).join(", ") });
  const someone = words.text("someone");
  return h(
    "li",
    {
      class: area.occupied || area.people ? "room occupied" : "room",
      style: `grid-area: ${place.row + 1} / ${place.column + 1}`,
      title: neighbours.length ? leadsTo(neighbours) : null,
    },
    h(
      "span",
      { class: "people" },
      !here.length && !area.unnamed && icon(areaIcon(area)),
      here.map((resident) =>
        avatar(resident, words, {
          guess: !resident.area,
          label: resident.area ? resident.name : words.text("perhaps_name", resident),
        }),
      ),
      Array.from({ length: area.unnamed }, () =>
        h(
          "span",
          { class: "avatar", role: "img", "aria-label": someone, title: someone },
          icon("mdi:account"),
        ),
      ),
    ),
    h("span", { class: "label" }, area.name),
    upOrDown.length > 0 &&
      h(
        "span",
        { class: "stairs", role: "img", "aria-label": leadsTo(upOrDown), title: leadsTo(upOrDown) },
        icon("mdi:swap-vertical"),
      ),
  );
}
