// The file that `arena calibrate` writes. Wherever bots are named, it stands for its levels.
import { pathFrom, readText } from '../files/files.ts';
import { parseSpec, type BotSpec } from './spec.ts';

const MAX_MB = 1;

/** The unchecked content of the file that a spec names, if that is a ladder and no manifest. */
export function ladderDataOf({ kind, source }: BotSpec, folder = '.'): Record<string, unknown> | undefined {
  if (kind !== 'manifest') return undefined;
  try {
    const data = JSON.parse(readText(pathFrom(folder, source), 'ladder', MAX_MB)) as Record<string, unknown>;
    return 'levels' in data || 'setting' in data ? data : undefined;
  } catch {
    // The reader of manifests names the place of the fault.
    return undefined;
  }
}

/** The game and the rules of the first ladder among the specs. */
export function poolOfLadders(
  specs: readonly string[],
  folder?: string,
): { game: string; gameHash?: string; rules: Record<string, number> } | undefined {
  const ladders = specs.filter((spec) => /^[^=]*\.json\s*(:level=.*)?$/i.test(spec));
  const data = ladders.map((spec) => ladderDataOf(parseSpec(spec), folder)).find(Boolean);
  if (typeof data?.game !== 'string') return undefined;
  const gameHash = typeof data.gameHash === 'string' ? data.gameHash : undefined;
  return { game: data.game, gameHash, rules: { ...(data.rules as Record<string, number>) } };
}
