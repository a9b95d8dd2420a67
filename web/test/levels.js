// Small levels in a scratch folder, and the installed command to compare the page with.

import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

const COMMAND = resolve(process.env.CAROM ?? "../target/debug/carom");

export const scratch = mkdtempSync(join(tmpdir(), "carom-"));

/**
 * @param {string} name
 * @param {string | Uint8Array} content
 */
export function file(name, content) {
  const path = join(scratch, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** What the command prints. */
export function carom(/** @type {string[]} */ ...words) {
  const { stdout, error } = spawnSync(COMMAND, words, { cwd: scratch, encoding: "utf8" });
  if (error) throw error;
  return stdout;
}

/**
 * A Tiled map of 16 px tiles, with a player at 24,48 on a floor.
 * @param {string} more Its other layers.
 */
export const tiled = (more = "", width = 8) =>
  `<map orientation="orthogonal" width="${width}" height="4" tilewidth="16" tileheight="16">
    <objectgroup name="Base"><object id="1" type="player" x="24" y="48"><point/></object>
      <object id="2" type="solid" x="0" y="48" width="${width * 16}" height="16"/></objectgroup>${more}</map>`;

/** @type {(count: number) => string} */
export const coins = (count) =>
  `<objectgroup name="Coins">${`<object type="coin" x="100" y="0" width="8" height="8"/>`.repeat(count)}</objectgroup>`;

export const flat = file("flat.txt", `${".".repeat(40)}\n`.repeat(8) + `${".".repeat(20)}P\n${"#".repeat(40)}`);

// Only the tileset says which tile is a coin, so a score shows that it was read.
export const tileset = file(
  "project/art/tüles.tsx",
  `<tileset name="t" tilewidth="16" tileheight="16" tilecount="2">
    <tile id="0" type="solid"/><tile id="1" type="coin"/></tileset>`,
);
export const cave = file(
  "project/maps/höhle.tmx",
  `<map orientation="orthogonal" width="5" height="2" tilewidth="16" tileheight="16">
    <tileset firstgid="1" source="../art/tüles.tsx"/>
    <layer name="a" width="5" height="2"><data encoding="csv">1,0,0,2,1, 1,1,1,1,1</data></layer>
    <objectgroup name="b"><object id="1" type="player" x="24" y="16"><point/></object></objectgroup></map>`,
);
export const project = [
  file("project/art/hero.json", `{"frames": [], "meta": {"layers": []}}`),
  tileset,
  cave,
  file("project/carom.toml", `# Ours\nlives = 2\n\n[levels."maps/höhle.tmx"]\nlives = 7 # It is hard\n`),
  file("project/notes.txt", "Not a map."),
  file("project/main.py", "print()"),
];

/** An LDtk project of two rooms side by side, which are 64 and 96 px wide. */
export const rooms = file(
  "rooms.ldtk",
  JSON.stringify({
    jsonVersion: "1.5.3",
    worldLayout: "Free",
    defs: {
      layers: [
        {
          uid: 1,
          identifier: "Walls",
          __type: "IntGrid",
          gridSize: 16,
          intGridValues: [{ value: 1, identifier: "wall" }],
        },
      ],
    },
    levels: [
      { identifier: "Hall", worldX: 0, columns: 4 },
      { identifier: "Attic", worldX: 64, columns: 6 },
    ].map(({ columns, ...room }, uid) => ({
      ...room,
      uid,
      worldY: 0,
      pxWid: columns * 16,
      pxHei: 64,
      layerInstances: [
        {
          __identifier: "Walls",
          __type: "IntGrid",
          __cWid: columns,
          __cHei: 4,
          __gridSize: 16,
          layerDefUid: 1,
          intGridCsv: Array.from({ length: columns * 4 }, (_, cell) => Number(cell >= columns * 3)),
        },
      ],
    })),
  }),
);
