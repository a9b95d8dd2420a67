// Calling the app, on the page or in its worker.

/** @import { Exports, Requests } from "./protocol.js" */

/** What the app would not do, and why. Any other error means that it has crashed. */
export class Refusal extends Error {}

/** @type {Exports} */
let app;

/**
 * @param {WebAssembly.Module} module
 * @param {WebAssembly.ModuleImports} env
 */
export async function instantiate(module, env) {
  app = /** @type {Exports} */ ((await WebAssembly.instantiate(module, { env })).exports);
  return app;
}

/**
 * @template {keyof Requests} Name
 * @param {Name} name
 * @param {Requests[Name][0]} details
 * @param {Uint8Array} [file]
 * @returns {Requests[Name][1]}
 */
export function ask(name, details, file = new Uint8Array()) {
  const text = new TextEncoder().encode(JSON.stringify({ [name]: details }));
  const request = buffer(text.length + file.length);
  request.set(text);
  request.set(file, text.length);
  /** @type {unknown} */
  const parsed = JSON.parse(new TextDecoder().decode(buffer(app.carom_ask(text.length))));
  const reply = /** @type {{ value: Requests[Name][1] } | { error: string }} */ (parsed);
  if ("error" in reply) throw new Refusal(reply.error);
  return reply.value;
}

/** @param {number} length */
function buffer(length) {
  // The call may grow the memory, and an address above 2 GB comes back negative.
  const address = app.carom_buffer(length) >>> 0;
  return new Uint8Array(app.memory.buffer, address, length);
}
