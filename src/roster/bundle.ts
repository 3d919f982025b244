import { realpathSync } from 'node:fs';
import { builtinModules } from 'node:module';
import { dirname, join, relative, resolve } from 'node:path';
import { build, type BuildFailure, type Message, type Plugin } from 'esbuild';
import { InputError } from '../errors.ts';
import { SDK_GLOBAL } from '../sdk/load.ts';
import { sha256 } from './hash.ts';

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

/** Comments, layout and the folder's place on disk are no part of the hash. */
export async function bundleModule(path: string): Promise<Bundle> {
  const entry = realpathSync(path);
  const folder = dirname(entry);
  try {
    const { outputFiles } = await build({
      entryPoints: [entry],
      absWorkingDir: folder,
      outfile: join(folder, 'bundle.js'),
      write: false,
      bundle: true,
      format: 'esm',
      platform: 'neutral',
      mainFields: ['module', 'main'],
      target: 'node20',
      external: ['node:*', ...builtinModules],
      loader: { '.wasm': 'binary', '.bin': 'binary', '.csv': 'text' },
      minifyWhitespace: true,
      legalComments: 'none',
      sourcemap: 'external',
      plugins: [sdkFromHost],
      logLevel: 'silent',
    });
    const output = (suffix: string): string => outputFiles.find((file) => file.path.endsWith(suffix))?.text ?? '';
    return { hash: sha256(output('.js')), code: output('.js'), sourceMap: output('.map') };
  } catch (error) {
    const problems = (error as Partial<BuildFailure>).errors?.slice(0, 5);
    if (!problems) throw error;
    throw new InputError(`It does not compile.\n${problems.map((each) => describeProblem(each, folder)).join('\n')}`);
  }
}
