// scripts/web writes this module. Bundlers disagree on how a package can refer to a .wasm file, but all follow an import.
export const gzipBase64: string;
