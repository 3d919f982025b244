import { quote } from 'shell-quote';
import stringWidth from 'string-width';

export const TERMINAL_COLUMNS = 80;

const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\u200b\ufeff]/gu;
/** A character with its accents, or an emoji with its modifiers. */
const LETTER = /.[\p{M}\p{Emoji_Modifier}]*/gu;
const SHORT_ESCAPES: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** Makes users' text safe on one terminal line: whatever would move the cursor or reorder text is spelled out. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => {
    const code = character.charCodeAt(0).toString(16);
    return (
      SHORT_ESCAPES[character] ?? (code.length <= 2 ? `\\x${code.padStart(2, '0')}` : `\\u${code.padStart(4, '0')}`)
    );
  });
}

/** The same for text that may keep its line ends. */
export function printableLines(text: string): string {
  return text.split(/\r?\n/).map(printable).join('\n');
}

/** The terminal columns that printable text takes. */
export function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : stringWidth(text);
}

/** Breaks printable text into lines: at spaces, in a long word after its punctuation, and failing that anywhere. */
export function wrap(text: string, width = TERMINAL_COLUMNS): string[] {
  if (widthOf(text) <= width) return [text];
  const fits = (piece: string): boolean => widthOf(piece.trimEnd()) <= width;
  const pieces = text
    .split(/(?<= )/)
    .flatMap((word) => (fits(word) ? [word] : word.split(/(?<=[,:/@])/)))
    .flatMap((part) => (fits(part) ? [part] : (part.match(LETTER) ?? [])));
  const lines = [''];
  let used = 0;
  for (const piece of pieces) {
    if (used > 0 && used + widthOf(piece.trimEnd()) > width) {
      lines.push('');
      used = 0;
    }
    lines[lines.length - 1] += piece;
    used += widthOf(piece);
  }
  return lines.map((line) => line.trimEnd());
}

/** A spec as it can be pasted into a shell. */
export function forShell(spec: string): string {
  // shell-quote would put a backslash before each ":", "=" and ",", which no shell needs.
  return printable(/^[\w./:=,@+-]+$/.test(spec) ? spec : quote([spec]));
}
