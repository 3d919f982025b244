import { isAbsolute } from 'node:path';
import type { Command } from 'commander';
import { GAME_NAMES, type GameName } from '../../games/index.ts';
import { scaffoldBot } from '../../lab/scaffold.ts';
import { printableLines } from '../../report/terminal.ts';
import { addExamples, addJsonFlags, choice, type OutputFlags } from '../flags.ts';
import { commandLine, print, printJson } from '../output.ts';

export default function newBot(command: Command): void {
  command
    .argument('<name>', 'the bot is written to <name>.ts')
    .option('--game <name>', `only for ${GAME_NAMES.join(' or ')}, which narrows the types`, choice(GAME_NAMES));
  addJsonFlags(command);
  addExamples(command, 'arena new my-bot');
  command.action((name: string, { game, json, db }: OutputFlags & { game?: GameName }) => {
    const path = scaffoldBot(name, game);
    if (json) return printJson({ path });
    const spec = isAbsolute(path) || path.startsWith('.') ? path : `./${path}`;
    const run = commandLine(['run', spec, 'greedy', ...(game ? ['--game', game] : [])], db);
    return print(printableLines(`Wrote ${path}. Try:\n  ${commandLine(['check', spec])}\n  ${run}`));
  });
}
