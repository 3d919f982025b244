// A flag that is given twice either keeps both values or is refused.
import type { Command, Option } from 'commander';

const collectors = new WeakSet<object>();

/** Marks a parser that adds to the earlier values of its flag. */
export function repeatable<Value>(
  collect: (text: string, earlier?: Value) => Value,
): (text: string, earlier?: Value) => Value {
  collectors.add(collect);
  return collect;
}

export function isRepeatable({ parseArg }: Option): boolean {
  return parseArg !== undefined && collectors.has(parseArg);
}

/** Call it once the command has all its flags. */
export function refuseLostValues(command: Command): void {
  for (const option of command.options.filter((each) => !isRepeatable(each))) {
    let first: { text: string; value: string } | undefined;
    command.on(`option:${option.name()}`, (given?: string | null) => {
      const text = typeof given === 'string' ? `"${given}"` : 'no value';
      const value = JSON.stringify(command.getOptionValue(option.attributeName()));
      first ??= { text, value };
      if (value === first.value) return;
      command.error(`--${option.name()} is given twice, with ${first.text} and with ${text}. It takes one value.`);
    });
  }
}
