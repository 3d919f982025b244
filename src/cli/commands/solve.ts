import type { Solution } from '../../analysis/solve.ts';
import { WIDEST_MARGIN } from '../../analysis/solve-any-game.ts';
import { SOLVE_OPTIONS, solvePositions, type Solved } from '../../analysis/solve-positions.ts';
import { describeNeeds, type Needs, type SweepHooks } from '../../analysis/sweep/sweep.ts';
import { Interrupted } from '../../base/errors.ts';
import { counted, formatDuration, percent, signed } from '../../base/numerals.ts';
import type { State } from '../../games/contract.ts';
import { renderPosition } from '../../text/record-text.ts';
import { paragraph } from '../../text/table.ts';
import { defineCommand } from '../define.ts';
import { JSON_FLAGS, MOVES_FLAG, POOL_FLAGS } from '../flags.ts';
import { EXIT, printResult, warn } from '../output.ts';
import { interruptSignal } from '../playing.ts';
import { StatusLine } from '../status-line.ts';

function describeMargin({ lower, upper }: Pick<Solution, 'lower' | 'upper'>): string {
  if (lower === upper) return `of ${signed(lower, 0)}`;
  const [hasLower, hasUpper] = [lower > -WIDEST_MARGIN, upper < WIDEST_MARGIN];
  if (hasLower) return hasUpper ? `from ${signed(lower, 0)} to ${signed(upper, 0)}` : `of ${signed(lower, 0)} or more`;
  return hasUpper ? `of ${signed(upper, 0)} or less` : 'that is not known yet';
}

function describeEffort({ nodes, seconds }: Solved): string {
  return `${counted(nodes, 'node')} in ${formatDuration(seconds)}`;
}

function render(state: State, solved: Solved): string {
  const isDone = 'margin' in solved;
  const bounds = isDone ? { lower: solved.margin, upper: solved.margin } : solved;
  const lines = [
    `With perfect play, seat ${state.turn} ends with a margin ${describeMargin(bounds)}.`,
    ...(isDone && solved.best?.length ? [`Best: ${solved.best.join(' ')}`] : []),
    `${isDone ? 'Solved with' : 'Stopped at the limit after'} ${describeEffort(solved)}.`,
  ];
  return `${renderPosition(state)}\n\n${lines.map((line) => paragraph(line)).join('\n')}`;
}

/** A sweep that is forecast to be shorter begins without a word. */
const LEAST_ANNOUNCED_SECONDS = 1;

function watchSweep(needs: Needs, status: StatusLine): SweepHooks {
  if (needs.seconds >= LEAST_ANNOUNCED_SECONDS) warn(`Sweeping ${describeNeeds(needs)}.`);
  const startMs = performance.now();
  function progress(done: number, resumedAt: number): string {
    const seconds = (((performance.now() - startMs) / 1000) * (1 - done)) / (done - resumedAt);
    return `${percent(done)} swept${done > resumedAt ? ` | ${formatDuration(seconds)} left` : ''}`;
  }
  return { signal: interruptSignal(), isKept: true, onProgress: (...shares) => status.show(() => progress(...shares)) };
}

export default defineCommand({
  flags: { ...MOVES_FLAG, ...SOLVE_OPTIONS, ...JSON_FLAGS, ...POOL_FLAGS },
  remark: 'It solves any game of two seats, as far as time and memory reach.',
  examples: [
    'arena solve --moves "a1-a4 b1-b4 c1-c4 d1-d4 e1-e4 f1-f4 g1-g4 a1-d1 a2-d2 a3-d3 a4-d4 b5-e4 c6-f4 d7-g4 d1-g1 c1-f2 b1-e3 a1-d4 a2-d5 a3-d6 a4-d7"',
    'arena solve --moves "a1-a4 b1-b4" --move-time 2000',
    'arena solve --game trigony --size 2x2 --moves "a1n b2s a1e"',
  ],
  async action(flags) {
    const status = new StatusLine();
    const request = { ...flags, positions: [flags.moves ?? ''] };
    const [{ state, solved }] = await solvePositions(request, () => '--moves', {
      onSearch: (sofar) => status.show(() => `a margin ${describeMargin(sofar)} | ${formatDuration(sofar.seconds)}`),
      onSweep: (needs) => watchSweep(needs, status),
    })
      .catch((error) => {
        if (error instanceof Interrupted) warn('The sweep is saved. The same command goes on with it.');
        throw error;
      })
      .finally(() => status.clear());
    printResult(flags, solved, () => render(state, solved));
    if (!('margin' in solved)) process.exitCode = EXIT.inconclusive;
  },
});
