import type { ArraySpec } from '../../files/npz.ts';
import { featuresOf } from '../../games/features.ts';
import { gameOf, startOf, type Pool } from '../../games/index.ts';
import type { TrainingOptions, TrainingPosition } from './positions.ts';

type Spec = ArraySpec<TrainingPosition>;

/** A list by legal move becomes a row with a place for every move, and null becomes NaN. */
export function trainingArrays(pool: Pool, { symmetries, exact }: TrainingOptions): Record<string, Spec> {
  const emptyBoard = startOf(pool);
  const { moveRange } = emptyBoard;
  const single = (
    field: 'id' | 'ply' | 'seat' | 'move' | 'rank' | 'symmetry' | 'eval' | 'exact',
    type: Spec['type'] = 'int32',
  ): Spec => ({
    type,
    put: (row, values, at) => (values[at] = row[field] ?? NaN),
  });
  const list = (field: 'features' | 'scores' | 'finalScores', type: Spec['type'], width: number): Spec => ({
    type,
    width,
    put: (row, values, at) => values.set(row[field], at),
  });
  return {
    id: single('id'),
    ply: single('ply'),
    seat: single('seat'),
    features: list('features', gameOf(pool).hasByteFeatures ? 'int8' : 'float32', featuresOf(emptyBoard).length),
    legal: {
      type: 'bool',
      width: moveRange,
      put: ({ legal }, values, at) => legal.forEach((move) => (values[at + move] = 1)),
    },
    move: single('move'),
    eval: single('eval', 'float32'),
    policy: {
      type: 'float32',
      width: moveRange,
      put: ({ legal, policy }, values, at) =>
        policy
          ? legal.forEach((move, index) => (values[at + move] = policy[index]))
          : values.fill(NaN, at, at + moveRange),
    },
    scores: list('scores', 'int32', pool.rules.players),
    finalScores: list('finalScores', 'int32', pool.rules.players),
    rank: single('rank'),
    ...(symmetries && { symmetry: single('symmetry') }),
    ...(exact !== undefined && { exact: single('exact', 'float32') }),
  };
}
