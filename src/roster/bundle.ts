import { realpathSync } from 'node:fs';
import { builtinModules } from 'node:module';
import { dirname, join, relative, resolve } from 'node:path';
import {
  build,
  buildSync,
  type BuildFailure,
  type BuildOptions,
  type BuildResult,
  type Message,
  type OutputFile,
  type Plugin,
} from 'esbuild';
import { InputError } from '../base/errors.ts';
import { isFile } from '../files/files.ts';
import { SDK_GLOBAL } from '../sdk/load.ts';
import { hashOfBundle } from './hash.ts';

/** A bot module with all its imports but the SDK, as one ES module for Node or a browser. */
export interface Bundle {
  readonly hash: string;
  readonly code: string;
  readonly sourceMap: string;
}

const sdkFromHost: Plugin = {
  name: 'sdk',
  setup(builder) {
    builder.onResolve({ filter: /^triangle-arena$/ }, ({ path }) => ({ path, namespace: 'sdk' }));
    builder.onLoad({ filter: /./, namespace: 'sdk' }, () => ({
      contents: `module.exports = globalThis.${SDK_GLOBAL};`,
    }));
  },
};

function describeProblem({ text, location }: Message, folder: string): string {
  if (!location) return text;
  const file = relative(process.cwd(), resolve(folder, location.file));
  return `${file}:${location.line}:${location.column + 1}: ${text}`;
}

function optionsFor(path: string): BuildOptions & { write: false; absWorkingDir: string } {
  const entry = realpathSync(path);
  const folder = dirname(entry);
  return {
    entryPoints: [entry],
    absWorkingDir: folder,
    outfile: join(folder, 'bundle.js'),
    write: false,
    bundle: true,
    platform: 'neutral',
    mainFields: ['module', 'main'],
    target: 'node20',
    loader: { '.wasm': 'binary', '.bin': 'binary', '.csv': 'text' },
    minifyWhitespace: true,
    legalComments: 'none',
    sourcemap: 'external',
    logLevel: 'silent',
  };
}

function bundleOf({ outputFiles }: { outputFiles: readonly OutputFile[] }): Bundle {
  const output = (suffix: string): string => outputFiles.find((file) => file.path.endsWith(suffix))?.text ?? '';
  const texts = { code: output('.js'), sourceMap: output('.map') };
  return { hash: hashOfBundle(texts), ...texts };
}

function explained(error: unknown, folder: string): unknown {
  const problems = (error as Partial<BuildFailure>).errors?.slice(0, 5);
  if (!problems) return error;
  return new InputError(`It does not compile.\n${problems.map((each) => describeProblem(each, folder)).join('\n')}`);
}

/** Comments, layout, and the names and places of its files are no part of the hash. */
export async function bundleWithFiles(path: string): Promise<{ bundle: Bundle; files: string[] }> {
  const options = optionsFor(path);
  const external = ['node:*', ...builtinModules];
  const attempt = (conditions?: string[]): Promise<BuildResult<{ write: false; metafile: true }>> =>
    build({ ...options, format: 'esm', external, plugins: [sdkFromHost], metafile: true, conditions });
  try {
    // What a package offers to every platform comes first, since that runs in a browser too.
    const result = await attempt().catch(() => attempt(['node']));
    const files = Object.keys(result.metafile.inputs).map((file) => resolve(options.absWorkingDir, file));
    return { bundle: bundleOf(result), files: files.filter(isFile) };
  } catch (error) {
    throw explained(error, options.absWorkingDir);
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
  try {
    return bundleOf(
      buildSync({ ...options, ...wrapping, format: 'cjs', external: ['triangle-arena'], conditions: ['browser'] }),
    );
  } catch (error) {
    throw explained(error, options.absWorkingDir);
  }
}
