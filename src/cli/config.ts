import { dirname } from 'node:path';
import { InvalidArgumentError, type Command, type Option } from 'commander';
import { at, didYouMean, InputError, located } from '../base/errors.ts';
import { pathFrom } from '../files/files.ts';
import { plainKey } from '../files/schema.ts';
import type { KeyPath, YamlFile } from '../files/yaml.ts';
import { isRepeatable } from '../options/parsers.ts';
import { namesGameFile } from '../roster/game.ts';
import { SWITCH_WORDS } from '../sdk/params.ts';

/** A command's flags, with the bots from its arguments or else from the file. */
type Configured<Flags> = Flags & { readonly bots: readonly string[]; readonly botFolder?: string };

export const CONFIG_FLAG = {
  config: {
    kind: 'text',
    value: 'file',
    help: 'YAML or JSON with the bots and any of these flags; flags given here win',
  },
} as const;

function textOf(value: unknown): string {
  if (typeof value === 'string') return value.trim();
  throw new InputError('Expected one value, not a list or a mapping. Text with ": " in it needs quotes.');
}

function valueOf(option: Option, value: unknown, folder: string): unknown {
  if (option.isBoolean()) {
    const word = textOf(value).toLowerCase();
    if (!SWITCH_WORDS.has(word)) throw new InputError(`"${option.name()}" must be true or false, not "${word}".`);
    return SWITCH_WORDS.get(word);
  }
  // A flag that can be repeated may be a list here, and one with NAME=VALUE also a mapping.
  const isRepeated = isRepeatable(option) && typeof value === 'object';
  const items = !isRepeated
    ? [value]
    : Array.isArray(value)
      ? value
      : Object.entries(value as object).map(([name, values]) => `${name}=${[values].flat().join('/')}`);
  return items.map(textOf).reduce((earlier: unknown, written) => {
    const isPath = /<(file|dir)>/.test(option.flags) || (option.name() === 'game' && namesGameFile(written));
    const text = isPath ? pathFrom(folder, written) : written;
    try {
      return option.parseArg ? option.parseArg(text, earlier) : text;
    } catch (error) {
      if (!(error instanceof InvalidArgumentError)) throw error;
      throw new InputError(`"${option.name()}" cannot be "${text}". ${error.message}`);
    }
  }, undefined);
}

/** Returns the file's values, and for each option that it decides, where it does so. */
function readConfig(file: YamlFile, folder: string, command: Command): [Record<string, unknown>, Map<string, KeyPath>] {
  const options = command.options.filter((option) => option.name() !== 'config');
  const values: Record<string, unknown> = {};
  const places = new Map<string, KeyPath>();
  for (const [key, value] of Object.entries(file.data)) {
    const option = options.find((each) => plainKey(each.name()) === plainKey(key));
    const name = option?.attributeName() ?? plainKey(key);
    if (!option && name !== 'bots') {
      const known = ['bots', ...options.map((each) => each.name())];
      throw new InputError(
        `${file.placeOfKey([key])}: "arena ${command.name()}" has no key "${key}".${didYouMean(key, known)}`,
      );
    }
    if (name in values) throw new InputError(`${file.placeOfKey([key])}: "${key}" is set twice.`);
    if (value === null) continue;
    places.set(name, [key]);
    if (option) values[name] = at(file.placeOf([key]), () => valueOf(option, value, folder));
    else {
      values.bots = [value].flat().map((spec, index) => {
        places.set(`bots.${index}`, [key, index]);
        return at(file.placeOf([key, index]), () => textOf(spec));
      });
    }
  }
  return [values, places];
}

/** Calls `use` with the flags laid over the `--config` file. An error in a value from the file gets its line and column. */
export async function withConfig<Flags extends { readonly config?: string }>(
  flags: Flags,
  bots: readonly string[],
  command: Command,
  use: (options: Configured<Flags>) => Promise<void>,
): Promise<void> {
  const path = flags.config;
  if (path === undefined) return use({ ...flags, bots });
  const file = (await import('../files/yaml.ts')).readYaml(path, 'config file');
  const [values, places] = readConfig(file, dirname(path), command);
  const given = Object.keys(flags).filter((name) => command.getOptionValueSource(name) === 'cli');
  const winners = Object.fromEntries(given.map((name) => [name, command.getOptionValue(name)]));
  const roster = bots.length > 0 ? { bots } : { bots: values.bots ?? [], botFolder: dirname(path) };
  try {
    await use({ ...flags, ...values, ...winners, ...roster } as Configured<Flags>);
  } catch (error) {
    const option = (error instanceof InputError && error.option) || '';
    const place = places.get(option);
    const isFromFile = option.startsWith('bots.') ? bots.length === 0 : !given.includes(option);
    throw place && isFromFile ? located(file.placeOf(place), error) : error;
  }
}
