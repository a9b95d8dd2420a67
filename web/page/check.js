// The Check panel. The search runs in worker.js, and its findings are drawn on the map.

import { download, find, make, part, swatch, write } from "./dom.js";
import { attempt } from "./messages.js";
import { canvas } from "./screen.js";
import * as session from "./session.js";
import * as shelf from "./shelf.js";
import { showMap, withPlaces } from "./stage.js";
import * as tabs from "./tabs.js";
import { ask } from "./wasm.js";

/** @import { News, Order, Result } from "./protocol.js" */

const panel = part("check");
const bar = find("check-bar", HTMLProgressElement);

/** @type {Worker | undefined} */
let worker;
let isStopping = false;
/** Of the level that is being checked, or was. */
let edition = -1;
let route = "";

/** @type {(state: "idle" | "running" | "done" | "stale", text?: string) => void} */
function enter(state, text = "") {
  if (state !== "running") worker = void worker?.terminate();
  panel.dataset.state = state;
  write(part("check-run"), state === "running" ? "Stop" : state === "idle" ? "Check this level" : "Check again");
  write(part("check-progress"), text);
}

/** @param {WebAssembly.Module} module */
function begin(module) {
  const { map, parameters } = session.levelPlace;
  const isTicked = (/** @type {string} */ id) => find(id, HTMLInputElement).checked;
  const budget = Number(find("budget", HTMLSelectElement).value);
  [edition, isStopping, bar.max, bar.value] = [session.level?.edition ?? -1, false, budget, 0];
  const check = { map, parameters, budget, strict: isTicked("strict"), everyCoin: isTicked("every-coin") };
  const own = (worker = new Worker("worker.js", { type: "module" }));
  own.onmessage = (/** @type {MessageEvent<News>} */ { data }) => own === worker && hear(data);
  own.onerror = () => own === worker && hear({ error: "its script could not be downloaded" });
  send({ module, files: shelf.filesInUse(), check });
  enter("running", "Starting…");
}

/** @param {Order} order */
const send = (order) => worker?.postMessage(order);

/** The search first ends with what it has. Asked twice, it is dropped. */
function stop() {
  if (isStopping) return enter("idle", "Stopped.");
  isStopping = true;
  send("stop");
  write(part("check-progress"), "Stopping…");
}

/** @param {News} news */
function hear(news) {
  if ("error" in news) return enter("idle", `The check failed: ${news.error}`);
  if ("verdict" in news) return show(news);
  bar.value = news.seconds;
  if (!isStopping) write(part("check-progress"), news.progress);
}

/** @type {(result: Result, wasStopped: boolean) => [title: string, tone: "good" | "doubtful" | "bad"]} */
function judge({ verdict, passed, isAllTested }, wasStopped) {
  if (verdict === "not_found") return ["No way found", "bad"];
  if (verdict === "out_of_budget") return [wasStopped ? "Stopped" : "Out of budget", "doubtful"];
  if (!passed) return ["Solved, but failed", "bad"];
  return isAllTested ? ["Solved", "good"] : ["Solved, with parts untested", "doubtful"];
}

/** @param {Result} result */
function show(result) {
  const [headline = "", ...lines] = result.text.split("\n");
  const wasStopped = isStopping && result.verdict === "out_of_budget";
  const [title, tone] = judge(result, wasStopped);
  const detail = headline.replace(/^.*?: /, "");
  part("verdict").className = tone;
  part("verdict").replaceChildren(
    make("strong", {}, title),
    make("span", {}, wasStopped ? detail.replace(/;.*/, "") : detail),
  );
  part("report").replaceChildren(...paragraphs(lines));
  const legend = ask("chart", { chart: result.chart });
  part("legend").replaceChildren(...legend.map(({ name, color }) => make("li", {}, swatch(color), name)));
  route = result.route;
  write(part("watch"), result.verdict === "solved" ? "Watch the route" : "Watch the nearest try");
  part("route-actions").hidden = result.steps === 0;
  enter("done", result.isCutShort ? "The search ended early, so more may be in reach than is drawn." : "");
  if (tabs.chosen === "check") showMap(true);
}

/**
 * The command's lines: `topic: text`, details indented by two, and lines for carom.toml by four.
 * @param {string[]} lines
 */
function paragraphs(lines) {
  const blocks = lines.join("\n").match(/(?:^ {4}.*\n?)+|^.+/gm) ?? [];
  return blocks.map((block) => {
    if (block.startsWith("    ")) return make("pre", {}, block.replace(/^ {4}/gm, ""));
    if (block.startsWith(" ")) return make("p", { className: "detail" }, ...withPlaces(block.trim()));
    const [, topic, text = block] = /^([a-z ]+:)( .*)/.exec(block) ?? [];
    return make("p", { className: topic?.slice(0, -1) ?? "" }, make("b", {}, topic ?? ""), ...withPlaces(text));
  });
}

function watch() {
  attempt(() => ask("watch", { route }));
  showMap(false);
  canvas.focus();
}

/** @param {WebAssembly.Module} module */
export function connect(module) {
  part("check-run").onclick = () => (worker ? stop() : begin(module));
  part("watch").onclick = watch;
  part("save-route").onclick = () => download("route.txt", route);
  session.onChange(() => {
    if (session.level?.edition === edition) return;
    if (worker) enter("idle", "The level changed, so the check was stopped.");
    else if (panel.dataset.state === "done") enter("stale", "The level or its settings have changed since this check.");
  });
}
