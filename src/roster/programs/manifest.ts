import { dirname, parse } from 'node:path';
import { z } from 'zod';
import { at } from '../../base/errors.ts';
import { checkFile } from '../../files/schema.ts';
import { readYaml, type YamlFile } from '../../files/yaml.ts';
import { EXTRAS, type Extra } from '../../match/protocol.ts';
import type { BotProfile } from '../../sdk/profile.ts';
import { checkParamSpecs, resolveParams, type ParamSpecs } from '../../sdk/params.ts';
import type { ProgramCode } from '../types.ts';
import { programCode } from './code.ts';
import { splitCommand } from './command.ts';

const word = z.string('expected text');
const words = z.union([word.transform((one) => [one]), z.array(word)], 'expected text or a list');

const param = z.strictObject({
  default: z.union([z.number(), z.boolean(), z.string()], 'expected a number, true, false or text'),
  min: z.number().optional(),
  max: z.number().optional(),
  integer: z.boolean().optional(),
  log: z.boolean().optional(),
  choices: z.array(word).optional(),
  description: z.string().optional(),
});

const command = z.union([z.string(), z.array(word).min(1)], 'expected a command, as text or as a list of words');
const lowered = word.transform((text) => text.trim().toLowerCase());
const EXTRA_NAMES = Object.keys(EXTRAS) as Extra[];

const manifest = z.strictObject({
  name: word.optional(),
  description: word.optional(),
  command,
  build: command.nullish(),
  env: z.record(z.string().regex(/^[^=\0]+$/), word).nullish(),
  files: words.nullish(),
  extras: words
    .transform((list) => list.flatMap((text) => text.split(/[\s,]+/)))
    .pipe(z.array(lowered.pipe(z.enum(EXTRA_NAMES, `expected some of ${EXTRA_NAMES.join(', ')}`))))
    .nullish(),
  'other-lines': lowered.pipe(z.enum(['log', 'forfeit'], 'expected log or forfeit')).nullish(),
  games: words.nullish(),
  params: z.record(z.string(), param).nullish(),
});

export interface Manifest {
  readonly name: string;
  readonly profile: BotProfile;
  /** As its files are at the time. */
  readonly readCode: () => ProgramCode;
}

/** Only a parameter's own figures are numbers and switches. All else is text, as it was typed. */
function typedParams({ data, valueAt }: YamlFile): unknown {
  const isMapping = (value: unknown): value is object => Object(value) === value && !Array.isArray(value);
  if (!isMapping(data.params)) return data.params;
  const typed = Object.entries(data.params).map(([name, spec]: [string, unknown]) => {
    if (!isMapping(spec)) return [name, spec];
    const keys = ['min', 'max', 'integer', 'log', ...('choices' in spec ? [] : ['default'])].filter(
      (key) => key in spec,
    );
    return [name, { ...spec, ...Object.fromEntries(keys.map((key) => [key, valueAt(['params', name, key])])) }];
  });
  return Object.fromEntries(typed);
}

/** Reads the manifest of a program, which then runs in the manifest's folder. */
export function readManifest(path: string, given: Readonly<Record<string, string>> = {}): Manifest {
  const file = readYaml(path, 'manifest');
  const typed = { ...file, data: { ...file.data, params: typedParams(file) } };
  const data = checkFile(typed, manifest, [...Object.keys(manifest.shape), ...Object.keys(param.shape)]);
  const params = (data.params ?? {}) as ParamSpecs;
  for (const [name, spec] of Object.entries(params)) {
    at(file.placeOf(['params', name]), () => checkParamSpecs({ [name]: spec }));
  }
  const folder = dirname(path);
  const env = Object.entries(data.env ?? {}).toSorted(([one], [other]) => (one < other ? -1 : 1));
  const extras = EXTRA_NAMES.filter((extra) => data.extras?.includes(extra));
  const recipe = {
    command: at(file.placeOf(['command']), () =>
      typeof data.command === 'string' ? splitCommand(data.command, folder) : data.command,
    ),
    folder,
    ownsFolder: true,
    defaults: Object.keys(params).length > 0 ? resolveParams(params) : undefined,
    values: Object.values({ ...resolveParams(params), ...given }).map(String),
    files: data.files ?? [],
    build: data.build || undefined,
    env: env.length > 0 ? Object.fromEntries(env) : undefined,
    extras: extras.length > 0 ? extras : undefined,
    logsOtherLines: data['other-lines'] === 'log' || undefined,
  };
  const name = data.name ?? parse(path).name;
  const games = data.games?.map((game) => game.trim().toLowerCase());
  return {
    name,
    profile: { name, description: data.description, games, params },
    readCode: () => at(file.placeOf(['files']), () => programCode(recipe)),
  };
}
