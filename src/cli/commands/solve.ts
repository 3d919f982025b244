import type { Command } from 'commander';
import type { Solution } from '../../analysis/solve.ts';
import { METHODS, solvePositions, type SolveRequest } from '../../analysis/solve-positions.ts';
import { DEFAULT_SPILL, describeNeeds, type Needs, type SweepHooks } from '../../analysis/sweep/sweep.ts';
import { DEFAULT_GUARDS } from '../../base/defaults.ts';
import { Interrupted } from '../../base/errors.ts';
import { counted, formatDuration, percent, signed } from '../../base/numerals.ts';
import type { DuelState } from '../../games/duel/state.ts';
import { renderPosition } from '../../text/record-text.ts';
import { paragraph } from '../../text/table.ts';
import { addExamples, addJsonFlags, addPoolFlags, choice, number, type OutputFlags } from '../flags.ts';
import { EXIT, print, printJson, warn } from '../output.ts';
import { interruptSignal } from '../playing.ts';
import { StatusLine } from '../status-line.ts';

type Flags = Omit<SolveRequest, 'positions' | 'signal'> & OutputFlags & { readonly moves?: string };

function describeMargin({ lower, upper }: Solution): string {
  return lower === upper ? signed(lower, 0) : `from ${signed(lower, 0)} to ${signed(upper, 0)}`;
}

function describeEffort({ nodes, seconds }: Solution): string {
  return `${counted(nodes, 'node')} in ${formatDuration(seconds)}`;
}

function render(state: DuelState, solution: Solution, best: string[] | undefined, isDone: boolean): string {
  const lines = [
    `With perfect play, seat ${state.turn} ends with a margin ${solution.lower === solution.upper ? 'of ' : ''}${describeMargin(solution)}.`,
    ...(best?.length ? [`Best: ${best.join(' ')}`] : []),
    `${isDone ? 'Solved with' : 'Stopped at the limit after'} ${describeEffort(solution)}.`,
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

export default function solveCommand(command: Command): void {
  command
    .option('--moves <list>', 'the position, as the moves that lead to it (default: none)')
    .option('--margin-only', 'leave out the best moves, which take a search longer to prove')
    .option('--move-time <ms>', 'give up after this long, and print the proved bounds', number)
    .option('--nodes <n>', 'the same after this many nodes', number)
    .option('--memory <mb>', `memory for the whole process (default: ${DEFAULT_GUARDS.memoryMb})`, number)
    .option('--method <name>', 'search or sweep (default: whichever is quicker)', choice(METHODS))
    .option('--workers <n>', "a sweep's threads (default: one for each usable core)", number)
    .option(
      '--spill <dir>',
      `the folder for what does not fit in memory, and for a stopped sweep (default: ${DEFAULT_SPILL})`,
    );
  addJsonFlags(command);
  addPoolFlags(command);
  command.addHelpText('after', '\nIt solves two-player Triangle Duel, and refuses other rules.');
  addExamples(
    command,
    'arena solve --moves "a1-a4 b1-b4 c1-c4 d1-d4 e1-e4 f1-f4 g1-g4 a1-d1 a2-d2 a3-d3 a4-d4 b5-e4 c6-f4 d7-g4 d1-g1 c1-f2 b1-e3 a1-d4 a2-d5 a3-d6 a4-d7"',
    'arena solve --moves "a1-a4 b1-b4" --move-time 2000',
  );
  command.action(async (flags: Flags) => {
    const status = new StatusLine();
    const [{ state, solution, solved }] = await solvePositions(
      { ...flags, positions: [flags.moves ?? ''] },
      () => '--moves',
      {
        onSearch: (sofar) => status.show(() => `margin ${describeMargin(sofar)} | ${describeEffort(sofar)}`),
        onSweep: (needs) => watchSweep(needs, status),
      },
    ).catch((error) => {
      status.clear();
      if (error instanceof Interrupted) warn('The sweep is saved. The same command goes on with it.');
      throw error;
    });
    status.clear();
    const isDone = 'margin' in solved;
    if (flags.json) printJson(solved);
    else print(render(state, solution, isDone ? solved.best : undefined, isDone));
    if (!isDone) process.exitCode = EXIT.inconclusive;
  });
}
