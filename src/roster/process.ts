import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import pidusage from 'pidusage';
import { InputError } from '../base/errors.ts';
import { BotFault, describeSilence } from '../match/faults.ts';
import type { LogSink, Program } from '../match/protocol.ts';
import { checkFiles } from './program.ts';
import type { ProgramCode } from './types.ts';

const MAX_LINE_LENGTH = 2 ** 20;
const MAX_LOG_PER_MOVE_MB = 64;
const LOG_TAIL_LENGTH = 1000;
const MEMORY_POLL_MS = 100;
/** A program that ends this soon after its start, before it is asked anything, cannot start. */
const START_GRACE_MS = 300;
/** How long to wait for a dead program's last output, which its own children may hold open. */
const LAST_WORDS_MS = 200;

/** A program, from its start to its first fault. */
class StartedProgram {
  hasAnswered = false;
  fault: BotFault | undefined;
  readonly failed: Promise<void>;
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #memoryWatch: NodeJS.Timeout;
  #onFailure!: () => void;
  #pending: { resolve(line: string): void; reject(fault: BotFault): void } | undefined;
  #timer: NodeJS.Timeout | undefined;
  #allowedMs = 0;
  #log: LogSink | undefined;
  #partialLine = '';
  #logTail = '';
  #logLength = 0;

  constructor({ command: [file, ...args], folder }: ProgramCode, memoryMb: number) {
    this.failed = new Promise((resolve) => (this.#onFailure = resolve));
    const child = (this.#child = spawn(file, args, { cwd: folder }));
    child.on('error', (error: NodeJS.ErrnoException) => {
      const causes: Record<string, string> = { ENOENT: 'was not found', EACCES: 'is not executable' };
      this.#fail('crash', `"${file}" ${causes[error.code ?? ''] ?? `did not start: ${error.message}`}.`);
    });
    const died = (code: number | null, signal: string | null): void =>
      this.#fail('crash', `The program ended with ${signal ?? `exit status ${code}`}.`);
    child.on('close', died).on('exit', (code, signal) => setTimeout(died, LAST_WORDS_MS, code, signal).unref());
    // A write to a dead program fails; its exit is what gets reported.
    child.stdin.on('error', () => {});
    child.stdout.setEncoding('utf8').on('data', (text: string) => this.#read(text));
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.#log?.(text);
      this.#logTail = (this.#logTail + text).slice(-LOG_TAIL_LENGTH);
      this.#logLength += text.length;
      if (this.#logLength > MAX_LOG_PER_MOVE_MB * 2 ** 20) {
        this.#fail('error', `The program wrote over ${MAX_LOG_PER_MOVE_MB} MB to stderr for one move.`);
      }
    });
    this.#memoryWatch = setInterval(() => this.#checkMemory(memoryMb), MEMORY_POLL_MS).unref();
  }

  ask(request: string, allowedMs: number, log: LogSink): Promise<string> {
    this.#log = log;
    return new Promise((resolve, reject) => {
      if (this.fault) return reject(this.fault);
      this.#pending = { resolve, reject };
      this.#startTimer(allowedMs);
      this.#logLength = 0;
      this.#child.stdin.write(`${request}\n`);
    });
  }

  end(): void {
    clearInterval(this.#memoryWatch);
    clearTimeout(this.#timer);
    this.#child.kill('SIGKILL');
    for (const stream of this.#child.stdio) stream?.destroy();
  }

  /** One timer serves all moves with the same allowance, which is far cheaper than one for each. */
  #startTimer(allowedMs: number): void {
    if (this.#timer && allowedMs === this.#allowedMs) return void this.#timer.refresh();
    clearTimeout(this.#timer);
    this.#allowedMs = allowedMs;
    const expire = (): void => {
      const late = this.#pending;
      // An answer that arrived while this thread was held up is read before the immediate runs.
      if (late) setImmediate(() => this.#pending === late && this.#fail('timeout', describeSilence(allowedMs)));
    };
    this.#timer = setTimeout(expire, Math.min(allowedMs + 1, 2 ** 31 - 1));
  }

  #read(text: string): void {
    const lines = (this.#partialLine + text).split('\n');
    this.#partialLine = lines.pop() as string;
    for (const line of lines) if (line.trim() !== '') this.#deliver(line.trim());
    if (this.#partialLine.length > MAX_LINE_LENGTH) this.#fail('illegal', 'The answer is a line of over 1 MB.');
  }

  #deliver(line: string): void {
    const pending = this.#pending;
    if (!pending) return this.#fail('illegal', `A line that answers no request: ${line.slice(0, 200)}`);
    this.#pending = undefined;
    this.hasAnswered = true;
    pending.resolve(line);
  }

  #checkMemory(memoryMb: number): void {
    if (this.#child.pid === undefined) return;
    pidusage(this.#child.pid, (error, usage) => {
      if (!error && usage.memory > memoryMb * 2 ** 20) this.#fail('memory', `The program used over ${memoryMb} MB.`);
    });
  }

  #fail(reason: BotFault['reason'], cause: string): void {
    if (this.fault) return;
    const tail = this.#logTail.trim();
    this.fault = new BotFault(reason, tail === '' ? cause : `${cause} Its stderr ends:\n${tail}`);
    this.end();
    this.#pending?.reject(this.fault);
    this.#onFailure();
  }
}

/** A bot program behind pipes: started once and kept, and started again after a fault. */
export class ProgramProcess implements Program {
  readonly #code: ProgramCode;
  readonly #memoryMb: number;
  #current: StartedProgram | undefined;

  constructor(code: ProgramCode, memoryMb: number) {
    this.#code = code;
    this.#memoryMb = memoryMb;
  }

  get isWarm(): boolean {
    return this.#current?.hasAnswered ?? false;
  }

  ask(request: string, allowedMs: number, log: LogSink): Promise<string> {
    return this.#started().ask(request, allowedMs, log);
  }

  stop(): void {
    this.#current?.end();
    this.#current = undefined;
  }

  /** Throws an InputError if the program does not get as far as waiting for a request. */
  async checkStart(): Promise<void> {
    const started = this.#started();
    await Promise.race([started.failed, delay(START_GRACE_MS)]);
    const { fault } = started;
    if (fault) this.stop();
    if (fault?.reason === 'crash') throw new InputError(`It cannot start. ${fault.message}`);
  }

  #started(): StartedProgram {
    if (!this.#current) checkFiles(this.#code);
    return (this.#current ??= new StartedProgram(this.#code, this.#memoryMb));
  }
}
