// Places areas on a grid so that neighbours sit side by side.

// Annealing steps for each area: enough to untangle a house in a few milliseconds.
const STEPS_PER_AREA = 1500;
// Costs, in squared cells of edge length. A line round a third area is hard to follow.
const ROUND_AN_AREA = 6;
// Keeps the map compact, and gives areas with no known neighbours somewhere to be.
const PER_ROW_DOWN = 0.3;
// A row more than the areas need is used only to undo a tangle.
const IN_SPARE_ROW = 2.5;
const START_TEMPERATURE = 4;

/** Return the {column, row} of each of `count` areas. `edges` are pairs of their indices. */
export function layOut(count, edges, columns) {
  const spareRow = Math.ceil(count / columns);
  const cells = columns * (spareRow + 1);
  // The first `count` entries are the areas' cells, and the rest are the empty ones.
  const order = Array.from({ length: cells }, (_, cell) => ({
    column: cell % columns,
    row: Math.floor(cell / columns),
  }));
  const swap = (a, b) => ([order[a], order[b]] = [order[b], order[a]]);
  const touching = order.map((_, area) => edges.filter((edge) => edge.includes(area)));
  const cost = (area) =>
    area < count
      ? touching[area].reduce(
          (sum, [a, b]) => sum + edgeCost(order[a], order[b]),
          PER_ROW_DOWN * order[area].row + (order[area].row === spareRow ? IN_SPARE_ROW : 0),
        )
      : 0;

  const random = seededRandom();
  const steps = STEPS_PER_AREA * count;
  for (let step = 0; step < steps; step++) {
    const a = Math.floor(random() * count);
    const b = Math.floor(random() * cells);
    const before = cost(a) + cost(b);
    swap(a, b);
    const temperature = START_TEMPERATURE * (1 - step / steps) ** 2;
    if (random() >= Math.exp((before - cost(a) - cost(b)) / temperature)) swap(a, b);
  }
  return withoutEmptyLines(order.slice(0, count));
}

function edgeCost(from, to) {
  const [across, down] = [Math.abs(from.column - to.column), Math.abs(from.row - to.row)];
  return across ** 2 + down ** 2 + (Math.max(across, down) > 1 ? ROUND_AN_AREA : 0);
}

function withoutEmptyLines(places) {
  const used = (axis) => [...new Set(places.map((place) => place[axis]))].sort((a, b) => a - b);
  const [columns, rows] = [used("column"), used("row")];
  return places.map(({ column, row }) => ({
    column: columns.indexOf(column),
    row: rows.indexOf(row),
  }));
}

/** The Park-Miller generator, so that a home always gets the same map. */
function seededRandom() {
  let state = 1;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}
