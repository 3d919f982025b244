import type { Command } from 'commander';
import type { Solution } from '../../analysis/solve.ts';
import { solvePositions, type SolveRequest } from '../../analysis/solve-positions.ts';
import { DEFAULT_GUARDS } from '../../base/defaults.ts';
import { counted, signed } from '../../base/numerals.ts';
import type { DuelState } from '../../games/duel/state.ts';
import { renderPosition } from '../../text/record-text.ts';
import { paragraph } from '../../text/table.ts';
import { addExamples, addJsonFlags, addPoolFlags, number, type OutputFlags } from '../flags.ts';
import { EXIT, print, printJson } from '../output.ts';
import { formatDuration } from '../progress.ts';
import { StatusLine } from '../status-line.ts';

type Flags = Omit<SolveRequest, 'positions'> & OutputFlags & { readonly moves?: string };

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

export default function solveCommand(command: Command): void {
  command
    .option('--moves <list>', 'the position, as the moves that lead to it (default: none)')
    .option('--margin-only', 'leave out the best moves, which take longer to prove')
    .option('--move-time <ms>', 'give up after this long, and print the proved bounds', number)
    .option('--nodes <n>', 'the same after this many nodes', number)
    .option('--memory <mb>', `memory for the whole process (default: ${DEFAULT_GUARDS.memoryMb})`, number);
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
      (sofar) => status.show(() => `margin ${describeMargin(sofar)} | ${describeEffort(sofar)}`),
    );
    status.clear();
    const isDone = 'margin' in solved;
    if (flags.json) printJson(solved);
    else print(render(state, solution, isDone ? solved.best : undefined, isDone));
    if (!isDone) process.exitCode = EXIT.inconclusive;
  });
}
