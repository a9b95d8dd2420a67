// What the page uses of gl.js, the loader that comes with macroquad's miniquad crate.

declare const wasm_memory: WebAssembly.Memory;
declare const wasm_exports: {
  allocate_vec_u8(length: number): number;
  on_files_dropped_start(): void;
  on_file_dropped(path: number, pathLength: number, bytes: number, length: number): void;
  on_files_dropped_finish(): void;
};
declare const importObject: { env: { console_info(text: number): void } };
declare function UTF8ToString(text: number): string;
declare function load(url: string): void;

// What TypeScript's own list of a browser's functions lacks.
interface Navigator {
  keyboard?: { getLayoutMap(): Promise<Map<string, string>> };
}
