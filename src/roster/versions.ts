// Reads one version of a bot from its files, and finds out that it loads.
import { existsSync } from 'node:fs';
import { basename, dirname, parse, relative, resolve, sep } from 'node:path';
import { InputError } from '../base/errors.ts';
import { requireFile } from '../files/files.ts';
import { SDK_VERSION, type BotProfile } from '../sdk/profile.ts';
import { builtinProfile } from './builtins.ts';
import { bundleWithFiles, type BotBundle } from './bundle.ts';
import { builtinBundle } from './prebuilt.ts';
import { commitAt, placeIfCommitted, workingCommit } from './git/origin.ts';
import { splitCommand } from './programs/command.ts';
import { filesOf } from './programs/files.ts';
import type { BotSpec } from './spec.ts';
import type { BotCode, BotVersion, ProgramCode } from './types.ts';

export interface Loader {
  /** Loads a module or starts a program, and throws an InputError if that fails. */
  inspect(code: BotCode): Promise<BotProfile>;
  /** Builds a program, and reads it again afterwards. */
  build(code: ProgramCode, after: () => ProgramCode): Promise<ProgramCode>;
}

export type Unnamed = Omit<BotVersion, 'source'>;

interface Read {
  readonly version: Unnamed;
  /** All that it was made of. */
  readonly files: readonly string[];
}

async function moduleVersion(bundle: BotBundle, name: string, loader: Loader): Promise<Unnamed> {
  const code: BotCode = { kind: 'module', sdkVersion: SDK_VERSION, ...bundle };
  const profile = await loader.inspect(code);
  return { name: profile.name ?? name, code, profile };
}

async function readModule(path: string, loader: Loader): Promise<Read> {
  requireFile(path, 'module');
  const { bundle, files } = await bundleWithFiles(path);
  return { version: await moduleVersion(bundle, parse(path).name, loader), files };
}

async function readProgram(path: string, loader: Loader): Promise<Read> {
  const { readCode, ...manifest } = (await import('./programs/manifest.ts')).readManifest(path);
  const code = await loader.build(readCode(), readCode);
  await loader.inspect(code);
  return { version: { ...manifest, code }, files: [basename(path), ...filesOf(code)] };
}

export async function builtinVersion(name: string, loader: Loader): Promise<Unnamed> {
  const version = await moduleVersion(await builtinBundle(name), name, loader);
  return { ...version, profile: builtinProfile(name, version.profile) };
}

export async function commandVersion(command: string, folder: string, loader: Loader): Promise<Unnamed> {
  const { programCode, programName } = await import('./programs/code.ts');
  const code = programCode({ command: splitCommand(command, folder), folder });
  await loader.inspect(code);
  const origin = { path: `exec:${command}`, revision: null, ...workingCommit(folder, filesOf(code)) };
  return { name: programName(code), code, profile: { params: {} }, origin };
}

/** As git names them, without those that lie elsewhere. */
function within(tree: string, folder: string, files: readonly string[]): string[] {
  const paths = files.map((file) => relative(tree, resolve(folder, file)).replaceAll(sep, '/'));
  return paths.filter((path) => !path.startsWith('../'));
}

/** A full path to a file of the repository would play today's code under the revision's name. */
function withinCheckout(code: ProgramCode, root: string, tree: string): ProgramCode {
  const texts = [...code.command, code.build ?? [], ...Object.values(code.env ?? {}), ...code.files].flat();
  const paths = texts.flatMap((text) => text.split(root).slice(1)).map((rest) => /^[^\s"':;]*/.exec(rest)![0]);
  const own = paths.find(
    (path) => /^([\\/]|$)/.test(path) && !path.includes('node_modules') && existsSync(tree + path),
  );
  if (own === undefined) return code;
  throw new InputError(
    `Its manifest names "${root}${own}", which is today's. Write the path from the manifest's folder.`,
  );
}

/** A module or a manifest, in the working tree or at a revision. */
export async function fileVersion(
  { kind, version: revision }: BotSpec,
  path: string,
  loader: Loader,
): Promise<Unnamed> {
  const isProgram = kind === 'manifest';
  const read = isProgram ? readProgram : readModule;
  if (revision === undefined) {
    const { version, files } = await read(path, loader);
    const origin = { path: resolve(path), revision: null, ...workingCommit(dirname(path), files) };
    const place = isProgram && origin.dirty === false ? placeIfCommitted(dirname(path)) : undefined;
    return { ...version, origin, checkout: place === undefined ? undefined : `${origin.commit}:${place}` };
  }
  const { atRevision } = await import('./git/revision.ts');
  // A program runs from its files, whereas a module's bundle is all that is needed later.
  return atRevision({ path, revision, keepsFiles: isProgram }, async ({ root, commit, tree, path: then }) => {
    const { version, files } = await read(then, {
      ...loader,
      build: (code, after) => loader.build(withinCheckout(code, root, tree), after),
    });
    const origin = {
      path: resolve(path),
      revision,
      ...commitAt(root, commit),
      dirty: false,
      files: within(tree, dirname(then), files),
    };
    return { ...version, origin, checkout: isProgram ? `${commit}:${relative(tree, dirname(then))}` : undefined };
  });
}
