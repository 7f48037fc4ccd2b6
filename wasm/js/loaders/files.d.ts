// What the loaders find beside them in dist/.

declare module "*/handfast.wasm" {
  const module: WebAssembly.Module;
  export default module;
}

declare module "*/handfast.wasm?module" {
  const module: WebAssembly.Module;
  export default module;
}

declare module "*/base64.js" {
  export const base64: string;
}
