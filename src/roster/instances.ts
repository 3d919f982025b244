import { createRequire } from 'node:module';
import { InputError } from '../base/errors.ts';
import { seatLimitsOf } from '../match/limits.ts';
import type { BotIdentity } from '../match/record.ts';
import { ModuleSeat } from '../match/seats/module.ts';
import { ProgramSeat } from '../match/seats/program.ts';
import type { Seat } from '../match/seats/seat.ts';
import type { Bot, Limits } from '../sdk/bot.ts';
import { loadBundle, profileOf, SDK_VERSION, type BotProfile } from '../sdk/load.ts';
import { ProgramProcess } from './process.ts';
import { StackMapper } from './stack.ts';
import type { BotCode, ModuleCode } from './types.ts';

export type LoadedBot = Bot | ProgramProcess;

export function seatOf(instance: LoadedBot, identity: BotIdentity, runLimits: Limits): Seat {
  const limits = seatLimitsOf(identity, runLimits);
  return instance instanceof ProgramProcess
    ? new ProgramSeat(instance, identity.params, limits)
    : new ModuleSeat(instance, identity.params, limits);
}

/**
 * The bots that are loaded in this thread. No two seats of a game share an instance, so what a
 * bot keeps at module level never reaches an opponent with the same code.
 */
export class Instances {
  readonly stacks = new StackMapper();
  readonly #byHash = new Map<string, LoadedBot[]>();
  readonly #memoryMb: number;

  constructor(memoryMb: number) {
    this.#memoryMb = memoryMb;
    // CommonJS packages inside a bundle reach Node's own modules through a global `require`.
    Object.assign(globalThis, { require: createRequire(import.meta.url) });
  }

  loaded(hash: string): readonly LoadedBot[] {
    return this.#byHash.get(hash) ?? [];
  }

  /** Loads one more instance. Throws an InputError if the bot does not load. */
  async add(code: BotCode): Promise<LoadedBot> {
    const instance = code.kind === 'module' ? await this.#load(code) : new ProgramProcess(code, this.#memoryMb);
    this.#byHash.set(code.hash, [...this.loaded(code.hash), instance]);
    return instance;
  }

  async inspect(code: BotCode): Promise<BotProfile> {
    const instance = this.loaded(code.hash)[0] ?? (await this.add(code));
    if (!(instance instanceof ProgramProcess)) return JSON.parse(JSON.stringify(profileOf(instance))) as BotProfile;
    await instance.checkStart();
    return { params: {} };
  }

  stopPrograms(): void {
    for (const instance of [...this.#byHash.values()].flat()) if (instance instanceof ProgramProcess) instance.stop();
  }

  async #load(code: ModuleCode): Promise<Bot> {
    if (code.sdkVersion > SDK_VERSION) throw new InputError('It was bundled by a newer version of the arena.');
    const mapUrl = `data:application/json;base64,${Buffer.from(code.sourceMap).toString('base64')}`;
    try {
      // The source map is for a debugger.
      return await loadBundle(`${code.code}\n//# sourceMappingURL=${mapUrl}`, this.stacks.register(code));
    } catch (error) {
      throw error instanceof InputError ? error : new InputError(`It fails to load. ${this.stacks.describe(error)}`);
    }
  }
}
