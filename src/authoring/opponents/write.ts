import { resolve } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { checkWritable, writeFiles } from '../../files/output.ts';
import { profileOfGame } from '../../games/index.ts';
import { optionError } from '../../options/errors.ts';
import { poolFrom, type PoolOptions } from '../../options/pool.ts';
import { guardsFrom, type LimitOptions } from '../../options/settings.ts';
import { resolveRoster } from '../../roster/resolve.ts';
import { plays } from '../../sdk/profile.ts';
import { Session, type SessionOptions } from '../../tournament/session.ts';
import { opponentsModule } from './module.ts';
import { opponentsTypes } from './types.ts';

export interface BundleOptions extends PoolOptions, LimitOptions, Pick<SessionOptions, 'db' | 'onNews'> {
  readonly bots: readonly string[];
  readonly out: string;
}

interface WrittenBundle {
  readonly out: string;
  readonly types: string;
  readonly bots: readonly string[];
  readonly bytes: number;
}

/** Writes the bots as one module with no imports, and its types beside it. */
export async function writeOpponents(options: BundleOptions): Promise<WrittenBundle> {
  const { bots: specs, out, db, onNews } = options;
  if (specs.length === 0) throw new InputError('Name the bots to bundle, or a ladder that "arena calibrate" wrote.');
  if (!/\.m?js$/.test(out)) throw optionError('out', `must name a .js or .mjs file, not "${out}".`);
  const types = out.replace(/\.(m?)js$/, '.d.$1ts');
  for (const path of [out, types]) checkWritable(path);
  const pool = poolFrom(options);
  const entrants = await Session.with({ db, onNews, workers: 1 }, guardsFrom(options), (session) =>
    resolveRoster(specs, session.roster(options.game === undefined ? undefined : pool)),
  );
  if (!entrants.some(({ version }) => plays(version.profile, pool.game)))
    throw optionError('game', `is needed, since none of the bots plays ${profileOfGame(pool).title}.`);
  const overwritten = entrants.find(({ version }) => version.origin?.path === resolve(out));
  if (overwritten) throw optionError('out', `names the source of "${overwritten.label}".`);
  const text = await opponentsModule(entrants, pool);
  const bots = entrants.map(({ label }) => label);
  await writeFiles([
    [out, text],
    [types, opponentsTypes(bots)],
  ]);
  return { out, types, bots, bytes: Buffer.byteLength(text) };
}
