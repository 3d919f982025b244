import { setTimeout as delay } from 'node:timers/promises';
import { InputError } from '../../base/errors.ts';
import type { Extra, LogSink, Program } from '../../match/protocol.ts';
import { checkFiles } from '../../roster/programs/files.ts';
import { checkBuilt } from '../../roster/programs/stamp.ts';
import type { ProgramCode } from '../../roster/types.ts';
import { StartedProgram } from './started-program.ts';

/** A program that ends this soon after its start, before it is asked anything, cannot start. */
const START_GRACE_MS = 300;
/** So many may live on besides those of the game, since a start can cost more than a game. */
const IDLE_PROGRAMS = 4;

export interface ProgramsOptions {
  readonly memoryMb: number;
  /** Told whenever they change, for whoever has to end them should this thread die. */
  readonly onPids?: (pids: number[]) => void;
}

/** The programs that are alive in one thread. */
export class Programs {
  /** Of the games that are being played. */
  seats = 1;
  readonly #options: ProgramsOptions;
  /** The one that was asked last comes last. */
  readonly #alive = new Map<ProgramProcess, StartedProgram>();
  #isClosed = false;

  constructor(options: ProgramsOptions) {
    this.#options = options;
  }

  startedOf(program: ProgramProcess): StartedProgram | undefined {
    return this.#alive.get(program);
  }

  /** Moves it to the end of the list, since the idlest are ended first. */
  use(program: ProgramProcess): StartedProgram {
    const started = this.#alive.get(program) as StartedProgram;
    if (this.#alive.size > IDLE_PROGRAMS && this.#alive.delete(program)) this.#alive.set(program, started);
    return started;
  }

  async start(program: ProgramProcess, code: ProgramCode): Promise<void> {
    for (const idlest of this.#alive.keys()) if (this.#alive.size >= this.seats + IDLE_PROGRAMS) await this.end(idlest);
    // After the close, a game that is under way must wait here for ever. An error would count as a forfeit.
    if (this.#isClosed) await new Promise(() => {});
    checkFiles(code);
    checkBuilt(code);
    this.#alive.set(program, new StartedProgram(code, this.#options.memoryMb));
    this.#tell();
  }

  async end(program: ProgramProcess): Promise<void> {
    await this.#alive.get(program)?.end();
    this.#alive.delete(program);
    this.#tell();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#alive.keys()].map((program) => this.end(program)));
  }

  #tell(): void {
    this.#options.onPids?.([...this.#alive.values()].flatMap(({ pid }) => pid ?? []));
  }
}

/** A bot program behind pipes: started when it is needed and kept, and started again after its end. */
export class ProgramProcess implements Program {
  readonly extras: readonly Extra[];
  readonly #code: ProgramCode;
  readonly #programs: Programs;

  constructor(code: ProgramCode, programs: Programs) {
    this.#code = code;
    this.#programs = programs;
    this.extras = code.extras ?? [];
  }

  get isWarm(): boolean {
    return this.#programs.startedOf(this)?.hasAnswered ?? false;
  }

  async start(): Promise<void> {
    if (!this.#programs.startedOf(this)) await this.#programs.start(this, this.#code);
  }

  ask(request: string, allowedMs: number, log: LogSink): Promise<string> {
    return this.#programs.use(this).ask(request, allowedMs, log);
  }

  stop(): Promise<void> {
    return this.#programs.end(this);
  }

  /** Throws an InputError if the program does not get as far as waiting for a request. */
  async checkStart(): Promise<void> {
    await this.start();
    const started = this.#programs.use(this);
    await Promise.race([started.failed, delay(START_GRACE_MS)]);
    const { fault } = started;
    if (fault) await this.stop();
    if (fault?.reason === 'crash') throw new InputError(`It cannot start. ${fault.message}`);
  }
}
