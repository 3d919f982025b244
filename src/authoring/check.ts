import { Interrupted } from '../base/errors.ts';
import { sumOf } from '../base/numerals.ts';
import {
  DEFAULT_GAME,
  describePool,
  GAME_NAMES,
  gameOf,
  resolvePool,
  startOf,
  turnsOf,
  type Pool,
} from '../games/index.ts';
import { describeSilentBots, isTimed, limitsOf } from '../match/limits.ts';
import type { PlayedGames } from '../match/played.ts';
import type { GameSettings } from '../match/settings.ts';
import { gameFromOptions, type PoolOptions } from '../options/pool.ts';
import { defaultOpeningPlies, settingsFrom, type LimitOptions } from '../options/settings.ts';
import { filesOf } from '../roster/programs/files.ts';
import { resolveEach } from '../roster/resolve.ts';
import type { Entrant } from '../roster/types.ts';
import { Session } from '../tournament/session.ts';
import { playTrialGame } from '../tournament/unstored.ts';

export interface CheckOptions extends PoolOptions, LimitOptions {
  readonly seed?: number;
  readonly db?: string;
  readonly signal?: AbortSignal;
  readonly onNews?: (news: string) => void;
}

export interface Finding {
  readonly pool: string;
  readonly check: string;
  readonly status: 'ok' | 'warning' | 'failed';
  readonly detail: string;
}

export function findingsIn(pool: Pool): (check: string, status: Finding['status'], detail: string) => Finding {
  return (check, status, detail) => ({ pool: describePool(pool), check, status, detail });
}

export interface CheckReport {
  readonly bot: string;
  readonly passed: boolean;
  /** An interrupted check has the findings so far, and has not passed. */
  readonly ending?: 'interrupted';
  /** Only for a program: the files that its identity covers, from the folder that it runs in. */
  readonly files?: readonly string[];
  readonly findings: readonly Finding[];
}

/** A pool gets this many games, or as many as fit in the time, but never fewer than the least. */
const GAMES = { most: 40, least: 2, withinMs: 500 };

type Game = Awaited<ReturnType<typeof playTrialGame>>;

function movesOf(pool: Pool, { answers }: Game): string[] {
  const notation = startOf(pool);
  return answers.map((move) => notation.formatMove(move));
}

/** Where the same games first differ when they are played again, in words. */
function describeDifference(pool: Pool, games: readonly Game[], again: readonly Game[]): string | undefined {
  const index = games.findIndex(({ answers }, at) => answers.join() !== again[at].answers.join());
  if (index < 0) return undefined;
  const [first, second] = [games[index], again[index]].map((game) => movesOf(pool, game));
  const ply = [...first, ''].findIndex((move, at) => move !== second[at]);
  return `Game ${index}, ply ${ply}: ${first[ply] ?? 'a forfeit'} once, and ${second[ply] ?? 'a forfeit'} another time.`;
}

function describeTime(pool: Pool, games: readonly Game[]): string {
  const times = games.flatMap((game) => {
    const turns = turnsOf(pool, movesOf(pool, game));
    return game.notes.flatMap(({ ply, ms = 0 }) => (turns[ply] === game.seat ? [ms] : []));
  });
  const slowest = times.reduce((most, ms) => Math.max(most, ms), 0);
  const mean = sumOf(times) / Math.max(1, times.length);
  return `${Number(mean.toPrecision(3))} ms a move on average, ${Number(slowest.toPrecision(3))} ms at most.`;
}

