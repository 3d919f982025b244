import { isAbsolute } from 'node:path';
import type { Command } from 'commander';
import { KINDS, scaffold, type Kind } from '../../authoring/scaffold.ts';
import { InputError } from '../../base/errors.ts';
import { isBuiltIn } from '../../games/index.ts';
import { gameFromOptions } from '../../options/pool.ts';
import { printableLines } from '../../text/terminal.ts';
import { addExamples, addJsonFlags, choice, type OutputFlags } from '../flags.ts';
import { commandLine, print, printJson } from '../output.ts';

type Flags = OutputFlags & { readonly as: Kind; readonly game?: string };

function nextSteps(spec: string, { as: kind, game, db }: Flags): string[] {
  if (kind === 'game') {
    const flag = ['--game', spec];
    return [
      commandLine(['check', ...flag]),
      commandLine(['run', 'alphabeta', 'greedy', ...flag], db),
      commandLine(['serve', ...flag], db),
    ];
  }
  const flag = game === undefined ? [] : ['--game', game];
  const checked =
    game === undefined || isBuiltIn(game) ? commandLine(['check', spec]) : commandLine(['check', spec, ...flag], db);
  return [checked, commandLine(['run', spec, 'greedy', ...flag], db)];
}

export default function newCommand(command: Command): void {
  command
    .argument('<name>', 'it is written to <name>.ts, or a program to the folder <name>')
    .option('--as <kind>', `one of ${KINDS.join(', ')}`, choice(KINDS), 'bot')
    .option('--game <name|file>', 'a bot only for this game, which narrows the types');
  addJsonFlags(command);
  addExamples(command, 'arena new my-bot', 'arena new my-bot --as python', 'arena new my-game --as game');
  command.action(async (name: string, flags: Flags) => {
    if (flags.as === 'game' && flags.game !== undefined)
      throw new InputError('--game is for a new bot, not a new game.');
    const path = await scaffold(flags.as, name, flags.game === undefined ? undefined : gameFromOptions(flags).game);
    if (flags.json) return printJson({ path });
    const spec = isAbsolute(path) || path.startsWith('.') ? path : `./${path}`;
    return print(printableLines([`Wrote ${path}. Try:`, ...nextSteps(spec, flags)].join('\n  ')));
  });
}
