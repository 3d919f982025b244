import { cached } from '../base/maps.ts';
import { seatLimitsOf } from '../match/limits.ts';
import type { BotIdentity } from '../match/record.ts';
import { ModuleSeat } from '../match/seats/module.ts';
import { ProgramSeat } from '../match/seats/program.ts';
import type { Seat } from '../match/seats/seat.ts';
import { Stacks } from '../match/stacks.ts';
import type { BotCode, ModuleCode } from '../roster/types.ts';
import type { AnyBot, Limits } from '../sdk/bot.ts';
import type { BotProfile } from '../sdk/profile.ts';
import { loadModule, plainProfileOf, prepareThread } from './modules/load.ts';
import { ModuleThreadSeat, ModuleThread, type ModuleSetup } from './modules/module-thread.ts';
import { ProgramProcess, Programs, type ProgramsOptions } from './programs/programs.ts';

export type Instance = AnyBot | ModuleThread | ProgramProcess;

export function seatOf(instance: Instance, identity: BotIdentity, runLimits: Limits): Seat {
  const limits = seatLimitsOf(identity, runLimits);
  if (instance instanceof ProgramProcess) return new ProgramSeat(instance, identity.params, limits);
  if (instance instanceof ModuleThread) return new ModuleThreadSeat(instance, identity.params, limits);
  return new ModuleSeat(instance, identity.params, limits);
}

/** Throws an InputError for a program that does not start. */
export async function profileOfInstance(instance: Instance): Promise<BotProfile> {
  if (instance instanceof ModuleThread) return instance.profile;
  if (!(instance instanceof ProgramProcess)) return plainProfileOf(instance);
  await instance.checkStart();
  return { params: {} };
}

/** Lets a caller watch the load of a bot. */
type AroundLoad = (load: () => Promise<Instance>) => Promise<Instance>;
type Options = ProgramsOptions & Pick<ModuleSetup, 'gameCalls'>;

/**
 * The bots that this thread plays with. No two seats of a game share an instance, so what a
 * bot keeps at module level never reaches an opponent with the same code.
 */
export class Instances {
  readonly stacks = new Stacks();
  readonly programs: Programs;
  /** The hashes of the modules that get a thread each. */
  readonly apart = new Set<string>();
  readonly #byKey = new Map<string, Instance[]>();
  readonly #options: Options;

  constructor(options: Options) {
    this.#options = options;
    this.programs = new Programs(options);
    prepareThread();
  }

  /** Installed packages are loaded once for each thread, so two bots in one would share their state. */
  playsApart({ hash, packages }: ModuleCode): boolean {
    return this.apart.has(hash) || packages !== undefined;
  }

  /** Each `copy` is an instance of its own, loaded at its first use. Throws an InputError if the bot does not load. */
  async get(code: BotCode, copy: number, around: AroundLoad = (load) => load()): Promise<Instance> {
    // A module that is set apart later must not get the instances that it has in this thread.
    const key = code.kind === 'module' && this.playsApart(code) ? `${code.hash} apart` : code.hash;
    const copies = cached(this.#byKey, key, () => []);
    return (copies[copy] ??= await around(() => this.#load(code)));
  }

  close(): Promise<void> {
    for (const instance of [...this.#byKey.values()].flat()) if (instance instanceof ModuleThread) instance.end();
    return this.programs.close();
  }

  async #load(code: BotCode): Promise<Instance> {
    if (code.kind === 'program') return new ProgramProcess(code, this.programs);
    const { memoryMb, gameCalls } = this.#options;
    return this.playsApart(code) ? ModuleThread.start({ code, memoryMb, gameCalls }) : loadModule(code, this.stacks);
  }
}
