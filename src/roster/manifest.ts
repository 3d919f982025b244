import { dirname, parse } from 'node:path';
import { z } from 'zod';
import { at } from '../base/errors.ts';
import { checkFile } from '../files/schema.ts';
import { readYaml } from '../files/yaml.ts';
import { checkParamSpecs, type ParamSpecs } from '../sdk/params.ts';
import { programCode, splitCommand } from './program.ts';
import type { BotVersion } from './types.ts';

const word = z.union([z.string(), z.number()], 'expected text').transform(String);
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

const manifest = z.strictObject({
  name: word.optional(),
  description: z.string().optional(),
  command: z.union([z.string(), z.array(word).min(1)], 'expected a command, as text or as a list of words'),
  files: words.nullish(),
  games: words.nullish(),
  params: z.record(z.string(), param).nullish(),
});

/** Reads the manifest of a program, which then runs in the manifest's folder. */
export function readManifest(path: string): Omit<BotVersion, 'source'> {
  const file = readYaml(path, 'manifest');
  const data = checkFile(file, manifest, [...Object.keys(manifest.shape), ...Object.keys(param.shape)]);
  const params = (data.params ?? {}) as ParamSpecs;
  for (const [name, spec] of Object.entries(params)) {
    at(file.placeOf(['params', name]), () => checkParamSpecs({ [name]: spec }));
  }
  const games = data.games?.map((game) => game.trim().toLowerCase());
  const command = at(file.placeOf(['command']), () =>
    typeof data.command === 'string' ? splitCommand(data.command) : data.command,
  );
  const code = at(file.placeOf(['files']), () => programCode(command, dirname(path), data.files ?? []));
  const name = data.name ?? parse(path).name;
  return { name, code, profile: { name, description: data.description, games, params } };
}
