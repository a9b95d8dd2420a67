// Starts the playground, or says why it cannot. It imports nothing, so that it can report any download that fails.

const curtain = /** @type {HTMLElement} */ (document.getElementById("curtain"));
const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("glcanvas"));

/** @type {(title: string, cause: string) => void} */
function fail(title, cause) {
  if (document.body.dataset.state === "failed") return;
  document.body.dataset.state = "failed";
  const [heading, text] = curtain.children;
  heading?.replaceChildren(title);
  text?.replaceChildren(cause);
}

async function download() {
  const response = await fetch("carom.wasm");
  if (!response.ok) throw new Error(`carom.wasm: the server answered ${response.status}`);
  if (typeof importObject === "undefined") throw new Error("gl.js did not arrive");
  return await WebAssembly.compile(await response.arrayBuffer());
}

/** @param {unknown} error */
const stopped = (error) => fail("The playground has stopped", String(error));

if (typeof WebAssembly === "undefined") {
  fail("The playground needs WebAssembly", "This browser has it turned off.");
} else if (!document.createElement("canvas").getContext("webgl")) {
  fail("The playground needs WebGL", "This browser has it turned off. Turn on hardware acceleration, or try another.");
} else {
  addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && stopped(error));
  addEventListener("unhandledrejection", ({ reason }) => reason instanceof WebAssembly.RuntimeError && stopped(reason));
  canvas.addEventListener("webglcontextlost", () => stopped("The browser took its graphics away."));
  Promise.all([download(), import("./app.js")])
    .then(
      ([module, app]) => app.start(module),
      (/** @type {Error} */ error) => fail("The playground could not be downloaded", error.message),
    )
    .catch(stopped);
}
