// What the page uses of gl.js, which comes with macroquad's miniquad crate, and of that crate's exports.

declare let wasm_memory: WebAssembly.Memory;
declare let wasm_exports: {
  main(): number;
  frame(): void;
  resize(width: number, height: number): void;
  key_down(key: number, modifiers: number, repeat: boolean): void;
  key_up(key: number, modifiers: number): void;
  key_press(character: number): void;
  mouse_move(x: number, y: number): void;
  mouse_down(x: number, y: number, button: number): void;
  mouse_up(x: number, y: number, button: number): void;
};
declare const importObject: { env: WebAssembly.ModuleImports };
declare function into_sapp_keycode(code: string): number | undefined;

// What TypeScript's own list of a browser's functions lacks.
interface Navigator {
  keyboard?: { getLayoutMap(): Promise<Map<string, string>> };
}
