// Reads one version of a bot from its files, and finds out that it loads.
import { dirname, parse, resolve } from 'node:path';
import { requireFile } from '../files/files.ts';
import { SDK_VERSION } from '../sdk/profile.ts';
import { DEFAULT_GAME } from '../games/index.ts';
import { playVersionsOf } from './builtins.ts';
import { bundleWithFiles, type BotBundle } from './bundle.ts';
import type { Checkout } from './git/checkout.ts';
import { commitAt, workingCommit } from './git/origin.ts';
import { builtinBundle } from './prebuilt.ts';
import { splitCommand } from './programs/command.ts';
import { pathsOf } from './programs/files.ts';
import { RELEASED_BOTS } from './released.ts';
import { isSealed } from './sealed.ts';
import type { BotSpec } from './spec.ts';
import type { BotVersion, Loader, ModuleCode } from './types.ts';

export type Unnamed = Omit<BotVersion, 'source'>;

interface Read {
  readonly version: Unnamed;
  /** All that it was made of. */
  readonly files: readonly string[];
}

const moduleCode = (bundle: BotBundle): ModuleCode => ({ kind: 'module', sdkVersion: SDK_VERSION, ...bundle });

async function readModule(path: string, { params }: BotSpec, loader: Loader, checkout?: Checkout): Promise<Read> {
  requireFile(path, 'module');
  const { bundle, files: sources } = await bundleWithFiles(path);
  const bundled = moduleCode(bundle);
  if (checkout) (await import('./git/revision.ts')).requireOfRevision(sources, checkout);
  const revision = checkout && { ...checkout, sources };
  const { code, profile, files } = isSealed(bundled)
    ? { code: bundled, profile: await loader.inspect(bundled), files: [] }
    : await (await import('./inputs/survey.ts')).surveyModule(bundled, Object.values(params), loader, revision);
  return { version: { name: profile.name ?? parse(path).name, code, profile }, files: [...sources, ...files] };
}

async function readProgram(path: string, { params }: BotSpec, loader: Loader, checkout?: Checkout): Promise<Read> {
  const { readCode, ...manifest } = (await import('./programs/manifest.ts')).readManifest(path, params);
  let unbuilt = readCode();
  if (checkout) {
    const { lendEnvironment, requireProgramOfRevision } = await import('./programs/at-revision.ts');
    if (lendEnvironment(unbuilt, checkout)) unbuilt = readCode();
    requireProgramOfRevision(unbuilt, checkout);
  }
  const code = await loader.build(unbuilt, readCode);
  await loader.inspect(code);
  return { version: { ...manifest, code }, files: [resolve(path), ...pathsOf(code)] };
}

export async function builtinVersion(name: string, loader: Loader, game: string = DEFAULT_GAME): Promise<Unnamed> {
  const { hashIn, ...bundle } = await builtinBundle(name);
  const code = moduleCode({ ...bundle, hash: hashIn(game) });
  const isChanged = Object.values(playVersionsOf(name)).some((version) => version !== 1);
  const keepsStoredCode = isChanged && code.hash === RELEASED_BOTS[name]?.hash;
  // The stored code plays then, so the worker must not know today's by that hash.
  const profile = await loader.inspect(keepsStoredCode ? moduleCode(bundle) : code);
  return { name: profile.name ?? name, code, profile, ...(keepsStoredCode && { keepsStoredCode }) };
}

export async function commandVersion(command: string, folder: string, loader: Loader): Promise<Unnamed> {
  const { programCode, programName } = await import('./programs/code.ts');
  const code = programCode({ command: splitCommand(command, folder), folder });
  await loader.inspect(code);
  const origin = { path: `exec:${command}`, revision: null, ...workingCommit(folder, pathsOf(code)) };
  return { name: programName(code), code, profile: { params: {} }, origin };
}

/** A module or a manifest, in the working tree or at a revision. */
export async function fileVersion(spec: BotSpec, path: string, loader: Loader): Promise<Unnamed> {
  const { kind, version: revision } = spec;
  const read = kind === 'manifest' ? readProgram : readModule;
  if (revision === undefined) {
    const { version, files } = await read(path, spec, loader);
    return { ...version, origin: { path: resolve(path), revision: null, ...workingCommit(dirname(path), files) } };
  }
  const { atRevision, pathsInCheckouts } = await import('./git/revision.ts');
  // A program runs from its files, whereas a module is bundled where none of today's settings lie above it.
  return atRevision({ path, revision, keepsFiles: kind === 'manifest' }, async (then, checkout) => {
    const { version, files } = await read(then, spec, loader, checkout);
    const commit = commitAt(checkout.root, checkout.commit);
    return {
      ...version,
      origin: { path: resolve(path), revision, ...commit, dirty: false, files: pathsInCheckouts(files, checkout) },
    };
  });
}
