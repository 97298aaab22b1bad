// As much of Emscripten's script as the page uses.

interface EmscriptenModule {
  HEAPU8: Uint8Array<ArrayBuffer>;
  ccall(name: string, returns: "string", types: string[], values: (string | number)[]): string;
}

declare const EMSCRIPTEN_GLUE: (options: {
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void;
}) => Promise<EmscriptenModule>;
