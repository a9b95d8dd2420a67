// The jump's arcs, over a grid of the level's tiles.

import { find, make, part, shape } from "./dom.js";

/** @import { Flight, Level } from "./protocol.js" */

const WIDTH = 300;
const HEIGHT = 110;
const MARGIN = 8;
/** A finer grid than this, in the picture's own units, is only noise. */
const SMALLEST_CELL = 5;

const picture = find("arc-picture", SVGSVGElement);

/** @param {Level | undefined} level */
export function drawArcs(level) {
  part("arcs").hidden = !level?.arcs;
  if (!level?.arcs) return;
  const { tile, arcs } = level;
  /** @type {[string, string, Flight | null][]} */
  const all = [
    ["tapped", "Tap", arcs.tapped],
    ["held", "Hold", arcs.held],
    ["chained", "Air jumps", arcs.chained],
  ];
  const flights = all.flatMap(([kind, name, flight]) => (flight ? [{ kind, name, ...flight }] : []));
  // The scale moves in whole tiles and has a least reach, so that a change is seen in the arc and not in the grid.
  const reach = (/** @type {"length" | "height"} */ side, /** @type {number} */ least) =>
    Math.max(least, ...flights.map((flight) => Math.ceil(flight[side] / tile)));
  const cell = Math.min((WIDTH - 2 * MARGIN) / reach("length", 12), (HEIGHT - 2 * MARGIN) / reach("height", 7));
  const [floor, spacing] = [HEIGHT - MARGIN, cell * 10 ** Math.max(0, Math.ceil(Math.log10(SMALLEST_CELL / cell)))];

  let grid = "";
  for (let x = MARGIN; x < WIDTH; x += spacing) grid += `M${x} 0V${floor}`;
  for (let y = floor; y > 0; y -= spacing) grid += `M0 ${y}H${WIDTH}`;
  const line = (/** @type {Flight} */ { points }) =>
    points.map(([x, y]) => `${MARGIN + (x / tile) * cell},${floor + (y / tile) * cell}`).join(" ");
  picture.replaceChildren(
    shape("path", { class: "grid", d: grid }),
    ...flights.toReversed().map((flight) => shape("polyline", { class: flight.kind, points: line(flight) })),
    shape("rect", { class: "floor", x: 0, y: floor, width: WIDTH, height: MARGIN }),
  );

  const tiles = (/** @type {number} */ length) => (length / tile).toFixed(1);
  const rows = flights.map(({ kind, name, height, length, seconds }) => {
    const cells = [tiles(height), tiles(length), `${seconds.toFixed(2)} s`].map((text) => make("td", {}, text));
    return make("tr", {}, make("th", { className: kind, scope: "row" }, name), ...cells);
  });
  part("arc-figures").replaceChildren(...rows);
}
