// Reads what is dropped on the page, and finds the maps in it.

/** @import { Files } from "./app.js" */
/** @typedef {[path: string, file: File]} Found */

/** Worlds, maps, tilesets, templates, projects and settings. A folder's other files are left unread. */
const READABLE = /\.(world|tm[xj]|ts[xj]|t[xj]|tiled-project|ldtkl?|json|lua|xml|txt|toml)$/i;
const IMAGE = /\.(png|jpe?g|gif|bmp|tga)$/i;
const SIGNS_OF_A_MAP = [
  [/<map\s/],
  [/"layers"\s*:/, /"tilewidth"\s*:/],
  [/"jsonVersion"\s*:/, /"defs"\s*:/],
  [/\blayers\s*=\s*\{/, /\bluaversion\s*=/],
];
const MOST_BYTES = 256 * 2 ** 20;

/**
 * The files of a drop, and those in its folders. Call it before the event ends.
 * @param {DataTransfer} drop
 * @returns {Promise<Found[]>}
 */
export async function dropped(drop) {
  const found = [...drop.items].map(async (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? walk(entry) : named(file ? [file] : []);
  });
  return (await Promise.all(found)).flat();
}

/**
 * @param {Iterable<File>} files
 * @returns {Found[]}
 */
export function named(files) {
  return [...files].map((file) => [file.name, file]);
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Found[]>}
 */
async function walk(entry) {
  if (entry.isFile && (READABLE.test(entry.name) || IMAGE.test(entry.name))) {
    /** @type {File} */
    const file = await new Promise((ok, fail) => /** @type {FileSystemFileEntry} */ (entry).file(ok, fail));
    return [[entry.fullPath.slice(1), file]];
  }
  if (entry.isFile || entry.name.startsWith(".")) return [];
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((ok, fail) => reader.readEntries(ok, fail));
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.map(walk))));
  }
}

/**
 * @param {Found[]} found
 * @returns {Promise<Files>}
 */
export async function read(found) {
  const wanted = found.filter(([path, file]) => !IMAGE.test(path) && !/^(image|audio|video)\//.test(file.type));
  let room = MOST_BYTES - wanted.reduce((sum, [, file]) => sum + file.size, 0);
  if (room < 0) throw new Error(`the files are larger than ${MOST_BYTES / 2 ** 20} MB together`);
  // A map plays without its images, so the largest are left out if they do not all fit.
  const images = found.filter(([path]) => IMAGE.test(path)).sort(([, a], [, b]) => a.size - b.size);
  wanted.push(...images.filter(([, file]) => (room -= file.size) >= 0));
  /** @type {Files} */
  const files = new Map();
  for (const [path, file] of wanted) files.set(path, new Uint8Array(await file.arrayBuffer()));
  return files;
}

/**
 * The paths of the maps, in order. Text files count only if there is nothing better, as most are notes.
 * @param {Files} files
 */
export function maps(files) {
  const paths = [...files.keys()].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  const drawn = paths.filter((path) => {
    if (!/\.(json|xml|lua)$/i.test(path)) return /\.(world|tm[xj]|ldtk)$/i.test(path);
    // Sprite sheets have layers too, and games have lists of levels. Without its zeros, UTF-16 reads as UTF-8.
    const text = new TextDecoder().decode(files.get(path)?.filter((byte) => byte !== 0));
    return SIGNS_OF_A_MAP.some((signs) => signs.every((sign) => sign.test(text)));
  });
  return drawn.length > 0 ? drawn : paths.filter((path) => /\.txt$/i.test(path));
}