async function checkPool(
  settings: GameSettings,
  bots: readonly Entrant[],
  isExtra: boolean,
  signal?: AbortSignal,
): Promise<Finding[]> {
  const finding = findingsIn(settings);
  const remarks = new Set<string>();
  const onPlayed = ({ advice = [] }: PlayedGames): void => advice.forEach((piece) => remarks.add(piece));
  /** Plays the bot against `random` in a fresh process, while `next` names another game. The result is by index. */
  const play = (next: (played: readonly Game[]) => number | undefined): Promise<Game[]> =>
    Session.with({ workers: 1, signal }, settings.guards, async ({ local: executor }) => {
      const [played, byIndex]: Game[][] = [[], []];
      for (let index = next(played); index !== undefined; index = next(played))
        played.push((byIndex[index] = await playTrialGame({ executor, onPlayed }, settings, bots, index)));
      return byIndex;
    });
  const games = await play((played) => {
    const isLong = played.length >= (isExtra ? 1 : GAMES.least) && sumOf(played.map(({ ms }) => ms)) > GAMES.withinMs;
    return isLong || played.length === GAMES.most || played.at(-1)?.forfeit ? undefined : played.length;
  });
  const last = games[games.length - 1];
  if (last.forfeit) {
    const { reason, detail } = last.forfeit;
    const position = `--moves "${movesOf(settings, last).join(' ')}"`;
    return [finding('legal', isExtra ? 'warning' : 'failed', `Forfeit (${reason}) at ${position}\n${detail}`)];
  }
  const legal = finding('legal', 'ok', `No forfeit in ${games.length === 1 ? 'one game' : `${games.length} games`}.`);
  if (isExtra) return [legal];
  const advice = Array.from(remarks, (piece) => finding('reports', 'warning', piece));
  const limits = limitsOf(bots[0], settings.limits);
  if (limits.nodes !== null && games.every(({ nodes }) => nodes === 0))
    advice.push(finding('reports', 'warning', describeSilentBots([bots[0].label])));

  // If the games repeat in reverse order, the bot is both repeatable and stateless. Only if not is a third pass needed.
  const differenceIn = async (order: readonly number[]): Promise<string | undefined> =>
    describeDifference(settings, games, await play(({ length }) => order[length]));
  const backwards = await differenceIn([...games.keys()].reverse());
  const forwards = backwards && (await differenceIn([...games.keys()]));
  const time = finding('time', 'ok', describeTime(settings, games));
  if (forwards) {
    const status = isTimed(limits) ? 'warning' : 'failed';
    const detail = `${forwards} Use the given rng or seed, and not the clock.`;
    return [legal, ...advice, finding('repeatable', status, detail), time];
  }
  const stateless = backwards
    ? finding('stateless', 'failed', `${backwards} Earlier games change its play: keep state inside create.`)
    : finding('stateless', 'ok', 'The order of the games changes nothing.');
  return [legal, ...advice, finding('repeatable', 'ok', 'The same seed gives the same moves.'), stateless, time];
}

/** Besides its defaults, a game is tried under its unusual rules, where a failure is only a warning. */
function poolsToCheck({ version }: Entrant, given: Pool | undefined, db?: string): { pool: Pool; isExtra: boolean }[] {
  if (given) return [{ pool: given, isExtra: false }];
  const isProgram = version.code.kind === 'program';
  return (version.profile.games ?? (isProgram ? [DEFAULT_GAME] : GAME_NAMES)).flatMap((name) => {
    const game = gameFromOptions({ game: name, db });
    const { unusualRules } = gameOf(game);
    const extra = unusualRules && !isProgram ? [{ pool: resolvePool(game, unusualRules), isExtra: true }] : [];
    return [{ pool: resolvePool(game), isExtra: false }, ...extra];
  });
}

/** Vets a bot in each game that it claims, or under the rules that the options give. Stores nothing. */
export async function checkBot(spec: string, options: CheckOptions): Promise<CheckReport> {
  const settings = settingsFrom({ ...options, seed: options.seed ?? 1, notes: true });
  const isGiven = [options.game, options.players, options.size, options.rule].some((value) => value !== undefined);
  const { db, signal, onNews } = options;
  const bots = await Session.with({ db, workers: 1, signal, onNews }, settings.guards, (session) =>
    resolveEach([spec, 'random'], session.roster(isGiven ? settings : undefined)),
  );
  const { code } = bots[0].version;
  const subject = { bot: bots[0].label, ...(code.kind === 'program' && { files: filesOf(code).toSorted() }) };
  const findings: Finding[] = [];
  for (const { pool, isExtra } of poolsToCheck(bots[0], isGiven ? settings : undefined, options.db)) {
    const ofPool = { ...settings, gameHash: undefined, ...pool, openingPlies: defaultOpeningPlies(pool) };
    try {
      findings.push(...(await checkPool(ofPool, bots, isExtra, options.signal)));
    } catch (error) {
      if (!(error instanceof Interrupted)) throw error;
      return { ...subject, passed: false, ending: 'interrupted', findings };
    }
  }
  return { ...subject, passed: findings.every(({ status }) => status !== 'failed'), findings };
}
