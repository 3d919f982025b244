// What a bot gets when it imports a file. The patterns begin with a dot, so that they clash with no project's own.
declare module '.*.wasm' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module '.*.bin' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module '.*.onnx' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module '.*.npy' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module '.*.npz' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module '.*.safetensors' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module '.*.txt' {
  const text: string;
  export default text;
}

declare module '.*.csv' {
  const text: string;
  export default text;
}
