// One ES module with some bots, the rules and `createPlayer`. Whatever several bots share is in it once.
import { readFileSync } from 'node:fs';
import { builtinModules } from 'node:module';
import { build, type Plugin } from 'esbuild';
import { InputError } from '../../base/errors.ts';
import { packagePath } from '../../files/package.ts';
import type { Pool } from '../../games/index.ts';
import { inlineAssets } from '../../roster/assets.ts';
import { builtinNames, builtinPath } from '../../roster/builtins.ts';
import { explained, RESOLVING } from '../../roster/bundle.ts';
import { sha256 } from '../../roster/hash.ts';
import { BINARY_FILE, builtinBots, SDK_IMPORT } from '../../roster/plugins.ts';
import { nodeUseIn, portableCodeOf } from '../../roster/portable.ts';
import type { BotVersion, Entrant, ModuleCode } from '../../roster/types.ts';
import { codeOfGame } from '../../sdk/game-code.ts';
import { SDK_GLOBAL } from '../../sdk/profile.ts';

const IS_RESOLVING = 'resolving';

const quoted = (value: unknown): string => JSON.stringify(value);

/** Modules that exist only for this build, each under the hash of its content. */
class VirtualModules {
  readonly #contents = new Map<string, string | Buffer>();

  readonly plugin: Plugin = {
    name: 'virtual',
    setup: (builder) => {
      builder.onResolve({ filter: SDK_IMPORT }, () => ({ path: packagePath('dist/sdk.js') }));
      builder.onResolve({ filter: /^virtual:/ }, ({ path }) => ({ path, namespace: 'virtual' }));
      builder.onLoad({ filter: /./, namespace: 'virtual' }, ({ path }) => {
        const contents = this.#contents.get(path);
        return { contents, loader: typeof contents === 'string' ? 'js' : 'binary' };
      });
      // The bytes are there once, and each importer gets a copy that it may change.
      builder.onResolve({ filter: BINARY_FILE }, async ({ path, importer, kind, resolveDir, pluginData }) => {
        if (pluginData === IS_RESOLVING) return undefined;
        const { path: file, errors } = await builder.resolve(path, { kind, resolveDir, pluginData: IS_RESOLVING });
        return { path: file, errors, suffix: `?${sha256(importer)}` };
      });
      builder.onLoad({ filter: BINARY_FILE }, ({ path }) => ({
        contents: `import bytes from ${this.add(readFileSync(path))}; export default bytes.slice();`,
      }));
    },
  };

  /** Returns what imports it. */
  add(content: string | Buffer): string {
    const path = `virtual:${sha256(content)}`;
    this.#contents.set(path, content);
    return quoted(path);
  }

  /** A stored bundle can share its files with other bots, but not its code. */
  addBundle(code: ModuleCode): string {
    const imports = ["import * as __sdk from 'triangle-arena';"];
    const body = inlineAssets(code)
      .replace(`globalThis.${SDK_GLOBAL}`, '__sdk')
      .replaceAll(/__toBinary\("([^"]*)"\)/g, (_, text: string) => {
        const name = `__bytes${imports.length}`;
        imports.push(`import ${name} from ${this.add(Buffer.from(text, 'base64'))};`);
        return `${name}.slice()`;
      });
    return this.add([...imports, body].join('\n'));
  }
}

/** Undefined for a stored version and a git revision. */
function sourceFileOf({ origin, source }: BotVersion): string | undefined {
  if (origin) return origin.revision === null ? origin.path : undefined;
  return builtinNames().includes(source.toLowerCase()) ? builtinPath(source.toLowerCase()) : undefined;
}

function gameExpression(pool: Pool): string {
  const game = codeOfGame(pool);
  if (!game) return quoted(pool.game);
  return `((loaded) => (${game.code}\n(loaded, loaded.exports, () => sdk), loaded.exports.default))({ exports: {} })`;
}

function entryOf(entrants: readonly Entrant[], pool: Pool, modules: VirtualModules): string {
  const imports = new Map<string, string>();
  const bots = entrants.map((entrant) => {
    const { label, params, limits = {}, hash, version } = entrant;
    const code = portableCodeOf(entrant);
    if (!imports.has(hash)) {
      const use = nodeUseIn(code);
      if (use !== undefined) throw new InputError(`Bot "${label}" uses "${use}", which only Node has.`);
      const file = sourceFileOf(version);
      imports.set(hash, `import bot${hash} from ${file === undefined ? modules.addBundle(code) : quoted(file)};`);
    }
    return `{ bot: bot${hash}, ...${quoted({ label, params, limits })} }`;
  });
  return `import * as sdk from 'triangle-arena';
    import { opponentsOf } from ${quoted(packagePath('dist/opponents.js'))};
    ${[...imports.values()].join('\n')}
    export const { bots, createPlayer, describePosition } =
      opponentsOf([${bots.join()}], { game: ${gameExpression(pool)}, rules: ${quoted(pool.rules)} });`;
}

/** Throws an InputError with the reason if a bot needs Node. */
export async function opponentsModule(entrants: readonly Entrant[], pool: Pool): Promise<string> {
  const modules = new VirtualModules();
  const { outputFiles } = await build({
    ...RESOLVING,
    stdin: { contents: entryOf(entrants, pool, modules), resolveDir: process.cwd() },
    write: false,
    format: 'esm',
    target: 'es2022',
    minify: true,
    keepNames: true,
    // Others' code goes out with the notices that its licences ask for.
    legalComments: 'eof',
    define: { 'process.env.NODE_ENV': 'undefined' },
    // What is left of these is asked for only after a look at the platform.
    external: ['node:*', ...builtinModules],
    plugins: [builtinBots, modules.plugin],
  }).catch((error: unknown) => Promise.reject(explained(error, process.cwd())));
  return outputFiles[0].text;
}
