import type { JSX } from 'preact';

/** A word ends at a separator, before a capital, and where letters and digits meet. */
const WORD = /\p{Lu}?\p{Ll}+|\p{N}+|./gsu;

/** So many of a name's first letters always have room. */
const START = 2;

/**
 * A bot's name on one line. Where room is short, it keeps each word at which it first differs from another that starts
 * alike, or without such a one its last word. The stretches between those are cut.
 */
export function Name({ name, among }: { name: string; among: readonly string[] }): JSX.Element {
  const words = name.match(WORD) ?? [];
  const alike = among
    .filter((other) => other !== name && other.startsWith(name.slice(0, START)))
    .map((other) => other.match(WORD) ?? []);
  const telling = new Set(alike.map((others) => words.findIndex((word, at) => word !== others[at])));
  if (alike.length === 0 && words.length > 1) telling.add(words.length - 1);
  const stretches: { text: string; isTelling: boolean }[] = [];
  for (const [at, text] of words.entries()) {
    // What follows a telling separator, as in "mine@3fa9c1d2", belongs to it.
    const isTelling = telling.has(at) || (at > 0 && telling.has(at - 1) && !/[\p{L}\p{N}]/u.test(words[at - 1]));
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
