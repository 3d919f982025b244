import { isAbsolute } from 'node:path';
import { KINDS, scaffold, type Kind } from '../../authoring/scaffold.ts';
import { InputError } from '../../base/errors.ts';
import { isBuiltIn } from '../../games/index.ts';
import { gameFromOptions } from '../../options/pool.ts';
import { printableLines } from '../../text/terminal.ts';
import { defineCommand } from '../define.ts';
import { JSON_FLAGS } from '../flags.ts';
import { commandLine, printResult } from '../output.ts';

function nextSteps(spec: string, { as: kind, game, db }: { as: Kind; game?: string; db: string }): string[] {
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

export default defineCommand({
  argument: ['<name>', 'it is written to <name>.ts, or a program to the folder <name>'],
  flags: {
    as: { kind: 'text', value: 'kind', choices: KINDS, help: `one of ${KINDS.join(', ')}`, default: 'bot' },
    game: { kind: 'text', value: 'name|file', help: 'a bot only for this game, which narrows the types' },
    ...JSON_FLAGS,
  },
  examples: ['arena new my-bot', 'arena new my-bot --as python', 'arena new my-game --as game'],
  async action(flags, name: string) {
    if (flags.as === 'game' && flags.game !== undefined)
      throw new InputError('--game is for a new bot, not a new game.');
    const path = await scaffold(flags.as, name, flags.game === undefined ? undefined : gameFromOptions(flags).game);
    const spec = isAbsolute(path) || path.startsWith('.') ? path : `./${path}`;
    printResult(flags, { path }, () => printableLines([`Wrote ${path}. Try:`, ...nextSteps(spec, flags)].join('\n  ')));
  },
});
