// The reference of commands and flags, as Markdown, from the definitions that `--help` prints.
import { Command, Help, type Option } from 'commander';
import { COMMANDS } from '../../src/cli/command-table.ts';
import { packagePath } from '../../src/files/package.ts';
import { inColumns } from '../../src/text/columns.ts';

export const REFERENCE_FILE: string = packagePath('docs/reference.md');

const INTRODUCTION = `# Commands and flags

\`npm run reference\` generates this page. \`arena COMMAND --help\` adds examples.

Results go to stdout, and progress and errors to stderr. A flag that takes one value refuses two different ones.
The exit status is:

- 0 for success. A forfeit is a result, and not an error.
- 1 if a test or check failed, or a bot that only forfeits stopped the run.
- 2 for bad usage or input.
- 3 for an inconclusive result.
- 4 if a write, the database or the queue failed.
- 130 after Ctrl-C.`;

interface Flag {
  readonly term: string;
  readonly help: string;
  /** The names of the commands that take it with this help. */
  readonly takers: string[];
}

async function loadCommands(): Promise<Command[]> {
  return Promise.all(
    Object.entries(COMMANDS).map(async ([name, [summary, load]]) => {
      const command = new Command(name).description(summary);
      (await load()).default(command);
      return command;
    }),
  );
}

const helpOf = (option: Option): string => new Help().optionDescription(option);

/** A flag that filters has the help of the one that plays, without the default, and is listed as that one. */
function flagsOf(commands: readonly Command[]): Flag[] {
  const flags: Flag[] = [];
  for (const command of commands) {
    for (const option of command.options) {
      const [term, help] = [option.flags, helpOf(option)];
      const same = flags.find((flag) => flag.term === term && `${flag.help} (`.startsWith(`${help} (`));
      if (same) same.takers.push(command.name());
      else flags.push({ term, help, takers: [command.name()] });
    }
  }
  return flags;
}

function block(flags: readonly Flag[]): string[] {
  if (flags.length === 0) return [];
  const lines = inColumns(
    flags.map(({ term, help }) => [term, help]),
    { gap: 2 },
  );
  return [['```text', ...lines, '```'].join('\n')];
}

function commandSection(command: Command, flags: readonly Flag[]): string[] {
  const usage = `${command.name()} ${command.usage().replace('[options]', '').trim()}`.trim();
  const own = flags.filter(({ takers }) => takers.length === 1 && takers[0] === command.name());
  return [`\`${usage}\`: ${command.description()}.`, ...block(own)];
}

function describeTakers(takers: readonly string[], all: readonly string[]): string {
  const quoted = (names: readonly string[]): string => names.map((name) => `\`${name}\``).join(', ');
  const others = all.filter((name) => !takers.includes(name));
  if (others.length === 0) return 'For all commands:';
  return others.length < takers.length ? `For all but ${quoted(others)}:` : `For ${quoted(takers)}:`;
}

/** The flags that the same commands take stand together. */
function sharedSection(flags: readonly Flag[], all: readonly string[]): string[] {
  const groups = new Map<string, Flag[]>();
  for (const flag of flags.toSorted((a, b) => b.takers.length - a.takers.length)) {
    if (flag.takers.length === 1) continue;
    const heading = describeTakers(flag.takers, all);
    groups.set(heading, [...(groups.get(heading) ?? []), flag]);
  }
  return [...groups].flatMap(([heading, group]) => [heading, ...block(group)]);
}

export async function referenceText(): Promise<string> {
  const commands = await loadCommands();
  const flags = flagsOf(commands);
  const paragraphs = [
    INTRODUCTION,
    '## Commands',
    ...commands.flatMap((command) => commandSection(command, flags)),
    '## Shared flags',
    'Where a flag filters stored games, it has no default.',
    ...sharedSection(flags, Object.keys(COMMANDS)),
  ];
  return `${paragraphs.join('\n\n')}\n`;
}
