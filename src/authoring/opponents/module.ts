// One ES module with some bots, the rules and `createPlayer`. Whatever several bots share is in it once. Their code lies
// in a function, so that each player gets modules of its own, as each seat does in the arena.
import { readFileSync } from 'node:fs';
import { builtinModules } from 'node:module';
import { build, type BuildOptions, type Plugin } from 'esbuild';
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

const quoted = (value: unknown): string => JSON.stringify(value);

/** The bots' modules. They find the SDK in `__sdk`, and the content of binary files in `__bytes`. */
class BotModules {
  /** By hash. */
  readonly bytes = new Map<string, Buffer>();
  readonly #stored = new Map<string, string>();

  readonly plugin: Plugin = {
    name: 'bots',
    setup: (builder) => {
      builder.onResolve({ filter: SDK_IMPORT }, () => ({ path: 'sdk', namespace: 'sdk' }));
      builder.onLoad({ filter: /./, namespace: 'sdk' }, () => ({ contents: 'module.exports = __sdk;' }));
      builder.onResolve({ filter: /^stored:/ }, ({ path }) => ({ path, namespace: 'stored' }));
      builder.onLoad({ filter: /./, namespace: 'stored' }, ({ path }) => ({ contents: this.#stored.get(path) }));
      builder.onLoad({ filter: BINARY_FILE }, ({ path }) => ({
        contents: `export default ${this.#copyOf(readFileSync(path))};`,
      }));
    },
  };

  /** A stored bundle can share its files with other bots, but not its code. Returns the path that imports it. */
  addStored(code: ModuleCode): string {
    const text = inlineAssets(code)
      .replace(`globalThis.${SDK_GLOBAL}`, '__sdk')
      .replaceAll(/__toBinary\("([^"]*)"\)/g, (_, base64: string) => this.#copyOf(Buffer.from(base64, 'base64')));
    this.#stored.set(`stored:${code.hash}`, text);
    return `stored:${code.hash}`;
  }

  /** The bytes are there once, and each player gets a copy that it may change. */
  #copyOf(content: Buffer): string {
    this.bytes.set(sha256(content), content);
    return `__bytes[${quoted(sha256(content))}].slice()`;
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
  return `((loaded) => (${game.code}\n(loaded, loaded.exports, () => __sdk), loaded.exports.default))({ exports: {} })`;
}

async function bundled(contents: string, plugins: Plugin[], options: BuildOptions): Promise<string> {
  const { outputFiles } = await build({
    ...RESOLVING,
    stdin: { contents, resolveDir: process.cwd() },
    format: 'esm',
    target: 'es2022',
    define: { 'process.env.NODE_ENV': 'undefined' },
    // What is left of these is asked for only after a look at the platform.
    external: ['node:*', ...builtinModules],
    plugins,
    ...options,
    write: false,
  }).catch((error: unknown) => Promise.reject(explained(error, process.cwd())));
  return outputFiles[0].text;
}

/** Code that sets `__loaders`: for each hash, a function that evaluates that bot's module and no other. */
function codeOfBots(entrants: readonly Entrant[], modules: BotModules): Promise<string> {
  const loaders = [...new Map(entrants.map((entrant) => [entrant.hash, entrant])).values()].map((entrant) => {
    const code = portableCodeOf(entrant);
    const use = nodeUseIn(code) ?? (Object.keys(code.inputs?.variables ?? {}).length > 0 ? 'process.env' : undefined);
    if (use !== undefined) throw new InputError(`Bot "${entrant.label}" uses "${use}", which only Node has.`);
    return `${quoted(entrant.hash)}: () => import(${quoted(sourceFileOf(entrant.version) ?? modules.addStored(code))})`;
  });
  return bundled(`__loaders = { ${loaders.join()} };`, [builtinBots, modules.plugin], { legalComments: 'inline' });
}

/** The first pool is the default. Throws an InputError with the reason if a bot needs Node. */
export async function opponentsModule(entrants: readonly Entrant[], pools: readonly Pool[]): Promise<string> {
  const modules = new BotModules();
  const code = await codeOfBots(entrants, modules);
  const files = [...modules.bytes.keys()].toSorted();
  const bots = entrants.map(
    ({ label, params, limits, byRules, hash }) =>
      `{ load: () => load(${quoted(hash)}), ...${quoted({ label, params, limits, byRules })} }`,
  );
  const games = new Map(pools.map((pool) => [pool.game, `${quoted(pool.game)}: ${gameExpression(pool)}`]));
  const usual = pools.map(({ game, rules }) => `{ game: games[${quoted(game)}], rules: ${quoted(rules)} }`);
  const entry = `import { opponentsOf, sdk as __sdk } from ${quoted(packagePath('dist/opponents.js'))};
    ${files.map((hash) => `import bytes${hash} from 'bytes:${hash}';`).join('\n')}
    const __bytes = { ${files.map((hash) => `${quoted(hash)}: bytes${hash}`).join()} };
    async function load(__hash) {
      let __loaders;
      ${code}
      return (await __loaders[__hash]()).default;
    }
    export const { bots, createPlayer, describePosition, nextLevel } =
      ((games) => opponentsOf([${bots.join()}], [${usual.join()}]))({ ${[...games.values()].join()} });`;
  const bytes: Plugin = {
    name: 'bytes',
    setup(builder) {
      builder.onResolve({ filter: /^bytes:/ }, ({ path }) => ({
        path: path.slice('bytes:'.length),
        namespace: 'bytes',
      }));
      builder.onLoad({ filter: /./, namespace: 'bytes' }, ({ path }) => ({
        contents: modules.bytes.get(path),
        loader: 'binary',
      }));
    },
  };
  // Others' code goes out with the notices that its licences ask for.
  return bundled(entry, [bytes], { minify: true, keepNames: true, legalComments: 'eof' });
}
