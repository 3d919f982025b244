// Reads the file that `arena calibrate` writes. A ladder for one set of rules has its pool's fields at the top, as
// all ladders of earlier releases do, and one for several has `pools`.
import { dirname } from 'node:path';
import { z } from 'zod';
import { InputError } from '../base/errors.ts';
import { pathFrom, requireFile } from '../files/files.ts';
import type { OwnLimits } from '../match/limits.ts';
import { ladderDataOf } from './ladder.ts';
import { parseSpec } from './spec.ts';

const limit = z.number().min(0).nullish();
const limits = z
  .object({ timeMs: limit, clockMs: limit, incrementMs: limit, nodes: limit })
  .transform((given): OwnLimits => Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null)));
const estimate = z.object({ elo: z.number(), low: z.number(), high: z.number() });
const level = z.object({
  name: z.string().optional(),
  spec: z.string(),
  hash: z.string().optional(),
  params: z.record(z.string(), z.union([z.number(), z.boolean(), z.string()])).optional(),
  limits: limits.optional(),
  value: z.number().optional(),
  /** Measured from level 1. */
  ...estimate.partial().shape,
  step: estimate.extend({ games: z.int().min(1) }).nullish(),
});
const pool = z.object({
  game: z.string().optional(),
  gameHash: z.string().optional(),
  rules: z.record(z.string(), z.int()).optional(),
  verdict: z.string().optional(),
  levels: z.array(level).min(1).optional(),
  setting: level.optional(),
});
const schema = pool.extend({
  limits: limits.optional(),
  param: z.string().nullish(),
  /** From the file's own folder to where the paths in its specs start. The first release has none. */
  folder: z.string().optional(),
  yardstick: z.object({ file: z.string(), sha256: z.string() }).nullish(),
  pools: z.array(pool).min(1).optional(),
});

export type StoredLevel = z.infer<typeof level>;

/** The levels for one game and one set of rules. */
export interface LadderPool extends Omit<z.infer<typeof pool>, 'levels' | 'setting'> {
  /** From the weakest up. Their paths start where the ladder's own does. */
  readonly levels: readonly StoredLevel[];
}

export interface Ladder extends Pick<z.infer<typeof schema>, 'param' | 'yardstick'> {
  /** As it was given. */
  readonly path: string;
  /** Those that it was calibrated under, which are part of what each level is. */
  readonly limits: OwnLimits;
  /** `calibratedFor` chooses among them. A level has one name and one bot in all of them. */
  readonly pools: readonly LadderPool[];
}

function startingAt(folder: string, spec: string): string {
  const { kind, source } = parseSpec(spec);
  const isPath = kind === 'module' || kind === 'manifest';
  return isPath && folder !== '.' ? pathFrom(folder, source) + spec.trim().slice(source.length) : spec;
}

/** The pool that has every level, since the search may have found fewer under some rules. */
export function fullestPool({ pools }: Pick<Ladder, 'pools'>): LadderPool {
  return pools.reduce((one, other) => (other.levels.length > one.levels.length ? other : one));
}

function checkSameBots(pools: readonly LadderPool[]): void {
  const botOf = ({ name, spec }: StoredLevel): string => `${name} (${parseSpec(spec).source})`;
  const bots = fullestPool({ pools }).levels.map(botOf);
  for (const [index, { levels }] of pools.entries()) {
    const at = levels.findIndex((each, place) => botOf(each) !== bots[place]);
    if (at < 0) continue;
    throw new InputError(
      `The ladder's pools.${index}.levels.${at} is ${botOf(levels[at])}, but under other rules it is ${bots[at]}.`,
    );
  }
}

/** `given` is the content of the file at `path`. */
export function checkLadderData(given: unknown, path: string): Ladder {
  const { data, error } = schema.safeParse(given);
  if (error) throw new InputError(`The ladder's ${error.issues[0].path.join('.')}: ${error.issues[0].message}.`);
  const folder = data.folder === undefined ? '.' : pathFrom(dirname(path), data.folder);
  const stated = data.pools ?? [data];
  const pools = stated.map(({ game, gameHash, rules, verdict, setting, levels = setting && [setting] }, index) => {
    if (!levels) throw new InputError(`The ladder${data.pools ? `'s pools.${index}` : ''} has no "levels".`);
    // A label that told a level's setting would change with the rules.
    const named = levels.map(({ name, ...rest }, at) => ({
      ...rest,
      name: name ?? (stated.length > 1 ? `level-${at + 1}` : undefined),
      spec: startingAt(folder, rest.spec),
    }));
    return { game, gameHash, rules, verdict, levels: named };
  });
  checkSameBots(pools);
  return { path, limits: data.limits ?? {}, param: data.param, yardstick: data.yardstick, pools };
}

/** `path` starts at `folder`, and so do the specs of the levels. */
export function readLadder(path: string, folder = '.'): Ladder {
  requireFile(pathFrom(folder, path), 'ladder');
  const data = ladderDataOf({ kind: 'manifest', source: path, params: {} }, folder);
  if (!data) throw new InputError(`"${path}" is no ladder, as "arena calibrate" writes it.`);
  return checkLadderData(data, path);
}
