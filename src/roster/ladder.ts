// The file that `arena calibrate` writes. Wherever bots are named, it stands for its levels.
import { dirname } from 'node:path';
import { InputError, messageOf } from '../base/errors.ts';
import { isFile, pathFrom, readText } from '../files/files.ts';
import { describeGame } from '../games/index.ts';
import { parseSpec, type BotSpec } from './spec.ts';

const MAX_MB = 1;

/** The unchecked content of the file that a spec names, if that is a ladder and no manifest. */
export function ladderDataOf({ kind, source }: BotSpec, folder = '.'): Record<string, unknown> | undefined {
  if (kind !== 'manifest') return undefined;
  const path = pathFrom(folder, source);
  const text = isFile(path) ? readText(path, 'file', MAX_MB) : '';
  if (!/^\s*\{[^]*"(levels|setting)"\s*:/.test(text) || /"command"\s*:/.test(text)) return undefined;
  try {
    return JSON.parse(text) as Record<string, unknown>;
  } catch (error) {
    throw new InputError(`The ladder "${path}" is no valid JSON: ${messageOf(error)}`);
  }
}

export interface PoolOfLadder {
  readonly game: string;
  readonly gameHash: unknown;
  /** For `--game`: a module's file where the ladder has it, and otherwise its stored version. */
  readonly given: string;
  readonly rules: Readonly<Record<string, number>>;
}

/** Those of the first ladder among the specs. What is malformed is left for `checkLadderData` to report. */
export function poolsOfLadders(specs: readonly string[], folder = '.'): PoolOfLadder[] {
  for (const spec of specs.filter((text) => /^(?!exec:)[^=]*\.json\s*(:.*)?$/i.test(text)).map(parseSpec)) {
    const data = ladderDataOf(spec, folder);
    const pools = (Array.isArray(data?.pools) ? data.pools : [data]).flatMap((pool?: Record<string, unknown>) => {
      const { game, gameHash, gameFile, rules } = pool ?? {};
      if (typeof game !== 'string') return [];
      const stored = describeGame({ game, gameHash: typeof gameHash === 'string' ? gameHash : undefined });
      const given = typeof gameFile === 'string' ? pathFrom(dirname(pathFrom(folder, spec.source)), gameFile) : stored;
      return [{ game, gameHash, given, rules: { ...(rules as Record<string, number>) } }];
    });
    if (pools.length > 0) return pools;
  }
  return [];
}
