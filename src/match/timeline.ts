import type { Move } from '../games/contract.ts';
import { scoresOf } from '../games/features.ts';
import { startOf, stateAfter, type Pool } from '../games/index.ts';
import type { GameAnalysis } from './judgement.ts';
import { isStandIn, type GameRecord, type MoveNote } from './record.ts';

type Moves = Pool & Pick<GameRecord, 'moves' | 'openingPlies' | 'forfeits' | 'notes'>;

/** A move of a record, as a replay shows it. */
export interface Step {
  readonly seat: number;
  readonly move: string;
  readonly gain: number;
  /** By seat, after the move. */
  readonly scores: readonly number[];
  /** Who chose the move. */
  readonly origin: 'opening' | 'player' | 'referee';
  readonly note?: MoveNote;
  readonly judgement?: GameAnalysis['moves'][number];
  /** Set when the move lost points against a better one. */
  readonly better?: Move;
  readonly lostGame: boolean;
}

/** Step `i` is the move made at ply `i`, so position `i + 1` shows it. */
export function stepsOf(record: Moves, analysis?: GameAnalysis): Step[] {
  const state = startOf(record);
  const notes = new Map(record.notes?.map((note) => [note.ply, note]));
  const judgements = new Map(analysis?.moves.map((judgement) => [judgement.ply, judgement]));
  return stateAfter(record, record.moves).history.map((move, ply) => {
    const seat = state.turn;
    const gain = state.gain(move);
    state.play(move);
    const judgement = judgements.get(ply);
    return {
      seat,
      move: state.formatMove(move),
      gain,
      scores: scoresOf(state),
      origin: ply < record.openingPlies ? 'opening' : isStandIn(record, { turn: seat, ply }) ? 'referee' : 'player',
      note: notes.get(ply),
      judgement,
      better: judgement && judgement.loss > 0 ? state.parseMove(judgement.best) : undefined,
      lostGame: analysis?.losingPly === ply,
    };
  });
}
