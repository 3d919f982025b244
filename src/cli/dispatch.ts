import { Command, type Option } from 'commander';
import { arenaVersion } from '../files/package.ts';
import { placeOfCommand } from './command-name.ts';
import { COMMANDS } from './command-table.ts';

/** Carries out one command line, and leaves its status in `process.exitCode`. */
export async function runCommand(words: readonly string[]): Promise<void> {
  const program = new Command('arena')
    .description('A bot arena for Triangle Duel and Trigony')
    .version(arenaVersion())
    .exitOverride()
    .configureOutput({ outputError: () => {} })
    .addHelpText('after', '\nExample:\n  arena run greedy random mcts:playouts=100 --games 300\n  arena help run');

  for (const [name, [summary]] of Object.entries(COMMANDS)) program.command(name).description(summary);

  /** Gives a command its flags and its action, and returns the flags. */
  async function define(name: string): Promise<readonly Option[] | undefined> {
    const command = program.commands.find((each) => each.name() === name);
    if (command?.options.length === 0) (await COMMANDS[name][1]()).default(command);
    return command?.options;
  }

  try {
    const place = await placeOfCommand(words, define);
    if (words[place] === 'help') await define(words[place + 1]);
    await program.parseAsync(place > 0 ? [words[place], ...words.toSpliced(place, 1)] : words, { from: 'user' });
  } catch (error) {
    const isHelp = (error as { exitCode?: number } | null)?.exitCode === 0;
    if (!isHelp) process.exitCode = (await import('./failure.ts')).reportFailure(error);
  }
}
