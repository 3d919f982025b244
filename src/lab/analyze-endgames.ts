import { Budget } from '../../bots/lib/budget.ts';
import { DuelSearch } from '../../bots/lib/duel-search.ts';
import type { Kernel } from '../../bots/lib/kernel.ts';
import { SEARCH_DEFAULTS } from '../../bots/lib/settings.ts';
import type { GameRecord } from '../match/record.ts';
import { playerKey, toldApart, type Player } from '../roster/players.ts';
import { Z95 } from '../stats/scale.ts';
import { decisionsOf, judge, type AnalysisOptions } from './analyze.ts';

/** How one bot played the endgames, against perfect play. Positions with one legal band do not count. */
export interface EndgameAccuracy {
  readonly bot: string;
  readonly moves: number;
  /** The moves that lost points. */
  readonly mistakes: number;
  readonly lossPerMove: number;
  /** A 95% interval with the round as the unit; null with fewer than two rounds. */
  readonly low: number | null;
  readonly high: number | null;
  /** The move that lost most, by game id. */
  readonly worst: { readonly id: number; readonly ply: number; readonly loss: number } | null;
}

class Tally {
  #mistakes = 0;
  #worst: EndgameAccuracy['worst'] = null;
  /** Sums over finished rounds, for the variance of a ratio. */
  readonly #sums = { rounds: 0, moves: 0, loss: 0, movesSquared: 0, lossSquared: 0, product: 0 };
  #round = { name: '', moves: 0, loss: 0 };

  add({ id, run, round }: GameRecord, ply: number, loss: number): void {
    if (this.#round.name !== `${run}:${round}`) this.#startRound(`${run}:${round}`);
    this.#round.moves++;
    this.#round.loss += loss;
    if (loss > 0) this.#mistakes++;
    if (loss > (this.#worst?.loss ?? 0)) this.#worst = { id, ply, loss };
  }

  result(bot: string): EndgameAccuracy {
    this.#startRound('');
    const { rounds, moves, loss, movesSquared, lossSquared, product } = this.#sums;
    const mean = loss / moves;
    const residuals = Math.max(0, lossSquared - 2 * mean * product + mean ** 2 * movesSquared);
    const half = (Z95 * Math.sqrt((residuals * rounds) / (rounds - 1))) / moves;
    // With no mistake seen, up to three rounds in as many could still hold one of two points.
    const high = loss === 0 ? (3 * 2) / moves : mean + half;
    const interval = rounds < 2 ? { low: null, high: null } : { low: Math.max(0, mean - half), high };
    return { bot, moves, mistakes: this.#mistakes, lossPerMove: mean, ...interval, worst: this.#worst };
  }

  #startRound(name: string): void {
    const { moves, loss } = this.#round;
    const sums = this.#sums;
    sums.rounds += Math.sign(moves);
    sums.moves += moves;
    sums.loss += loss;
    sums.movesSquared += moves ** 2;
    sums.lossSquared += loss ** 2;
    sums.product += moves * loss;
    this.#round = { name, moves: 0, loss: 0 };
  }
}

/** Takes records of two-player Triangle Duel, the games of a round together. The most accurate bot comes first. */
export function analyzeEndgames(
  kernel: Kernel,
  records: Iterable<GameRecord>,
  { exact, onProgress }: AnalysisOptions,
): { games: number; bots: EndgameAccuracy[] } {
  const engine = new DuelSearch(kernel, SEARCH_DEFAULTS);
  const players = new Map<string, Player & { readonly tally: Tally }>();
  let games = 0;
  for (const record of records) {
    onProgress?.(games);
    games++;
    for (const [state, move] of decisionsOf(record)) {
      const legal = state.legalMoves().length;
      if (legal > exact) break;
      if (legal === 1) continue;
      const [label, identity] = [record.seats[state.turn], record.bots[state.turn]];
      const key = label + playerKey(identity, record.limits);
      const player = players.get(key) ?? { ...identity, label, limits: record.limits, tally: new Tally() };
      players.set(key, player);
      player.tally.add(record, state.ply, judge(engine, state, move, new Budget(Infinity)).loss);
    }
  }
  const bots = toldApart([...players.values()]).map(({ label, tally }) => tally.result(label));
  return { games, bots: bots.sort((one, other) => one.lossPerMove - other.lossPerMove) };
}
