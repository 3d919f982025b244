import type { JSX } from 'preact';

/** A word ends at a separator, before a capital, and where letters and digits meet. */
const WORD = /\p{Lu}?\p{Ll}+|\p{N}+|./gsu;

/**
 * A bot's name on one line. Where room is short, it keeps each word at which it first differs from one of the others,
 * and the stretches between those are cut.
 */
export function Name({ name, among }: { name: string; among: readonly string[] }): JSX.Element {
  const words = name.match(WORD) ?? [];
  const telling = new Set(
    among.map((other) => other.match(WORD) ?? []).map((others) => words.findIndex((word, at) => word !== others[at])),
  );
  const stretches: { text: string; isTelling: boolean }[] = [];
  for (const [at, text] of words.entries()) {
    // What follows a telling separator, as in "mine@3fa9c1d2", belongs to it.
    const isTelling = telling.has(at) || (telling.has(at - 1) && !/[\p{L}\p{N}]/u.test(words[at - 1]));
    const last = stretches.at(-1);
    if (last?.isTelling === isTelling) last.text += text;
    else stretches.push({ text, isTelling });
  }
  return (
    <span class="bot-name" title={name}>
      {stretches.map(({ text, isTelling }, at) => (
        <span key={at} class={isTelling ? 'telling' : undefined}>
          {text}
        </span>
      ))}
    </span>
  );
}
