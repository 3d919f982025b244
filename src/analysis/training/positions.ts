// Training data: one position for each move that a bot chose.
import { InputError } from '../../base/errors.ts';
import type { Move, State } from '../../games/contract.ts';
import type { DuelState } from '../../games/duel/state.ts';
import { featuresOf } from '../../games/features.ts';
import { describePool, gameOf, startOf, stateAfter, type Pool } from '../../games/index.ts';
import { isStandIn, type GameRecord, type MoveNote } from '../../match/record.ts';
import { wholeNumber } from '../../options/errors.ts';
import type { Database } from '../../store/database.ts';
import { listRuns } from '../../store/runs.ts';
import { findRecords, type GameFilter } from '../../store/search.ts';
import { MOST_EXACT } from '../analyze.ts';
import { decisionsOf } from '../decisions.ts';
import { Budget, DuelSearch, openKernel, SEARCH_DEFAULTS } from '../engines.ts';
import { isSwept } from '../judging.ts';
import { onlyPool } from '../only-pool.ts';

export interface TrainingPosition {
  readonly id: number;
  readonly ply: number;
  readonly seat: number;
  readonly features: readonly number[];
  readonly legal: readonly Move[];
  readonly move: Move;
  readonly eval: number | null;
  /** In the order of `legal`. */
  readonly policy: readonly number[] | null;
  readonly scores: readonly number[];
  readonly finalScores: readonly number[];
  /** The mover's. */
  readonly rank: number;
  /** Only where they are asked for. 0 is the position as it was played. */
  readonly symmetry?: number;
  /** Only where it is asked for: the mover's final margin with perfect play. */
  readonly exact?: number | null;
}

export interface TrainingOptions {
  readonly symmetries?: boolean;
  /** Solve positions with up to this many legal bands. */
  readonly exact?: number;
}

interface TrainingData {
  readonly pool: Pool;
  readonly positions: Iterable<TrainingPosition>;
}

/** By ply. */
function exactValues(record: GameRecord, search: DuelSearch, bands: number): Map<number, number> {
  const values = new Map<number, number>();
  const state = stateAfter(record, record.moves) as DuelState;
  for (const { ply } of decisionsOf(record).filter(({ choices }) => choices <= bands)) {
    while (state.ply > ply) state.undo();
    values.set(ply, search.think(state, new Budget(Infinity), state.legalMoves()).eval + 0);
  }
  return values;
}

/** `played` is the state that the note is about, and `legal` are the moves of its image. */
function policyIn(
  note: MoveNote | undefined,
  played: State,
  legal: readonly Move[],
  images: readonly Move[],
): number[] | null {
  const moves = note?.policy ? played.legalMoves() : [];
  if (note?.policy?.length !== moves.length) return null;
  const weights = new Map(moves.map((move, at) => [images[move], note.policy![at]]));
  return legal.map((move) => weights.get(move) as number);
}

function* positionsOf(
  records: Iterable<GameRecord>,
  pool: Pool,
  { symmetries }: TrainingOptions,
  solve?: (record: GameRecord) => Map<number, number>,
): Generator<TrainingPosition> {
  const all = gameOf(pool)
    .symmetries(pool.rules)
    .slice(0, symmetries ? undefined : 1);
  const emptyBoard: State = startOf(pool);
  const states = all.map(() => emptyBoard.clone());
  const [played] = states;
  for (const record of records) {
    const { id, openingPlies, scores: finalScores, ranks } = record;
    const notes = new Map(record.notes?.map((note) => [note.ply, note]));
    const values = solve?.(record);
    for (const state of states) state.copyFrom(emptyBoard);
    for (const [ply, text] of record.moves.entries()) {
      const [move, seat, note] = [played.parseMove(text), played.turn, notes.get(ply)];
      const isChosen = ply >= openingPlies && !isStandIn(record, played);
      for (let symmetry = 0; isChosen && symmetry < all.length; symmetry++) {
        const legal = states[symmetry].legalMoves();
        yield {
          id,
          ply,
          seat,
          features: featuresOf(states[symmetry]),
          legal,
          move: all[symmetry][move],
          eval: note?.eval ?? null,
          policy: policyIn(note, played, legal, all[symmetry]),
          scores: finalScores.map((_, each) => played.score(each)),
          finalScores,
          rank: ranks[seat],
          symmetry: symmetries ? symmetry : undefined,
          exact: values && (values.get(ply) ?? null),
        };
      }
      for (let symmetry = 0; symmetry < all.length; symmetry++) states[symmetry].play(all[symmetry][move]);
    }
  }
}

/** Reads the games one at a time, as the positions are taken. */
export async function trainingData(db: Database, filter: GameFilter, options: TrainingOptions): Promise<TrainingData> {
  const bands = wholeNumber('exact', options.exact, 1, MOST_EXACT);
  const pool = onlyPool(listRuns(db, filter));
  if (bands === undefined) return { pool, positions: positionsOf(findRecords(db, filter), pool, options) };
  if (!isSwept(pool))
    throw new InputError(`Exact values are known for two-player Triangle Duel, not for ${describePool(pool)}.`);
  const search = new DuelSearch(await openKernel(), SEARCH_DEFAULTS);
  const solve = (record: GameRecord): Map<number, number> => exactValues(record, search, bands);
  return { pool, positions: positionsOf(findRecords(db, filter), pool, options, solve) };
}
