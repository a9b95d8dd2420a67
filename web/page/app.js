// The page's side of its talk with the app. The other side is crates/carom-cli/src/commands/playground.rs.

/** @typedef {Map<string, Uint8Array>} Files The contents of files, by path. */

const COMMAND_LINE = "?";

/**
 * Starts the app. It says `ready` once, with the names of the demos, and then what it would print.
 * @param {(kind: string, text: string) => void} listen
 */
export function start(listen) {
  importObject.env.console_info = (pointer) => {
    const [kind = "", ...text] = UTF8ToString(pointer).split(": ");
    // The app is in the middle of a frame, and cannot be called until that ends.
    queueMicrotask(() => listen(kind, text.join(": ")));
  };
  load("carom.wasm");
}

/**
 * Has the app run a command line, with these files in place of a disk.
 * @param {string[]} words
 * @param {Files} files
 */
export function run(words, files) {
  wasm_exports.on_files_dropped_start();
  send(COMMAND_LINE, new TextEncoder().encode(JSON.stringify(words)));
  files.forEach((bytes, path) => send(path, bytes));
  wasm_exports.on_files_dropped_finish();
}

/**
 * Leaves the app a message under a name.
 * @param {string} name
 * @param {string} text
 */
export function tell(name, text) {
  wasm_exports.on_files_dropped_start();
  send(name, new TextEncoder().encode(text));
  wasm_exports.on_files_dropped_finish();
}

/**
 * @param {string} path
 * @param {Uint8Array} bytes
 */
function send(path, bytes) {
  const name = new TextEncoder().encode(path);
  wasm_exports.on_file_dropped(copy(name), name.length, copy(bytes), bytes.length);
}

/** @param {Uint8Array} bytes */
function copy(bytes) {
  const pointer = wasm_exports.allocate_vec_u8(bytes.length);
  new Uint8Array(wasm_memory.buffer, pointer, bytes.length).set(bytes);
  return pointer;
}
