// The course of each line on the map, which passes between the areas and never under one.

// In cells: how far from the middle of a gap each long line runs in turn, so that they stay apart.
const LANES = [0, 0.035, -0.035];

/** Return each edge's points, as [column, row]. An area's centre has whole numbers. */
export function routes(places, edges) {
  let long = 0;
  return edges.map((edge) => {
    const [from, to] = edge.map((area) => [places[area].column, places[area].row]);
    const [across, down] = [to[0] - from[0], to[1] - from[1]];
    const between = places.filter(
      ({ column, row }, area) =>
        !edge.includes(area) &&
        (column - from[0]) * (column - to[0]) <= 0 &&
        (row - from[1]) * (row - to[1]) <= 0,
    );
    // A line to a diagonal neighbour passes through the point where two gaps cross.
    if (Math.max(Math.abs(across), Math.abs(down)) === 1 || !between.length) return [from, to];
    const lane = LANES[long++ % LANES.length];
    // It leaves by the corner that faces the other area, and follows the gaps to a corner of that.
    const corner = (place, towards) =>
      [across, down].map((step, axis) => {
        const side = Math.sign(step) * towards || (place[axis] ? -1 : 1);
        return place[axis] + side / 2 + lane;
      });
    const [first, last] = [corner(from, 1), corner(to, -1)];
    return [from, first, [last[0], first[1]], last, to];
  });
}
