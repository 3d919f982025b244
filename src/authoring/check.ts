import { Interrupted } from '../base/errors.ts';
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
import { entryOf, partOf, type Batch } from '../match/batch.ts';
import { describeSilentBots, isTimed, limitsOf } from '../match/limits.ts';
import { EFFORT } from '../match/match.ts';
import { bytesPerMove, decodeMoves, outcomesOf, type PlayedGames } from '../match/played.ts';
import type { GameSettings } from '../match/settings.ts';
import { gameFromOptions, type PoolOptions } from '../options/pool.ts';
import { defaultOpeningPlies, settingsFrom, type LimitOptions } from '../options/settings.ts';
import { filesOf } from '../roster/programs/files.ts';
import { resolveEach } from '../roster/resolve.ts';
import type { BotCode, Entrant } from '../roster/types.ts';
import { Session } from '../tournament/session.ts';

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

/** Plays the bot against `random`. Each game is a batch of its own, so that the games can be played in any order. */
class Trial {
  readonly #settings: GameSettings;
  readonly #bots: readonly Entrant[];
  readonly #signal: AbortSignal | undefined;

  constructor(settings: GameSettings, bots: readonly Entrant[], signal?: AbortSignal) {
    this.#signal = signal;
    this.#settings = settings;
    this.#bots = bots;
  }

  /** Plays in a fresh process while `next` names another game. The result is by index. */
  play(next: (played: readonly PlayedGames[]) => number | undefined): Promise<PlayedGames[]> {
    const { rules, guards } = this.#settings;
    const batch: Batch = {
      settings: this.#settings,
      firstIndex: 0,
      games: GAMES.most,
      firstRound: 0,
      tables: Int32Array.from({ length: GAMES.most + rules.players }, (_, cell) => Math.min(1, cell % rules.players)),
      bookLines: null,
      entries: this.#bots.map(entryOf),
    };
    const codeOf = (hash: string): BotCode => this.#bots.find((bot) => bot.hash === hash)!.version.code;
    return Session.with({ workers: 1, signal: this.#signal }, guards, async ({ local }) => {
      const played: PlayedGames[] = [];
      for (let index = next(played); index !== undefined; index = next(played)) {
        played.push(...(await local.play(partOf(batch, index, 1), codeOf)));
      }
      return played.toSorted((one, other) => one.firstIndex - other.firstIndex);
    });
  }

  /** Stops at the first forfeit. */
  playFirst(least: number): Promise<PlayedGames[]> {
    return this.play((played) => {
      const ms = played.reduce((sum, game) => sum + game.ms, 0);
      const isEnough = played.length === GAMES.most || (played.length >= least && ms > GAMES.withinMs);
      return isEnough || played.at(-1)?.forfeits[0] ? undefined : played.length;
    });
  }

  /** Where the same games first differ when played again in this order, in words. */
  async difference(games: readonly PlayedGames[], order: readonly number[]): Promise<string | undefined> {
    const again = await this.play(({ length }) => order[length]);
    const index = games.findIndex(
      (game, at) => outcomesOf(game).fingerprints[0] !== outcomesOf(again[at]).fingerprints[0],
    );
    if (index < 0) return undefined;
    const [first, second] = [games[index], again[index]].map((game) => this.movesOf(game));
    const ply = [...first, ''].findIndex((move, at) => move !== second[at]);
    return `Game ${index}, ply ${ply}: ${first[ply] ?? 'a forfeit'} once, and ${second[ply] ?? 'a forfeit'} another time.`;
  }

  turnsOf(game: PlayedGames): number[] {
    return turnsOf(this.#settings, this.movesOf(game));
  }

  movesOf({ moves }: PlayedGames): string[] {
    const notation = startOf(this.#settings);
    return decodeMoves(moves, bytesPerMove(this.#settings)).map((move) => notation.formatMove(move));
  }
}

const seatOf = (game: PlayedGames): number => outcomesOf(game).entries.indexOf(0);

function totalEffort(games: readonly PlayedGames[], field: number): number {
  return games.reduce((sum, game) => sum + game.effort[seatOf(game) * EFFORT.fields + field], 0);
}

function describeTime(trial: Trial, games: readonly PlayedGames[]): string {
  const notes = games.flatMap((game) => {
    const turns = trial.turnsOf(game);
    return (game.notes[0] ?? []).filter(({ ply }) => turns[ply] === seatOf(game));
  });
  const slowest = notes.reduce((most, { ms = 0 }) => Math.max(most, ms), 0);
  const mean = totalEffort(games, EFFORT.ms) / Math.max(1, totalEffort(games, EFFORT.timedMoves));
  return `${Number(mean.toPrecision(3))} ms a move on average, ${Number(slowest.toPrecision(3))} ms at most.`;
}

async function checkPool(
  settings: GameSettings,
  bots: readonly Entrant[],
  isExtra: boolean,
  signal?: AbortSignal,
): Promise<Finding[]> {
  const finding = (check: Finding['check'], status: Finding['status'], detail: string): Finding => {
    return { pool: describePool(settings), check, status, detail };
  };
  const trial = new Trial(settings, bots, signal);
  const games = await trial.playFirst(isExtra ? 1 : GAMES.least);
  const last = games[games.length - 1];
  if (last.forfeits[0]) {
    const [{ reason, ply, detail }] = last.forfeits[0];
    const position = `--moves "${trial.movesOf(last).slice(0, ply).join(' ')}"`;
    return [finding('legal', isExtra ? 'warning' : 'failed', `Forfeit (${reason}) at ${position}\n${detail}`)];
  }
  const legal = finding('legal', 'ok', `No forfeit in ${games.length === 1 ? 'one game' : `${games.length} games`}.`);
  if (isExtra) return [legal];
  const advice = games.flatMap((game) => game.advice ?? []).map((piece) => finding('reports', 'warning', piece));
  const limits = limitsOf(bots[0], settings.limits);
  if (limits.nodes !== null && totalEffort(games, EFFORT.nodes) === 0)
    advice.push(finding('reports', 'warning', describeSilentBots([bots[0].label])));

  // If the games repeat in reverse order, the bot is both repeatable and stateless. Only if not is a third pass needed.
  const order = [...games.keys()];
  const backwards = await trial.difference(games, order.toReversed());
  const forwards = backwards && (await trial.difference(games, order));
  const time = finding('time', 'ok', describeTime(trial, games));
  if (forwards) {
    const status = isTimed(limits) ? 'warning' : 'failed';
    return [
      legal,
      ...advice,
      finding('repeatable', status, `${forwards} Use the given rng or seed, and not the clock.`),
      time,
    ];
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
