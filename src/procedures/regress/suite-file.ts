// Reads a suite. A check's keys come in layers: the suite's defaults, a file that it includes, then its own.
import { dirname } from 'node:path';
import { z } from 'zod';
import { at, InputError, rethrowing, unknownName } from '../../base/errors.ts';
import { pathFrom } from '../../files/files.ts';
import { plainKey, checkFile } from '../../files/schema.ts';
import { readYaml, type KeyPath, type YamlFile } from '../../files/yaml.ts';
import { flagOf } from '../../options/errors.ts';
import { COMMON_KEYS, type Values } from './keys.ts';
import { CHECK_KINDS } from './kinds.ts';

const MAX_CHECKS = 1000;

const checkSchema = z
  .strictObject({ ...(Object.assign({}, ...Object.values(CHECK_KINDS).map(({ keys }) => keys)) as {}), ...COMMON_KEYS })
  .partial();
const suiteSchema = checkSchema.extend({
  checks: z
    .array(z.record(z.string(), z.unknown(), 'expected "key: value" lines'))
    .min(1)
    .max(MAX_CHECKS)
    .optional(),
});
const KEYS = Object.keys(suiteSchema.shape);
const INNER_KEYS = Object.values(CHECK_KINDS).flatMap(({ innerKeys = [] }) => innerKeys);

interface Layer<Stated = Values> {
  readonly values: Stated;
  readonly folder: string;
  readonly file: YamlFile;
}

/** A key as the manual writes it. */
function spelled(key: string): string {
  return flagOf(key).slice('--'.length);
}

/** The mapping at `path`, with its keys in the schema's spelling and without the empty ones. */
function viewOf(file: YamlFile, path: KeyPath, data: YamlFile['data']): YamlFile {
  const written = new Map<PropertyKey, string>();
  for (const key of Object.keys(data).filter((each) => data[each] !== null)) {
    const name = KEYS.find((known) => plainKey(known) === plainKey(key)) ?? key;
    if (written.has(name)) throw new InputError(`${file.placeOfKey([...path, key])}: "${key}" is set twice.`);
    written.set(name, key);
  }
  const full = (keys: KeyPath): KeyPath => [
    ...path,
    ...keys.map((key, depth) => (depth === 0 && written.get(key)) || key),
  ];
  return {
    data: Object.fromEntries([...written].map(([name, key]) => [name, data[key]])),
    valueAt: (keys) => file.valueAt(full(keys)),
    placeOf: (keys) => file.placeOf(full(keys)),
    placeOfKey: (keys) => file.placeOfKey(full(keys)),
  };
}

function layerOf<Stated>(file: YamlFile, folder: string, schema: z.ZodType<Stated>): Layer<Stated> {
  return { file, folder, values: checkFile(file, schema, [...KEYS.map(spelled), ...INNER_KEYS]) };
}

function readLayer(path: string): Layer<z.infer<typeof suiteSchema>> {
  const file = readYaml(path, 'suite');
  return layerOf(viewOf(file, [], file.data), dirname(path), suiteSchema);
}

/** A check as it is written, which knows where each of its values stands. */
export class StatedCheck<Stated extends Values = Values> {
  readonly kind: string;
  readonly values: Stated;
  /** The last is the check's own. */
  readonly #layers: readonly Layer[];
  readonly #own: readonly Layer[];

  constructor(defaults: Layer | undefined, own: Layer) {
    const stated = [...includedBy(own), own];
    this.#own = stated;
    this.#layers = defaults ? [defaults, ...stated] : stated;
    this.values = Object.assign({}, ...this.#layers.map(({ values }) => values)) as Stated;
    const kinds = Object.keys(CHECK_KINDS);
    const kind = this.required('kind', `one of ${kinds.join(', ')}`);
    if (!kinds.includes(kind)) throw this.error('kind', unknownName('kind', kind, kinds).message);
    this.kind = kind;
    for (const { values, file } of stated) {
      const stray = Object.keys(values).find((key) => !(key in COMMON_KEYS || key in CHECK_KINDS[kind].keys));
      if (stray) throw new InputError(`${file.placeOfKey([stray])}: A ${kind} check has no "${spelled(stray)}".`);
    }
  }

  required<Key extends keyof Stated & string>(key: Key, meaning: string): NonNullable<Stated[Key]> {
    const value = this.values[key];
    if (value === undefined || value === null) throw this.error(key, `This check needs "${spelled(key)}": ${meaning}.`);
    return value;
  }

  /** Whether the check states the key itself, and does not take it from the suite's defaults. */
  states(key: string): boolean {
    return this.#own.some(({ values }) => key in values);
  }

  /** Of a value, or of the check where it has none. */
  placeOf(key: string, ...deeper: KeyPath): string {
    return this.#layerOf(key).file.placeOf([key, ...deeper]);
  }

  error(key: string, message: string): InputError {
    return new InputError(`${this.placeOf(key)}: ${message}`);
  }

  /** Paths start at the file that states them. */
  folderOf(key: string): string {
    return this.#layerOf(key).folder;
  }

  pathOf(key: string): string | undefined {
    const path: unknown = this.values[key as keyof Stated];
    return typeof path === 'string' ? pathFrom(this.folderOf(key), path) : undefined;
  }

  /** Runs `action`. An error about an option gets the place of the key with that name, unless one of `flags` set it. */
  located<T>(action: () => T, flags: Readonly<Record<string, unknown>> = {}): T {
    return rethrowing(action, (error) => {
      if (flags[error.option ?? ''] !== undefined) return error;
      return this.error(error.option ?? '', error.message.replace(/^--/, ''));
    });
  }

  #layerOf(key: string): Layer {
    return this.#layers.findLast(({ values }) => key in values) ?? (this.#layers.at(-1) as Layer);
  }
}

function includedBy({ values, folder, file }: Layer): Layer[] {
  const { include } = values;
  if (include === undefined) return [];
  const layer = at(file.placeOf(['include']), () => readLayer(pathFrom(folder, include)));
  const nested = (['checks', 'include'] as const).find((key) => key in layer.values);
  if (nested)
    throw new InputError(`${layer.file.placeOfKey([nested])}: An included file is one check, without "${nested}".`);
  return [layer];
}

/** A file without `checks` is a single check. */
export function readSuite(path: string): StatedCheck[] {
  const suite = readLayer(path);
  const { checks, ...values } = suite.values;
  if (!checks) {
    if (values.kind !== undefined || values.include !== undefined) return [new StatedCheck(undefined, suite)];
    throw new InputError(`${suite.file.placeOf([])}: A suite needs a list of "checks".`);
  }
  if (values.include !== undefined)
    throw new InputError(`${suite.file.placeOfKey(['include'])}: "include" belongs in a check.`);
  // The suite's own name is no default for its checks.
  const defaults = { ...suite, values: { ...values, name: undefined } };
  return checks.map(
    (data, index) =>
      new StatedCheck(defaults, layerOf(viewOf(suite.file, ['checks', index], data), suite.folder, checkSchema)),
  );
}
