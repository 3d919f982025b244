import { InputError } from '../base/errors.ts';
import type { AnyBot } from '../sdk/bot.ts';
import { SDK_GLOBAL } from '../sdk/profile.ts';
import * as sdk from './index.ts';

export function provideSdk(): void {
  if (!(SDK_GLOBAL in globalThis)) Object.defineProperty(globalThis, SDK_GLOBAL, { value: Object.freeze({ ...sdk }) });
}

let instances = 0;

/**
 * Evaluates a bundle and runs its `setup`, in Node or a browser. Each call gives a module
 * instance of its own. Stack frames name `sourceName` as their file.
 */
export async function loadBundle(code: string, sourceName = 'bot.js'): Promise<AnyBot> {
  provideSdk();
  const source = `${code}\n//# sourceURL=${sourceName}\n// ${instances++}`;
  const module = (await import(/* @vite-ignore */ `data:text/javascript,${encodeURIComponent(source)}`)) as {
    default?: AnyBot | null;
  };
  const bot = module.default;
  if (typeof bot?.create !== 'function') {
    throw new InputError('It exports no bot: write `export default defineBot({ name, create })`.');
  }
  await bot.setup?.();
  return bot;
}
