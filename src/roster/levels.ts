// The levels of a ladder file, as bots. A level is its spec, with the code that the spec names today.
import { dirname } from 'node:path';
import { z } from 'zod';
import { at, InputError, unknownName } from '../base/errors.ts';
import { pathFrom } from '../files/files.ts';
import type { OwnLimits } from '../match/limits.ts';
import { firstHashOf } from './released.ts';
import { parseSpec, type BotSpec } from './spec.ts';
import type { BotCode, Entrant } from './types.ts';

const limit = z.number().min(0).nullish();
const level = z.object({
  name: z.string().optional(),
  spec: z.string(),
  hash: z.string().optional(),
  step: z.object({ elo: z.number(), low: z.number(), high: z.number(), games: z.int().min(1) }).nullish(),
});
const schema = z.object({
  limits: z.object({ timeMs: limit, clockMs: limit, incrementMs: limit, nodes: limit }).optional(),
  /** From the file's own folder to where the paths in its specs start. The first release has none. */
  folder: z.string().optional(),
  verdict: z.string().optional(),
  levels: z.array(level).min(1).optional(),
  setting: level.optional(),
});

export type StoredLevel = z.infer<typeof level>;

export interface Ladder {
  /** Their paths start where the ladder's own does. */
  readonly levels: readonly StoredLevel[];
  /** Those that it was calibrated under, which are part of what each level is. */
  readonly limits: OwnLimits;
  readonly verdict?: string;
}

function startingAt(folder: string, spec: string): string {
  const { kind, source } = parseSpec(spec);
  const isPath = kind === 'module' || kind === 'manifest';
  return isPath && folder !== '.' ? pathFrom(folder, source) + spec.trim().slice(source.length) : spec;
}

export function checkLadderData(given: unknown, path: string): Ladder {
  const { data, error } = schema.safeParse(given);
  if (error) throw new InputError(`The ladder's ${error.issues[0].path.join('.')}: ${error.issues[0].message}.`);
  const folder = data.folder === undefined ? '.' : pathFrom(dirname(path), data.folder);
  const levels = data.levels ?? [data.setting as StoredLevel];
  return {
    levels: levels.map((each) => ({ ...each, spec: startingAt(folder, each.spec) })),
    limits: Object.fromEntries(Object.entries(data.limits ?? {}).filter(([, value]) => typeof value === 'number')),
    verdict: data.verdict,
  };
}

/** `level=` has names or numbers, apart by "/". Without it, all. */
function chosenLevels(
  { levels }: Ladder,
  { params: { level: wanted, ...others }, version }: BotSpec,
): readonly StoredLevel[] {
  if (version !== undefined || Object.keys(others).length > 0)
    throw new InputError('A ladder takes no revision, and no parameter but "level", as in ladder.json:level=2.');
  const names = levels.map(({ name }, at) => name ?? `${at + 1}`);
  const levelOf = (word: string): StoredLevel => {
    const at = names.findIndex((name) => name.toLowerCase() === word.toLowerCase());
    const found = levels[at < 0 ? Number(word) - 1 : at] as StoredLevel | undefined;
    if (!found) throw unknownName('level', word, names);
    return found;
  };
  return (wanted as string | undefined)?.split('/').map((word) => levelOf(word.trim())) ?? levels;
}

export function asLevel(entrant: Entrant, { name }: StoredLevel, ladder: Ladder): Entrant {
  const limits = { ...ladder.limits, ...entrant.limits };
  return {
    ...entrant,
    label: name ?? entrant.label,
    levelName: name,
    ...(Object.keys(limits).length > 0 && { limits }),
  };
}

function hasHash(code: BotCode, hash: string): boolean {
  return hash === code.hash || hash === firstHashOf(code);
}

export async function levelsOf(
  spec: BotSpec,
  data: unknown,
  resolve: (spec: string) => Promise<Entrant[]>,
  tell?: (news: string) => void,
): Promise<Entrant[]> {
  const ladder = checkLadderData(data, spec.source);
  const levels = chosenLevels(ladder, spec);
  const found = await Promise.all(levels.map((each) => at(`Level "${each.spec}"`, () => resolve(each.spec))));
  const again = 'Check it again with "arena calibrate --check".';
  if (levels.some(({ hash }, at) => hash !== undefined && !hasHash(found[at][0].version.code, hash))) {
    tell?.(`Warning: the bots of ${spec.source} have changed since it was calibrated. ${again}`);
  } else if ((ladder.verdict ?? 'pass') !== 'pass') {
    tell?.(`Warning: the calibration of ${spec.source} did not pass. ${again}`);
  }
  const entrants = levels.map((each, at) => asLevel(found[at][0], each, ladder));
  return entrants.map((entrant) => ({ ...entrant, label: spec.label ?? entrant.label }));
}
