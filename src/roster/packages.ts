// A package that loads files of its own, such as a native addon, cannot be bundled. It is used where it is installed.
import { readFileSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Metafile } from 'esbuild';
import { resolve as resolveImport } from 'import-meta-resolve';
import { attempt, InputError } from '../base/errors.ts';
import { packagePath } from '../files/package.ts';

/** What a bundle imports of an installed package. */
export interface PackageUse {
  readonly specifier: string;
  readonly version: string;
  /** The folder that it was found from. */
  readonly from: string;
}

/** The arena's library, for a bot that takes more from it than the SDK. It is this release's, so it has no version. */
export const LIBRARY: PackageUse = { specifier: 'triangle-arena', version: '', from: '' };

const IN_PACKAGE = /^(.*)\/node_modules\/((?:@[^/]+\/)?[^/]+)\//;
const OWN_PLACE = /\b__dirname\b|\b__filename\b|\bimport\.meta\.(?:url|dirname|filename|resolve)\b/;

const placeOf = (path: string): string[] => IN_PACKAGE.exec(path.replaceAll(sep, '/')) ?? [];

/** Undefined for a file of the bot's own. */
export function packageOf(path: string): string | undefined {
  return placeOf(path).at(2);
}

/** As Node finds it. Undefined for what is no installed code. */
export function findPackage(specifier: string, folder: string): (PackageUse & { readonly file: string }) | undefined {
  return attempt(() => {
    const file = fileURLToPath(resolveImport(specifier, pathToFileURL(join(folder, sep)).href));
    const [root, from] = placeOf(file);
    const { version = '' } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')) as { version?: string };
    return /\.[cm]?js$/.test(file) ? { specifier, version, from, file } : undefined;
  });
}

/** The packages that a bot imports and that look for files beside their own, unless the bot hands them their WebAssembly. */
export function selfLocatingPackages({ inputs }: Metafile, code: string, folder: string): Set<string> {
  if (!OWN_PLACE.test(code)) return new Set();
  const packageAt = (input: string): string | undefined => packageOf(resolve(folder, input));
  const locatesItself = (entry: string): boolean => {
    const reached = new Set([entry]);
    for (const input of reached)
      for (const { path, external } of inputs[input].imports) if (!external) reached.add(path);
    return [...reached].some(
      (input) => packageAt(input) && OWN_PLACE.test(readFileSync(resolve(folder, input), 'latin1')),
    );
  };
  const all = Object.keys(inputs);
  const supplied = all.filter((input) => input.endsWith('.wasm')).map(packageAt);
  const entries = all
    .filter((input) => packageAt(input) === undefined)
    .flatMap((input) => inputs[input].imports.filter(({ external }) => !external).map(({ path }) => path))
    .filter((entry) => !supplied.includes(packageAt(entry)) && packageAt(entry) && locatesItself(entry));
  return new Set(entries.flatMap((entry) => packageAt(entry) ?? []));
}

/** It is part of the bundle's code, and so the version is part of its hash. */
export function keyOf({ specifier, version }: PackageUse): string {
  return `${specifier}@${version}`;
}

function fileOf(use: PackageUse): string {
  if (use.specifier === LIBRARY.specifier) return packagePath('dist/index.js');
  const found = [use.from, process.cwd()].flatMap((folder) => findPackage(use.specifier, folder) ?? []);
  const same = found.find(({ version }) => version === use.version);
  if (same) return same.file;
  const instead = found.length > 0 ? `, and finds version ${found[0].version}` : '';
  throw new InputError(
    `It needs "${use.specifier}" ${use.version}, which cannot be stored with it${instead}. Install that in the working folder.`,
  );
}

/** To follow a bundle's code. Throws an InputError unless the same versions are installed. */
export function linkPackages({ packages = [] }: { readonly packages?: readonly PackageUse[] }): string {
  const imports = packages.map(
    (use, at) => `import * as __package${at} from ${JSON.stringify(pathToFileURL(fileOf(use)))};`,
  );
  const byKey = packages.map((use, at) => `${JSON.stringify(keyOf(use))}: __package${at}`);
  return `${imports.join('\n')}\nfunction __getPackage(key) { return { ...{ ${byKey.join()} }[key], __esModule: true }; }`;
}
