import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { checkWritable, writeFiles } from '../../files/output.ts';
import { packagePath } from '../../files/package.ts';
import { profileOfGame, resolvePool, type GameId, type Pool } from '../../games/index.ts';
import { settingFor } from '../../match/level-settings.ts';
import { optionError } from '../../options/errors.ts';
import { gameFromOptions, poolFrom, type PoolOptions } from '../../options/pool.ts';
import { guardsFrom, type LimitOptions } from '../../options/settings.ts';
import { poolsOfLadders, type PoolOfLadder } from '../../roster/ladder.ts';
import { resolveRoster } from '../../roster/resolve.ts';
import { plays } from '../../sdk/profile.ts';
import { Session, type SessionOptions } from '../../tournament/session.ts';
import { opponentsModule } from './module.ts';

export interface BundleOptions extends PoolOptions, LimitOptions, Pick<SessionOptions, 'db' | 'onNews'> {
  readonly bots: readonly string[];
  readonly out: string;
  readonly nearest?: boolean;
}

interface WrittenBundle {
  readonly out: string;
  readonly types: string;
  readonly bots: readonly string[];
  /** The rules that a ladder's levels play. */
  readonly calibrated: readonly Pool[];
  readonly bytes: number;
}

/** The declarations of every bundle, narrowed to these labels. An only bot need not be named. */
function typesFor(labels: readonly string[]): string {
  const general = readFileSync(packagePath('src/embed/bundle.d.ts'), 'utf8');
  const types = general.replace('bots: readonly string[]', () => `bots: readonly ${JSON.stringify(labels)}`);
  return labels.length > 1
    ? types
    : types.replace('bot: BotLabel', 'bot?: BotLabel').replace('(options:', '(options?:');
}

/** Those that the ladders among the bots were calibrated for. A game that the options give keeps that version. */
function calibratedPools({ bots, db, watchdog, onNews }: BundleOptions, given: Pool): Pool[] {
  const pools = bots.flatMap((spec) => poolsOfLadders([spec]));
  const gameOf = ({ game, given: file }: PoolOfLadder): GameId =>
    game === given.game ? given : gameFromOptions({ game: file, db, watchdog });
  const today = pools.map((pool) => resolvePool(gameOf(pool), pool.rules));
  const edited = pools.find(({ gameHash }, at) => gameHash !== undefined && gameHash !== today[at].gameHash);
  if (edited)
    onNews?.(
      `Warning: the game "${edited.game}" has changed since its levels were calibrated. Check them with "arena calibrate --check".`,
    );
  return today;
}

/** Writes the bots as one module with no imports, and its types beside it. */
export async function writeOpponents(options: BundleOptions): Promise<WrittenBundle> {
  const { bots: specs, out, db, onNews } = options;
  if (specs.length === 0) throw new InputError('Name the bots to bundle, or a ladder that "arena calibrate" wrote.');
  if (!/\.m?js$/.test(out)) throw optionError('out', `must name a .js or .mjs file, not "${out}".`);
  const types = out.replace(/\.(m?)js$/, '.d.$1ts');
  for (const path of [out, types]) checkWritable(path);
  const pool = poolFrom(options);
  // Without the rules, a ladder gives its settings for all.
  const game = options.game === undefined ? undefined : { game: pool.game, gameHash: pool.gameHash };
  const entrants = await Session.with({ db, onNews, workers: 1 }, guardsFrom(options), (session) =>
    resolveRoster(specs, { ...session.roster(game), takesNearest: options.nearest }),
  );
  if (!entrants.some(({ version }) => plays(version.profile, pool.game)))
    throw optionError('game', `is needed, since none of the bots plays ${profileOfGame(pool).title}.`);
  const isChosen = [options.game, options.players, options.size, options.rule].some((value) => value !== undefined);
  for (const { byRules } of isChosen ? entrants : [])
    if (byRules) settingFor(byRules, pool, { request: 'add --nearest' });
  const overwritten = entrants.find(({ version }) => version.origin?.path === resolve(out));
  if (overwritten) throw optionError('out', `names the source of "${overwritten.label}".`);
  const calibrated = calibratedPools(options, pool);
  const text = await opponentsModule(entrants, [pool, ...calibrated]);
  const bots = entrants.map(({ label }) => label);
  await writeFiles([
    [out, text],
    [types, typesFor(bots)],
  ]);
  return { out, types, bots, calibrated, bytes: Buffer.byteLength(text) };
}
