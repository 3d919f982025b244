// Flags may come before the command, as in "arena --db x.db runs", and a flag's value may be a command's name.
import type { Option } from 'commander';

/**
 * Where the command stands among the words, or -1. It is the first word that is neither a flag nor a flag's value.
 * `flagsOf` gives the flags of the command with that name, if there is one.
 */
export async function placeOfCommand(
  words: readonly string[],
  flagsOf: (name: string) => Promise<readonly Option[] | undefined>,
): Promise<number> {
  let afterUnknownFlag = -1;
  for (const [place, word] of words.entries()) {
    if (word.startsWith('-')) continue;
    const before = words[place - 1] ?? '';
    const flags = await flagsOf(word);
    if (!/^--[^=]+$/.test(before)) return flags || afterUnknownFlag < 0 ? place : afterUnknownFlag;
    const flag = flags?.find(({ long }) => long === before);
    if (flag && !flag.required) return place;
    // Unless a command follows, this one is meant, and it will refuse the flag.
    if (flags && !flag && afterUnknownFlag < 0) afterUnknownFlag = place;
  }
  return afterUnknownFlag;
}
