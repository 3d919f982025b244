import { readdirSync } from 'node:fs';
import { Command } from 'commander';
import { parse } from 'shell-quote';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/files/package.ts';

const NAMES = readdirSync(packagePath('src/cli/commands')).map((file) => file.replace(/\.ts$/, ''));

/** The command with its real flags and help, and an action that does nothing. */
async function inertCommand(name: string): Promise<Command> {
  const command = new Command(name).exitOverride();
  (await import(`../../src/cli/commands/${name}.ts`)).default(command);
  return command.action(() => {});
}

test.for(NAMES)('the help of %s has examples that the command accepts', async (name) => {
  let help = '';
  (await inertCommand(name)).configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  const examples = help
    .split(/^Examples?:$/m)[1]
    .trim()
    .split('\n');
  for (const example of examples) {
    const words = parse(example.replace(/ > .*/, '')) as string[];
    expect(words.slice(0, 2)).toEqual(['arena', name]);
    (await inertCommand(name)).parse(words.slice(2), { from: 'user' });
  }
});
