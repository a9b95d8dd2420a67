// What the page can ask of the app, and the replies. The other side is crates/carom-cli/src/commands/playground.

/** A name and a value in a link, such as `set` and `dash=true`. */
export type Parameter = [name: string, value: string];
export type Pair = [number, number];
export type Color = [red: number, green: number, blue: number, alpha: number];
export type Hint = [keys: string, action: string];
export type Swatch = { name: string; color: Color };
export type Message = { kind: "result" | "note" | "warning" | "error"; text: string };

export type Field = { name: string; about: string; value: string; default: string; isChanged: boolean } & (
  | { kind: "number"; unit: string; min: number; max: number; step: number }
  | { kind: "point"; unit: string }
  | { kind: "word"; words: string[] }
  | { kind: "flag" }
);
export type Group = { title: string; fields: Field[] };

export type Flight = { points: Pair[]; height: number; length: number; seconds: number };
export type Arcs = { tapped: Flight; held: Flight; chained: Flight | null };

export type Finding = { role: string | null; count: number; reason: string; selector: string };
export type Layer = { name: string; path: string; kind: string; visible: boolean; findings: Finding[] };
export type Inspection = {
  size: string;
  counts: [role: string, count: number][];
  layers: Layer[];
  classes: { name: string; count: number; roles: (string | null)[] }[];
};

/** `parameters` are those that were taken, and `refused` says why each of the rest was not. */
type Opened = { form: Group[]; parameters: Parameter[]; refused: string[] };
export type Demo = Opened & { name: string; caption: string; keys: Hint[] };
export type Level = Opened & {
  /** It changes whenever a check no longer holds. */
  edition: number;
  /** Why a role or a level's name does not fit this map. */
  idle: string[];
  warnings: string[];
  name: string;
  levels: string[];
  isJoined: boolean;
  tile: number;
  canJump: boolean;
  canDash: boolean;
  arcs: Arcs | null;
  /** Only if the files were read again. */
  inspection: Inspection | null;
};

export type Status = {
  said: Message[];
  keys: Hint[];
  isPaused?: boolean;
  hasOverlay?: boolean;
  hasArt?: boolean;
  feet?: Pair | null;
  readings?: string;
  numbers?: [name: string, value: string][];
  /** The number that the keys change. */
  dial?: number;
};

export type Check = {
  map: string | null;
  parameters: Parameter[];
  budget: number;
  strict: boolean;
  everyCoin: boolean;
};
export type Progress = { progress: string; seconds: number };
export type Result = {
  verdict: "solved" | "not_found" | "out_of_budget";
  passed: boolean;
  isAllTested: boolean;
  isCutShort: boolean;
  /** As the command prints it. */
  text: string;
  chart: unknown;
  steps: number;
  route: string;
};

type Nothing = Record<string, never>;

/** For each request, what it takes and what it gives. */
export type Requests = {
  catalogue: [Nothing, { demos: { name: string; caption: string }[]; roles: Swatch[] }];
  status: [Nothing, Status];
  device: [{ name: "keyboard" | "gamepads"; news: string }, null];
  places: [{ paths: string[] }, string[]];
  store: [{ path: string }, null];
  remove: [{ path: string }, null];
  maps: [Nothing, string[]];
  files: [Nothing, { used: string[]; missing: string[] }];
  openLevel: [{ map: string | null; parameters: Parameter[]; reread: boolean }, Level];
  openDemo: [{ name: string; parameters: Parameter[]; isPreview: boolean }, Demo];
  show: [{ map: boolean; arcs: boolean }, null];
  look: [{ by: Pair; zoom: number; about: Pair }, null];
  fit: [Nothing, null];
  visit: [{ place: Pair }, null];
  probe: [{ pixel: Pair }, { at: string; roles: string[]; start: string | null }];
  settingsFile: [Nothing, string];
  beginCheck: [Check, null];
  search: [{ stop: boolean }, Progress | Result];
  chart: [{ chart: unknown }, Swatch[]];
  watch: [{ route: string }, null];
};

/** What the page sends its worker, and what comes back. */
export type Order = "stop" | { module: WebAssembly.Module; files: [string, Uint8Array][]; check: Check };
export type News = Progress | Result | { error: string };

export type Exports = {
  memory: WebAssembly.Memory;
  carom_buffer(length: number): number;
  carom_ask(length: number): number;
};
