// A hash proves two bots equal only if nothing else can reach them. Such a bot is sealed, and every other is open.
import { SDK_GLOBAL } from '../sdk/profile.ts';
import type { BotCode } from './types.ts';

/** The names that lead out of a bundle. One that merely stands in a text makes the bot open too, which is harmless. */
const WAY_OUT =
  /(?<![\w$]|[^.]\.)(?:process|global|globalThis|require|fetch|WebSocket|navigator|(?:eval|Function)(?=\()|import(?=[\s"(.{*]))(?![\w$])/;

export function isSealed(code: BotCode): boolean {
  return (
    code.kind === 'module' && !code.packages && !WAY_OUT.test(code.code.replaceAll(`globalThis.${SDK_GLOBAL}`, ''))
  );
}
