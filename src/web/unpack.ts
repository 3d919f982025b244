/** Reads text that was gzipped and written in base64, which is how games and bots travel inside a page. */
export function unpack(packed: string): Promise<string> {
  const bytes = Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).text();
}
