import { Interrupted } from '../base/errors.ts';
import { cached } from '../base/maps.ts';
import { stateAfter, type Pool } from '../games/index.ts';
import { forfeited, ForfeitTally, type Forfeited } from '../match/forfeit-tally.ts';
import { grainOf } from '../match/judge.ts';
import type { MoveJudgement } from '../match/judgement.ts';
import { lineKeysOf, type LineKeys } from '../match/lines.ts';
import type { GameRecord } from '../match/record.ts';
import { sha256 } from '../roster/hash.ts';
import { playerKey, toldApart, type LimitedEntry } from '../roster/players.ts';
import { Repetition } from '../stats/repetition.ts';
import { RoundLog } from '../stats/round-log.ts';
import { Z95 } from '../stats/scale.ts';
import { correctedScatter, sumsOf } from '../stats/score.ts';
import { decisionsOf } from './decisions.ts';
import { estimatedMoves, isSwept, provedMoves, sweptMoves, type Judging } from './judging.ts';
import type { Threads } from './threads.ts';

/** What a bot lost in some of its moves. Forced moves do not count. */
export interface Accuracy {
  readonly moves: number;
  /** The moves that lost points. */
  readonly mistakes: number;
  /** Null without a move. */
  readonly lossPerMove: number | null;
  /** A 95% interval with the round as the unit; null with fewer than two different rounds. */
  readonly low: number | null;
  readonly high: number | null;
  /** The move that lost most, by game id. */
  readonly worst: { readonly id: number; readonly ply: number; readonly loss: number } | null;
}

type GameKeys = Pick<LineKeys, 'opening' | 'line'>;

class Tally {
  #mistakes = 0;
  #worst: Accuracy['worst'] = null;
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

  /** `usualLoss` is the size of the mistakes that it may have been lucky to avoid. */
  result(usualLoss: number): Accuracy {
    if (this.#game < 0) return { moves: 0, mistakes: 0, lossPerMove: null, low: null, high: null, worst: null };
    this.#log.endRound();
    const repetition = new Repetition(this.#log);
    const { points: loss, comparisons: moves } = sumsOf(this.#rounds);
    const mean = loss / moves;
    // A round and its repeats count as one round.
    const rounds = repetition.weights.reduce((sum, weight) => sum + 1 / weight, 0);
    const half =
      (Z95 * Math.sqrt((correctedScatter(this.#rounds, repetition, mean).scatter * rounds) / (rounds - 1))) / moves;
    // With no mistake seen, up to three rounds in as many could still hold one.
    const high = loss === 0 ? (3 * usualLoss * repetition.meanWeights[0]) / moves : mean + half;
    const interval = Math.round(rounds) < 2 ? { low: null, high: null } : { low: Math.max(0, mean - half), high };
    return { moves, mistakes: this.#mistakes, lossPerMove: mean, ...interval, worst: this.#worst };
  }
}

/** The keys by which `RoundLog` finds repeats. The same moves by other bots are another line. */
function keysOf(record: GameRecord): GameKeys {
  const { opening, line } = lineKeysOf(record).read(stateAfter(record, record.moves).history, record.openingPlies);
  const bots = Number.parseInt(sha256(JSON.stringify(record.bots)).slice(0, 13), 16);
  return { opening, line: (line % 2 ** 52) + bots };
}

export interface RunAnalysis extends Pool, Forfeited {
  readonly games: number;
  /** The most accurate comes first. Its own figures are those of the proved endings. */
  readonly bots: readonly (Accuracy & { readonly bot: string; readonly estimated: Accuracy })[];
}

function* withKnownMoves(records: Iterable<GameRecord>): Generator<GameRecord> {
  for (const record of records) if (!record.unchecked) yield record;
}

/** Proofs alone measure two-player Triangle Duel well, and a hundred times sooner. So it gets estimates only on request. */
async function judgeGame(threads: Threads, record: GameRecord, judging: Judging): Promise<MoveJudgement[][]> {
  const decisions = decisionsOf(record).filter(({ choices }) => choices > 1);
  if (isSwept(record) && judging.effort.nodes === undefined)
    return [await sweptMoves(threads, record, decisions, judging.exact), []];
  const proved = await provedMoves(threads, record, decisions, judging);
  return [proved, await estimatedMoves(threads, record, decisions.slice(proved.length), judging.effort)];
}

/** Takes records of one pool, the games of a round together. If it is interrupted, it returns what it has. */
export async function analyzeRun(
  threads: Threads,
  pool: Pool,
  records: Iterable<GameRecord>,
  judging: Judging,
  onProgress: (games: number) => void,
): Promise<RunAnalysis> {
  /** The tallies are of proved and of estimated moves. */
  const players = new Map<string, LimitedEntry & { readonly tallies: readonly Tally[] }>();
  const forfeits = new ForfeitTally();
  const mistakes = { count: 0, points: 0 };
  let games = 0;
  function count(record: GameRecord, judged: readonly (readonly MoveJudgement[])[]): void {
    onProgress(games);
    games++;
    forfeits.addRecord(record);
    const keys = keysOf(record);
    for (const [basis, moves] of judged.entries()) {
      for (const { ply, seat, loss } of moves) {
        const [label, identity] = [record.seats[seat], record.bots[seat]];
        const { tallies } = cached(players, label + playerKey(identity, record.limits), () => ({
          ...identity,
          label,
          runLimits: record.limits,
          tallies: [new Tally(), new Tally()],
        }));
        tallies[basis].add(record, keys, ply, loss);
        mistakes.count += Math.sign(loss);
        mistakes.points += loss;
      }
    }
  }
  const all = threads.map(withKnownMoves(records), async (record) => ({
    record,
    judged: await judgeGame(threads, record, judging),
  }));
  try {
    for await (const { record, judged } of all) count(record, judged);
  } catch (error) {
    if (!(error instanceof Interrupted)) throw error;
  }
  // In Triangle Duel most mistakes are of the least size. Elsewhere the run shows how large they are.
  const usualLoss = isSwept(pool) || mistakes.count === 0 ? grainOf(pool) : mistakes.points / mistakes.count;
  const bots = toldApart([...players.values()])
    .map(({ label, tallies: [proved, estimated] }) => ({
      bot: label,
      ...proved.result(usualLoss),
      estimated: estimated.result(usualLoss),
    }))
    .sort((one, other) => meanLossOf([one, one.estimated]) - meanLossOf([other, other.estimated]));
  return { ...pool, games, bots, ...forfeited(forfeits.bots) };
}

function meanLossOf(parts: readonly Accuracy[]): number {
  const moves = parts.reduce((sum, part) => sum + part.moves, 0);
  return parts.reduce((sum, part) => sum + ((part.lossPerMove ?? 0) * part.moves) / moves, 0);
}
