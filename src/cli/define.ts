// Turns a command's description into calls of commander.
import { Option, type Command } from 'commander';
import { flagOf } from '../options/errors.ts';
import { isRepeatable, parserOf } from '../options/parsers.ts';
import type { OptionRow, OptionsOf } from '../options/table.ts';

interface FlagRow extends OptionRow {
  /** Its heading in the help. */
  readonly group?: string;
  /** Unlike `usual`, the command line fills it in. */
  readonly default?: string | number;
  /** For what else commander can do with a flag. */
  readonly refine?: (option: Option) => Option;
}

export type FlagTable = Readonly<Record<string, FlagRow>>;

export type FlagsOf<Table extends FlagTable> = OptionsOf<Table> & {
  readonly [Name in keyof Table as Table[Name] extends { default: unknown } ? Name : never]: {};
};

interface CommandDefinition<Table extends FlagTable, Argument> {
  readonly usage?: string;
  readonly argument?: readonly [name: string, help: string, parse?: (text: string) => Argument];
  readonly flags: Table;
  /** It stands in the help before the examples. */
  readonly remark?: string;
  readonly examples: readonly string[];
  readonly action: (flags: NoInfer<FlagsOf<Table>>, argument: Argument, command: Command) => Promise<void>;
  /** Gets the words of a command line that commander refuses. */
  readonly onBadUsage?: (words: string[]) => void;
}

function optionOf(name: string, row: FlagRow): Option {
  const { value, help, usual, group, refine } = row;
  const operand = value === undefined ? '' : ` ${value.startsWith('[') ? value : `<${value}>`}`;
  const option = new Option(flagOf(name) + operand, usual === undefined ? help : `${help} (default: ${usual})`);
  const parse = parserOf(row);
  if (parse) option.argParser(parse);
  if (group) option.helpGroup(`${group}:`);
  option.default(row.default);
  return refine?.(option) ?? option;
}

/** Commander would keep only the last value of a flag that is given twice. */
function refuseSecondValue(command: Command, option: Option): void {
  let first: { text: string; value: string } | undefined;
  command.on(`option:${option.name()}`, (given?: string | null) => {
    const text = typeof given === 'string' ? `"${given}"` : 'no value';
    const value = JSON.stringify(command.getOptionValue(option.attributeName()));
    first ??= { text, value };
    if (value === first.value) return;
    command.error(`--${option.name()} is given twice, with ${first.text} and with ${text}. It takes one value.`);
  });
}

export function defineCommand<const Table extends FlagTable, Argument>(
  definition: CommandDefinition<Table, Argument>,
): (command: Command) => void {
  const { usage, argument, flags, remark, examples, action, onBadUsage } = definition;
  return (command) => {
    if (usage) command.usage(usage);
    if (argument) command.argument(argument[0], argument[1], argument[2]);
    for (const [name, row] of Object.entries(flags)) {
      const option = optionOf(name, row);
      command.addOption(option);
      if (!isRepeatable(option)) refuseSecondValue(command, option);
    }
    if (remark) command.addHelpText('after', `\n${remark}`);
    command.addHelpText('after', [`\nExample${examples.length > 1 ? 's' : ''}:`, ...examples].join('\n  '));
    command.exitOverride((error) => {
      if (error.exitCode !== 0) onBadUsage?.(command.parent!.args);
      throw error;
    });
    command.action(() => action(command.opts(), command.processedArgs[0], command));
  };
}
