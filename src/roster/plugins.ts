// What a bot's bundle leaves out: the SDK, large files, and packages that cannot be bundled.
import { readFileSync, statSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import type { Plugin } from 'esbuild';
import { packagePath } from '../files/package.ts';
import { SDK_GLOBAL } from '../sdk/profile.ts';
import { keepAsset, MAX_ASSET_MB, MAX_INLINED_BYTES } from './assets.ts';
import { sha256 } from './hash.ts';
import { findPackage, keyOf, LIBRARY, packageOf, type PackageUse } from './packages.ts';

/** Files that are imported as bytes. */
export const BINARY_FILE = /\.(wasm|bin|onnx|npy|npz|safetensors)$/;
export const SDK_IMPORT = /^triangle-arena(\/sdk)?$/;

export const builtinBots: Plugin = {
  name: 'bots',
  setup(builder) {
    builder.onResolve({ filter: /^triangle-arena\/bots$/ }, () => ({ path: packagePath('bots/lib/index.ts') }));
  },
};

export const sdkFromHost: Plugin = {
  name: 'sdk',
  setup(builder) {
    builder.onResolve({ filter: SDK_IMPORT }, () => ({ path: 'triangle-arena', namespace: 'sdk' }));
    builder.onLoad({ filter: /./, namespace: 'sdk' }, () => ({
      contents: `module.exports = globalThis.${SDK_GLOBAL};`,
    }));
  },
};

/** An asset is bundled as the bytes whose base64 is its hash, so that the code names it. */
export function collectingAssets(assets: Record<string, string>): Plugin {
  return {
    name: 'assets',
    setup(builder) {
      builder.onLoad({ filter: BINARY_FILE }, ({ path }) => {
        const { size } = statSync(path);
        if (size > MAX_ASSET_MB * 2 ** 20) return { errors: [{ text: `The file is larger than ${MAX_ASSET_MB} MB.` }] };
        const bytes = readFileSync(path);
        if (size <= MAX_INLINED_BYTES) return { contents: bytes, loader: 'binary' };
        const hash = sha256(bytes);
        assets[hash] = keepAsset(hash, () => bytes);
        return { contents: Buffer.from(hash, 'base64'), loader: 'binary' };
      });
    },
  };
}

export function collectingPackages(uses: Map<string, PackageUse>, isLeftOut: (name: string) => boolean): Plugin {
  const useOf = (specifier: string, folder: string): PackageUse | undefined => {
    if (specifier === LIBRARY.specifier) return isLeftOut(specifier) ? LIBRARY : undefined;
    const found = isBuiltin(specifier) || SDK_IMPORT.test(specifier) ? undefined : findPackage(specifier, folder);
    return found && isLeftOut(packageOf(found.file) as string)
      ? { specifier, version: found.version, from: found.from }
      : undefined;
  };
  return {
    name: 'packages',
    setup(builder) {
      builder.onResolve({ filter: /^[^./]/ }, ({ path, resolveDir, kind, namespace }) => {
        if (namespace === 'imported') return { path, namespace: 'installed' };
        const use = useOf(path, resolveDir);
        if (!use) return undefined;
        uses.set(keyOf(use), use);
        return { path: keyOf(use), namespace: kind === 'require-call' ? 'required' : 'imported' };
      });
      // Through a module of no package, the default export means the same whatever the type of the bot's package.
      const forms = {
        imported: (key: string) => `export * from ${key}; export { default } from ${key};`,
        installed: (key: string) => `module.exports = __getPackage(${key});`,
        required: (key: string) => `module.exports = __getPackage(${key}).default ?? __getPackage(${key});`,
      };
      for (const [namespace, form] of Object.entries(forms)) {
        builder.onLoad({ filter: /./, namespace }, ({ path }) => ({ contents: form(JSON.stringify(path)) }));
      }
    },
  };
}
