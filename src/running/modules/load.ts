import { createRequire } from 'node:module';
import { InputError } from '../../base/errors.ts';
import { loadBundle, provideSdk } from '../../embed/load.ts';
import { reasonOfThrow } from '../../match/faults.ts';
import type { ForfeitReason } from '../../match/record.ts';
import { Stacks } from '../../match/stacks.ts';
import { linkAssets } from '../../roster/assets.ts';
import { keptCheckoutAt, restoreCheckout } from '../../roster/git/kept.ts';
import { InputGuard } from '../../roster/inputs/inputs.ts';
import { suppliedBot, supplying } from '../../roster/inputs/supply.ts';
import type { Inputs, Inspection, ModuleCode } from '../../roster/types.ts';
import type { AnyBot } from '../../sdk/bot.ts';
import { profileOf, SDK_VERSION } from '../../sdk/profile.ts';
import { addressSpaceAdvice, OVER_MEMORY_LIMIT } from '../thread-limits.ts';

/** What no bundle can do, by the sign of it in the code. */
const LIKELY_CAUSES = [
  [
    /\.node["'`]/,
    'It seems to load a native addon, which no bundle can hold. Install that as a package, and import it.',
  ],
  [
    /\bimport\.meta\b|\b__dirname\b/,
    'A bundle has no folder. Import its data, or read that by a path from the working folder.',
  ],
] as const;

function adviceOn(reason: ForfeitReason, detail: string): string | undefined {
  if (reason === 'timeout') return 'If it needs more, raise --watchdog.';
  if (reason !== 'memory') return undefined;
  // Where the system refused the memory, the arena's own limit was not reached.
  return detail.startsWith(OVER_MEMORY_LIMIT) ? 'If it needs more, raise --memory.' : addressSpaceAdvice();
}

export function loadFailure(reason: ForfeitReason, detail: string): InputError {
  return new InputError(`It fails to load. ${detail} ${adviceOn(reason, detail) ?? ''}`.trimEnd());
}

/** Gives this thread the globals that bundles expect. */
export function prepareThread(): void {
  provideSdk();
  // CommonJS packages inside a bundle reach Node's own modules through a global `require`.
  Object.assign(globalThis, { require: createRequire(import.meta.url) });
}

const inputsByBot = new WeakMap<AnyBot, Inputs>();

async function loadOpen(code: ModuleCode, load: () => Promise<AnyBot>): Promise<AnyBot> {
  const { folder } = code;
  if (folder !== undefined) restoreCheckout(folder);
  // A folder that is no revision's is a yardstick's copy of the working folder.
  const copy = folder === undefined ? undefined : (keptCheckoutAt(folder) ?? { root: process.cwd(), tree: folder });
  const guard = new InputGuard(code, copy);
  guard.checkAll();
  const during = supplying(guard);
  const bot = await during(load);
  guard.name = bot.name;
  const supplied = suppliedBot(bot, during);
  inputsByBot.set(supplied, guard.inputs);
  return supplied;
}

/** A new instance of the module. Throws an InputError if it does not load. */
export async function loadModule(code: ModuleCode, stacks: Stacks, packageLinks = ''): Promise<AnyBot> {
  if (code.sdkVersion > SDK_VERSION) throw new InputError('It was bundled by a newer version of the arena.');
  const mapUrl = `data:application/json;base64,${Buffer.from(code.sourceMap).toString('base64')}`;
  // The source map is for a debugger.
  const text = [code.code, linkAssets(code), packageLinks, `//# sourceMappingURL=${mapUrl}`].join('\n');
  const load = (): Promise<AnyBot> => loadBundle(text, stacks.register(code));
  try {
    return await (code.inputs ? loadOpen(code, load) : load());
  } catch (error) {
    if (error instanceof InputError) throw error;
    const cause = LIKELY_CAUSES.find(([sign]) => sign.test(code.code))?.[1];
    throw loadFailure(reasonOfThrow(error), stacks.describe(error) + (cause ? `\n${cause}` : ''));
  }
}

/** Without whatever cannot be sent or stored. */
export function plainProfileOf(bot: AnyBot): Inspection {
  return JSON.parse(JSON.stringify({ ...profileOf(bot), inputs: inputsByBot.get(bot) })) as Inspection;
}
