// Reads what is dropped on the page or chosen in a dialog.

/**
 * A file that was brought. `get` gives it as it now is, where the browser can. One that is of no use has none.
 * @typedef {{ path: string, get?: () => Promise<File> }} Found
 */
/** @typedef {Found & { bytes?: Uint8Array, stamp?: string }} Brought Without bytes, it was left unread. */

/** Worlds, maps, tilesets, templates, projects and settings. A folder's other files are left unread. */
const READABLE = /\.(world|tm[xj]|ts[xj]|t[xj]|tiled-project|ldtkl?|json|lua|xml|txt|toml)$/i;
const IMAGE = /\.(png|jpe?g|gif|bmp|tga)$/i;
const TOOLS_FOLDER = /^(\..*|node_modules|target)$/;
const MOST_BYTES = 256 * 2 ** 20;

/** @type {(path: string, get: () => Promise<File>) => Found} */
const found = (path, get) =>
  !path.includes("/") || READABLE.test(path) || IMAGE.test(path) ? { path, get } : { path };

/**
 * The files of a drop, and those in its folders. Call it before the event ends.
 * @param {DataTransfer} drop
 */
export async function dropped(drop) {
  const all = [...drop.items].map(async (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return walk(entry);
    return file ? [found(file.name, () => (entry ? fileOf(entry).catch(() => file) : Promise.resolve(file)))] : [];
  });
  return (await Promise.all(all)).flat();
}

/** @param {Iterable<File>} files */
export function chosen(files) {
  const all = [...files].map((file) => found(file.webkitRelativePath || file.name, () => Promise.resolve(file)));
  return all.filter(
    ({ path }) =>
      !path
        .split("/")
        .slice(1)
        .some((name) => TOOLS_FOLDER.test(name)),
  );
}

/** @type {(entry: FileSystemEntry) => Promise<File>} */
const fileOf = (entry) => new Promise((ok, fail) => /** @type {FileSystemFileEntry} */ (entry).file(ok, fail));

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Found[]>}
 */
async function walk(entry) {
  if (entry.isFile) return [found(entry.fullPath.slice(1), () => fileOf(entry))];
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const all = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((ok, fail) => reader.readEntries(ok, fail));
    if (batch.length === 0) return all.flat();
    all.push(...(await Promise.all(batch.filter(({ name }) => !TOOLS_FOLDER.test(name)).map(walk))));
  }
}

/** What changes when a file is saved. */
export const stampOf = (/** @type {File} */ file) => `${file.lastModified} ${file.size}`;

/**
 * A map plays without its images, so those come last, and the largest are left unread if there is no room.
 * @param {Found[]} all
 */
export async function read(all) {
  const files = await Promise.all(all.map(async (each) => ({ each, file: await each.get?.().catch(() => undefined) })));
  const rank = (/** @type {(typeof files)[number]} */ { each, file }) =>
    (file?.size ?? 0) + (IMAGE.test(each.path) ? MOST_BYTES : 0);
  /** @type {Brought[]} */
  const brought = [];
  let room = MOST_BYTES;
  for (const { each, file } of files.sort((a, b) => rank(a) - rank(b))) {
    const fits = file && file.size <= room && !/^(audio|video)\//.test(file.type);
    if (fits) room -= file.size;
    brought.push(
      fits ? { ...each, bytes: new Uint8Array(await file.arrayBuffer()), stamp: stampOf(file) } : { path: each.path },
    );
  }
  return brought;
}
