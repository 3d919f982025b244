// What two bots cost on the same positions. Two processes with the same code can differ in speed for as long as they
// live, so the unit of measurement is a sitting, in which each bot gets a fresh process.
import { sumOf } from '../../base/numerals.ts';
import type { Entry } from '../../match/batch.ts';
import { playOpening } from '../../match/opening.ts';
import type { Forfeit, ForfeitReason } from '../../match/record.ts';
import { Referee } from '../../match/referee.ts';
import type { Script } from '../../match/script.ts';
import type { StatedSettings } from '../../match/settings.ts';
import type { Book } from '../../options/book.ts';
import type { LocalExecutor } from '../../running/local-executor.ts';
import { usageOf, type Usage } from '../../running/usage.ts';
import { meanRatio } from '../../stats/mean.ts';
import type { UnstoredGame } from '../../tournament/unstored.ts';
import { waitMs } from '../../tournament/waits.ts';
import type { Steps } from '../steps.ts';

/** Fewer give no useful interval. */
export const LEAST_SITTINGS = 4;

/** A stage ends when the bots have thought together for this share of a sitting's time, or have played so many games. */
const WARM_UP = { share: 0.5, games: 100 };
const MEASUREMENT = { share: 1, games: 250 };
const MOST_GAMES_AT_ONCE = 32;
const MOST_FORFEITS = 8;
/** One of these ends a stage, since each takes a wait or a new process. */
const SLOW_FAULTS: readonly ForfeitReason[] = ['timeout', 'crash', 'memory'];

export interface Contest {
  readonly bots: readonly Entry[];
  readonly settings: StatedSettings;
  readonly book?: Book;
}

/** Each list has a figure for each bot. */
export interface Sitting {
  /** Missing if no game was free of forfeits. */
  readonly used?: { readonly ms: number[]; readonly nodes: number[]; readonly mb: number[] };
  readonly forfeits: readonly (Forfeit & { readonly bot: number })[];
}

/** The first bot's figures over the second's. `low` and `high` are those of `time`. */
export interface Cost {
  readonly time: number;
  readonly low: number;
  readonly high: number;
  readonly memory: number;
  readonly memoryLow: number;
  readonly memoryHigh: number;
  /** Null unless both report nodes. */
  readonly nodes: number | null;
}

/** No opening comes twice, so a bot that remembers earlier games gains no more than in real play. */
function* openingsOf({ settings, book }: Contest): Generator<Script, never> {
  const referee = new Referee(settings);
  for (let round = 0; ; round++) {
    const index = round * referee.players;
    playOpening(referee, settings, index, book?.[(settings.seed + round) % book.length]);
    yield { index, moves: referee.view().history, from: referee.ply };
  }
}

async function sit(steps: Steps, contest: Contest, workers: readonly LocalExecutor[]): Promise<Sitting> {
  const openings = openingsOf(contest);
  const forfeits: Sitting['forfeits'][number][] = [];
  const usages = (): Promise<Usage[]> => Promise.all(workers.map(({ pids }) => usageOf(pids)));

  const play = async (bot: number, scripts: readonly Script[]): Promise<UnstoredGame[]> => {
    const games = await steps.follow(contest.settings, contest.bots[bot], scripts, workers[bot]);
    forfeits.push(...games.flatMap(({ forfeit }) => (forfeit ? [{ ...forfeit, bot }] : [])));
    return games;
  };
  /** One bot plays against itself, and the other is asked in the same positions. Returns both bots' side of each game. */
  const lead = async (leader: number, count: number): Promise<UnstoredGame[][]> => {
    const starts = Array.from({ length: count }, () => openings.next().value);
    const led = (await play(leader, starts)).flatMap((game, at) => (game.forfeit ? [] : [{ game, start: starts[at] }]));
    const asked = await play(
      1 - leader,
      led.map(({ game, start }) => ({ ...start, moves: game.answers })),
    );
    return asked.flatMap((game, at) => (game.forfeit ? [] : [[game, game].with(leader, led[at].game)]));
  };
  /** The bots take short turns, so that other load on the machine meets both alike. */
  const stage = async (most: typeof WARM_UP): Promise<UnstoredGame[][]> => {
    const games: UnstoredGame[][] = [];
    const [earlier, mostMs] = [forfeits.length, most.share * waitMs('sitting')];
    for (let count = 1; ; count = Math.min(2 * count, MOST_GAMES_AT_ONCE)) {
      games.push(...(await lead(0, count)), ...(await lead(1, count)));
      const isFailing =
        forfeits.length - earlier >= MOST_FORFEITS || forfeits.some(({ reason }) => SLOW_FAULTS.includes(reason));
      if (isFailing || games.length >= most.games || sumOf(games.flat().map(({ ms }) => ms)) >= mostMs) return games;
    }
  };

  if ((await stage(WARM_UP)).length === 0) return { forfeits };
  const before = await usages();
  const games = await stage(MEASUREMENT);
  const after = await usages();
  const mb = after.map((usage, bot) => Math.max(usage.mb, before[bot].mb));
  const totals = (field: 'ms' | 'nodes'): number[] => [0, 1].map((bot) => sumOf(games.map((game) => game[bot][field])));
  if ([...totals('ms'), ...mb].includes(0)) return { forfeits };
  // A program's moves are timed from outside, with any waiting. After a forfeit its CPU time is another process's.
  const cpuMs = after.map((usage, bot) => (forfeits.length === 0 && usage.cpuMs - before[bot].cpuMs) || Infinity);
  return {
    used: { ms: totals('ms').map((ms, bot) => Math.min(ms, cpuMs[bot])), nodes: totals('nodes'), mb },
    forfeits,
  };
}

/** Sitting `number` of a contest. It is always on this machine, since times from two machines cannot be compared. */
export function sittingOf(steps: Steps, name: string, contest: Contest, number: number): Promise<Sitting> {
  const seed = steps.seedAfter([contest.settings.seed, number]);
  const settings = { ...contest.settings, seed, hasLuckByPly: true, chargesCpu: true };
  return steps.kept(`sitting ${number} of ${name}`, () =>
    steps.session.withFreshWorkers(2, steps.parent.config.guards, (workers) =>
      sit(steps, { ...contest, settings }, workers),
    ),
  );
}

/** With intervals of `z` standard errors. Null if forfeits have left too few sittings. */
export function costOf(sittings: readonly Sitting[], z: number): Cost | null {
  const used = sittings.flatMap((sitting) => sitting.used ?? []);
  if (used.length < LEAST_SITTINGS) return null;
  const [time, memory] = (['ms', 'mb'] as const).map((field) =>
    meanRatio(
      used.map((each) => each[field][0] / each[field][1]),
      z,
    ),
  );
  const [own, other] = [0, 1].map((bot) => sumOf(used.map(({ nodes }) => nodes[bot])));
  return {
    time: time.ratio,
    low: time.low,
    high: time.high,
    memory: memory.ratio,
    memoryLow: memory.low,
    memoryHigh: memory.high,
    nodes: own > 0 && other > 0 ? Number((own / other).toPrecision(3)) : null,
  };
}
