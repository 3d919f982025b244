import { realpathSync } from 'node:fs';
import { builtinModules } from 'node:module';
import { dirname, join, relative, resolve } from 'node:path';
import type { BuildFailure, BuildOptions, Message, Metafile, OutputFile } from 'esbuild';
import { InputError } from '../base/errors.ts';
import * as sdk from '../embed/index.ts';
import { isFile } from '../files/files.ts';
import type { Assets } from './assets.ts';
import { esbuild } from './esbuild.ts';
import { hashOfBundle } from './hash.ts';
import { LIBRARY, packageOf, selfLocatingPackages, type PackageUse } from './packages.ts';
import { builtinBots, collectingAssets, collectingPackages, sdkFromHost } from './plugins.ts';

/** A bot module with all its imports but the SDK, as one ES module for Node or a browser. */
export interface Bundle {
  readonly hash: string;
  readonly code: string;
  readonly sourceMap: string;
}

export interface BotBundle extends Bundle {
  readonly assets?: Assets;
  readonly packages?: readonly PackageUse[];
}

interface Bundled {
  readonly bundle: BotBundle;
  readonly metafile: Metafile;
}

const SDK_USE = /\bimport_triangle_arena\d*\.(\w+)/g;

function describeProblem({ text, location }: Message, folder: string): string {
  if (!location) return text;
  const advice = text.includes('".node"') ? '. A native addon cannot be bundled: install it as a package.' : '';
  const file = relative(process.cwd(), resolve(folder, location.file));
  return `${file}:${location.line}:${location.column + 1}: ${text}${advice}`;
}

/** How a bot's imports are found and read. */
export const RESOLVING = {
  bundle: true,
  platform: 'neutral',
  mainFields: ['module', 'main'],
  loader: { '.wasm': 'binary', '.bin': 'binary', '.csv': 'text' },
  legalComments: 'none',
  logLevel: 'silent',
} satisfies BuildOptions;

function optionsFor(path: string): BuildOptions & { write: false; absWorkingDir: string } {
  const entry = realpathSync(path);
  const folder = dirname(entry);
  return {
    entryPoints: [entry],
    absWorkingDir: folder,
    outfile: join(folder, 'bundle.js'),
    write: false,
    ...RESOLVING,
    target: 'node20',
    minifyWhitespace: true,
    sourcemap: 'external',
  };
}

function bundleOf({ outputFiles }: { outputFiles: readonly OutputFile[] }, assets: Assets = {}): Bundle {
  const output = (suffix: string): string => outputFiles.find((file) => file.path.endsWith(suffix))?.text ?? '';
  // The two names are equally long, which keeps the source map right.
  const code = Object.keys(assets).reduce(
    (text, hash) => text.replaceAll(`__toBinary("${hash}")`, `__getAsset("${hash}")`),
    output('.js'),
  );
  const texts = { code, sourceMap: output('.map') };
  return { hash: hashOfBundle(texts), ...texts };
}

/** Turns the bundler's failure into an InputError with places. */
export function explained(error: unknown, folder: string): unknown {
  const problems = (error as Partial<BuildFailure>).errors?.slice(0, 5);
  if (!problems) return error;
  return new InputError(`It does not compile.\n${problems.map((each) => describeProblem(each, folder)).join('\n')}`);
}

async function bundleLeavingOut(path: string, isLeftOut: (name: string) => boolean): Promise<Bundled> {
  const assets: Record<string, string> = {};
  const uses = new Map<string, PackageUse>();
  const plugins = [builtinBots, collectingPackages(uses, isLeftOut), sdkFromHost, collectingAssets(assets)];
  const external = ['node:*', ...builtinModules];
  const options = { ...optionsFor(path), format: 'esm' as const, external, plugins, metafile: true as const };
  // What a package offers to every platform comes first, since that runs in a browser too.
  const { build } = esbuild();
  const result = await build(options).catch(() => build({ ...options, conditions: ['node'] }));
  const bundle = {
    ...bundleOf(result, assets),
    ...(Object.keys(assets).length > 0 && { assets }),
    ...(uses.size > 0 && { packages: [...uses.values()] }),
  };
  return { bundle, metafile: result.metafile };
}

/** Bundles all that can be bundled. It tries again without the packages that fail, or that look for their own files. */
async function bundleMost(path: string, folder: string): Promise<Bundled> {
  const isInstalled = (name: string): boolean => name !== LIBRARY.specifier;
  const first = await bundleLeavingOut(path, () => false).catch((error: unknown) => {
    const isOfPackage = ({ location }: Message): boolean =>
      packageOf(resolve(folder, location?.file ?? '')) !== undefined;
    if (!(error as Partial<BuildFailure>).errors?.some(isOfPackage)) throw error;
    return bundleLeavingOut(path, isInstalled);
  });
  const { code, packages } = first.bundle;
  const leftOut = selfLocatingPackages(first.metafile, code, folder);
  if (Array.from(code.matchAll(SDK_USE)).some(([, name]) => !(name in sdk))) leftOut.add(LIBRARY.specifier);
  if (leftOut.size === 0) return first;
  return bundleLeavingOut(path, (name) => leftOut.has(name) || (packages !== undefined && isInstalled(name)));
}

/** Comments, layout, and the names and places of its files are no part of the hash. */
export async function bundleWithFiles(path: string): Promise<{ bundle: BotBundle; files: string[] }> {
  const folder = dirname(realpathSync(path));
  try {
    const { bundle, metafile } = await bundleMost(path, folder);
    const files = Object.keys(metafile.inputs).map((file) => resolve(folder, file));
    return { bundle, files: files.filter(isFile) };
  } catch (error) {
    throw explained(error, folder);
  }
}

export async function bundleModule(path: string): Promise<Bundle> {
  return (await bundleWithFiles(path)).bundle;
}

/** The same for a game, in the form of `GameCode`. A game runs in browsers too, so it gets none of Node's modules. */
export function bundleGame(path: string): Bundle {
  const options = optionsFor(path);
  // Only strict code throws when it changes a frozen position.
  const wrapping = { banner: { js: '(function(module,exports,require){"use strict";' }, footer: { js: '})' } };
  const forBrowser: BuildOptions = { format: 'cjs', external: ['triangle-arena'], conditions: ['browser'] };
  try {
    return bundleOf(esbuild().buildSync({ ...wrapping, ...forBrowser, ...options }));
  } catch (error) {
    throw explained(error, options.absWorkingDir);
  }
}
