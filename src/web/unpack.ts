// Games, bots and scripts travel inside a page gzipped, with five characters for four bytes. Base64 would take a
// fifteenth more, which is the room for a replay's opponents.
const BASE = 85;
/** No character from here on but "<" needs escaping in an attribute, so "~" stands for that. */
const FIRST_CHARACTER = 40;

/** A short last group loses one character for each byte that it lacks. */
export function toText(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length; at += 4) {
    const word = [0, 1, 2, 3].reduce((sum, offset) => 256 * sum + (bytes[at + offset] ?? 0), 0);
    const digits = [4, 3, 2, 1, 0].map((place) => FIRST_CHARACTER + (Math.floor(word / BASE ** place) % BASE));
    text += String.fromCharCode(...digits.slice(0, 1 + bytes.length - at));
  }
  return text.replaceAll('<', '~');
}

export function unpack(packed: string): Promise<string> {
  return unpacked(packed).text();
}

export function unpacked(packed: string): Response {
  const text = packed.replaceAll('~', '<');
  const words = new DataView(new ArrayBuffer(4 * Math.ceil(text.length / 5)));
  for (let at = 0; at < text.length; at += 5) {
    let word = 0;
    for (let place = at; place < at + 5; place++)
      word = BASE * word + (place < text.length ? text.charCodeAt(place) - FIRST_CHARACTER : BASE - 1);
    words.setUint32((4 * at) / 5, word);
  }
  const bytes = words.buffer.slice(0, Math.floor((4 * text.length) / 5));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip')));
}
