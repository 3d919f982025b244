import { Interrupted } from '../base/errors.ts';
import { stateAfter } from '../games/index.ts';
import { forfeited, ForfeitTally, type Forfeited } from '../match/forfeit-tally.ts';
import { lineKeysOf, type LineKeys } from '../match/lines.ts';
import type { GameRecord } from '../match/record.ts';
import { sha256 } from '../roster/hash.ts';
import { playerKey, toldApart, type LimitedEntry } from '../roster/players.ts';
import { Repetition } from '../stats/repetition.ts';
import { RoundLog } from '../stats/round-log.ts';
import { Z95 } from '../stats/scale.ts';
import { correctedScatter, sumsOf } from '../stats/score.ts';
import { provedMoves, type ProvedMove } from './analyze.ts';
import type { Threads } from './threads.ts';

/** How one bot played the endgames, against perfect play. Positions with one legal band do not count. */
interface EndgameAccuracy {
  readonly bot: string;
  readonly moves: number;
  /** The moves that lost points. */
  readonly mistakes: number;
  readonly lossPerMove: number;
  /** A 95% interval with the round as the unit; null with fewer than two different rounds. */
  readonly low: number | null;
  readonly high: number | null;
  /** The move that lost most, by game id. */
  readonly worst: { readonly id: number; readonly ply: number; readonly loss: number } | null;
}

type GameKeys = Pick<LineKeys, 'opening' | 'line'>;

class Tally {
  #mistakes = 0;
  #worst: EndgameAccuracy['worst'] = null;
  readonly #log = new RoundLog();
  /** By round: the points lost, and the moves that they were lost in. */
  readonly #rounds = { points: [] as number[], comparisons: [] as number[] };
  #round = '';
  #game = -1;

  add({ id, run, round }: GameRecord, keys: GameKeys, ply: number, loss: number): void {
    const { points, comparisons } = this.#rounds;
    if (this.#round !== `${run}:${round}`) {
      if (points.length > 0) this.#log.endRound();
      this.#round = `${run}:${round}`;
      points.push(0);
      comparisons.push(0);
    }
    if (this.#game !== id) this.#log.addGame(keys.opening, keys.line);
    this.#game = id;
    points[points.length - 1] += loss;
    comparisons[points.length - 1]++;
    if (loss > 0) this.#mistakes++;
    if (loss > (this.#worst?.loss ?? 0)) this.#worst = { id, ply, loss };
  }

  result(bot: string): EndgameAccuracy {
    this.#log.endRound();
    const repetition = new Repetition(this.#log);
    const { points: loss, comparisons: moves } = sumsOf(this.#rounds);
    const mean = loss / moves;
    // A round and its repeats count as one round.
    const rounds = repetition.weights.reduce((sum, weight) => sum + 1 / weight, 0);
    const half =
      (Z95 * Math.sqrt((correctedScatter(this.#rounds, repetition, mean).scatter * rounds) / (rounds - 1))) / moves;
    // With no mistake seen, up to three rounds in as many could still hold one of two points.
    const high = loss === 0 ? (3 * 2 * repetition.meanWeights[0]) / moves : mean + half;
    const interval = Math.round(rounds) < 2 ? { low: null, high: null } : { low: Math.max(0, mean - half), high };
    return { bot, moves, mistakes: this.#mistakes, lossPerMove: mean, ...interval, worst: this.#worst };
  }
}

/** The keys by which `RoundLog` finds repeats. The same moves by other bots are another line. */
function keysOf(record: GameRecord): GameKeys {
  const { opening, line } = lineKeysOf(record).read(stateAfter(record, record.moves).history, record.openingPlies);
  const bots = Number.parseInt(sha256(JSON.stringify(record.bots)).slice(0, 13), 16);
  return { opening, line: (line % 2 ** 52) + bots };
}

export interface EndgameAnalysis extends Forfeited {
  readonly games: number;
  /** The most accurate comes first. */
  readonly bots: readonly EndgameAccuracy[];
}

function* withKnownMoves(records: Iterable<GameRecord>): Generator<GameRecord> {
  for (const record of records) if (!record.unchecked) yield record;
}

/** Takes records of two-player Triangle Duel, the games of a round together. If it is interrupted, it returns what it has. */
export async function analyzeEndgames(
  threads: Threads,
  records: Iterable<GameRecord>,
  exact: number,
  onProgress: (games: number) => void,
): Promise<EndgameAnalysis> {
  const players = new Map<string, LimitedEntry & { readonly tally: Tally }>();
  const forfeits = new ForfeitTally();
  let games = 0;
  function count(record: GameRecord, proved: readonly ProvedMove[]): void {
    onProgress(games);
    games++;
    forfeits.addRecord(record);
    const keys = keysOf(record);
    for (const { judgement, choices } of proved) {
      if (choices === 1) continue;
      const { ply, seat, loss } = judgement;
      const [label, identity] = [record.seats[seat], record.bots[seat]];
      const key = label + playerKey(identity, record.limits);
      const player = players.get(key) ?? { ...identity, label, runLimits: record.limits, tally: new Tally() };
      players.set(key, player);
      player.tally.add(record, keys, ply, loss);
    }
  }
  const solved = threads.map(withKnownMoves(records), async (record) => ({
    record,
    proved: await provedMoves(threads, record, exact),
  }));
  try {
    for await (const { record, proved } of solved) count(record, proved);
  } catch (error) {
    if (!(error instanceof Interrupted)) throw error;
  }
  const bots = toldApart([...players.values()]).map(({ label, tally }) => tally.result(label));
  return { games, bots: bots.sort((one, other) => one.lossPerMove - other.lossPerMove), ...forfeited(forfeits.bots) };
}
