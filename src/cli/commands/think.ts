import { think, type Thought } from '../../authoring/think.ts';
import { START_OPTIONS } from '../../options/table.ts';
import { describeNote, renderPosition } from '../../text/record-text.ts';
import { printableLines } from '../../text/terminal.ts';
import { defineCommand } from '../define.ts';
import { JSON_FLAGS, LIMIT_FLAGS, MOVES_FLAG, POOL_FLAGS } from '../flags.ts';
import { EXIT, printResult, warn } from '../output.ts';

function render(thought: Thought): string {
  const { bot, seat, seed, move, gain, log, forfeit } = thought;
  const who = `${bot} (seat ${seat}, seed ${seed})`;
  const lines = forfeit
    ? [`${who} forfeits (${forfeit.reason}): ${forfeit.detail}`]
    : [`${who} plays ${move} and gains ${gain}.`, describeNote(thought)];
  return printableLines([...lines, ...(log === '' ? [] : ['', 'Log:', log.trimEnd()])].join('\n'));
}

export default defineCommand({
  argument: ['<bot>', ''],
  flags: { ...MOVES_FLAG, ...JSON_FLAGS, seed: START_OPTIONS.seed, ...POOL_FLAGS, ...LIMIT_FLAGS },
  examples: ['arena think alphabeta --moves "a1-a4 a1-d4"'],
  async action(flags, bot: string) {
    const options = { ...flags, bot, positions: [flags.moves ?? ''], onNews: warn };
    const [{ state, thought }] = await think(options, () => '--moves');
    printResult(flags, thought, () => `${renderPosition(state)}\n\n${render(thought)}`);
    if (thought.forfeit) process.exitCode = EXIT.failed;
  },
});
