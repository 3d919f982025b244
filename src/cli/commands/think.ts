import type { Command } from 'commander';
import { think, type ThinkOptions, type Thought } from '../../authoring/think.ts';
import { describeNote, renderPosition } from '../../text/record-text.ts';
import { printableLines } from '../../text/terminal.ts';
import { addExamples, addJsonFlags, addLimitFlags, addPoolFlags, addSeedFlag, type OutputFlags } from '../flags.ts';
import { EXIT, print, printJson, warn } from '../output.ts';

function render(thought: Thought): string {
  const { bot, seat, seed, move, gain, log, forfeit } = thought;
  const who = `${bot} (seat ${seat}, seed ${seed})`;
  const lines = forfeit
    ? [`${who} forfeits (${forfeit.reason}): ${forfeit.detail}`]
    : [`${who} plays ${move} and gains ${gain}.`, describeNote(thought)];
  return printableLines([...lines, ...(log === '' ? [] : ['', 'Log:', log.trimEnd()])].join('\n'));
}

export default function thinkCommand(command: Command): void {
  command.argument('<bot>').option('--moves <list>', 'the position, as the moves that lead to it (default: none)');
  addJsonFlags(command);
  addSeedFlag(command);
  addPoolFlags(command);
  addLimitFlags(command);
  addExamples(command, 'arena think alphabeta --moves "a1-a4 a1-d4"');
  command.action(
    async (spec: string, flags: Omit<ThinkOptions, 'bot' | 'positions'> & OutputFlags & { moves?: string }) => {
      const options = { ...flags, bot: spec, positions: [flags.moves ?? ''], onNews: warn };
      const [{ state, thought }] = await think(options, () => '--moves', true);
      if (flags.json) printJson(thought);
      else print(`${renderPosition(state)}\n\n${render(thought)}`);
      if (thought.forfeit) process.exitCode = EXIT.failed;
    },
  );
}
