// Reads what is dropped on the page, and finds the maps in it.

/** @import { Files } from "./app.js" */
/** @typedef {[path: string, file: File]} Found */

/** Maps, tilesets, templates and settings. A folder's other files, such as its art, are left unread. */
const READABLE = /\.(tm[xj]|ts[xj]|t[xj]|ldtkl?|json|xml|txt|toml)$/i;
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
  if (entry.isFile && READABLE.test(entry.name)) {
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
  const wanted = found.filter(([, file]) => !/^(image|audio|video)\//.test(file.type));
  if (wanted.reduce((sum, [, file]) => sum + file.size, 0) > MOST_BYTES) {
    throw new Error(`the files are larger than ${MOST_BYTES / 2 ** 20} MB together`);
  }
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
    if (!/\.(json|xml)$/i.test(path)) return /\.(tm[xj]|ldtk)$/i.test(path);
    return /"(layers|levels)"\s*:|<map\s/.test(new TextDecoder().decode(files.get(path)));
  });
  return drawn.length > 0 ? drawn : paths.filter((path) => /\.txt$/i.test(path));
}
