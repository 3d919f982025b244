import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import spawn from 'cross-spawn';
import { endTree, GRACE_MS } from '../../files/processes.ts';
import { BotFault, describeSilence } from '../../match/faults.ts';
import { adviceOn, readAnswer, type LogSink } from '../../match/protocol.ts';
import { environmentOf } from '../../roster/programs/environment.ts';
import type { ProgramCode } from '../../roster/types.ts';
import { Stopwatch } from '../stopwatch.ts';
import { watchMemory } from './memory-watch.ts';

const POLL_MS = 50;
const MAX_LINE_LENGTH = 2 ** 20;
const MAX_LOG_PER_MOVE_MB = 64;
const LOG_TAIL_LENGTH = 1000;
/** How long to wait for a dead program's last output, which its own children may hold open. */
const LAST_OUTPUT_MS = 200;
/** A program that timed out seldom notices the end of its input, and its game waits for it, so it gets less time. */
const STUCK_GRACE_MS = 250;

/** A program, from its start to its end. */
export class StartedProgram {
  hasAnswered = false;
  fault: BotFault | undefined;
  readonly failed: Promise<void>;
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #stopwatch: Stopwatch;
  readonly #timer = setInterval(() => this.#checkTime(), POLL_MS);
  readonly #logsOtherLines: boolean;
  readonly #endMemoryWatch: (() => void) | undefined;
  #onFailure!: () => void;
  #pending: { resolve(line: string): void; reject(fault: BotFault): void } | undefined;
  #ending: Promise<void> | undefined;
  #allowedMs = 0;
  #log: LogSink | undefined;
  #partialLine = '';
  #logTail = '';
  #logLength = 0;

  constructor({ command: [file, ...args], folder, env, logsOtherLines }: ProgramCode, memoryMb: number) {
    this.#logsOtherLines = logsOtherLines ?? false;
    this.failed = new Promise((resolve) => (this.#onFailure = resolve));
    const child = (this.#child = spawn(file, args, {
      cwd: folder,
      env: environmentOf({ folder, env }),
      detached: process.platform !== 'win32',
      windowsHide: true,
    }) as ChildProcessWithoutNullStreams);
    this.#stopwatch = new Stopwatch(child.pid ?? NaN);
    child.on('error', (error: NodeJS.ErrnoException) => {
      const causes: Record<string, string> = { ENOENT: 'was not found', EACCES: 'is not executable' };
      this.#fail('crash', `"${file}" ${causes[error.code ?? ''] ?? `did not start: ${error.message}`}.`);
    });
    const died = (code: number | null, signal: string | null): void =>
      this.#fail('crash', `The program ended with ${signal ?? `exit status ${code}`}.`);
    child.on('close', died).on('exit', (code, signal) => setTimeout(died, LAST_OUTPUT_MS, code, signal).unref());
    // A write to a dead program fails; its exit is what gets reported.
    child.stdin.on('error', () => {});
    child.stdout.setEncoding('utf8').on('data', (text: string) => this.#read(text));
    child.stderr.setEncoding('utf8').on('data', (text: string) => this.#note(text));
    if (child.pid !== undefined) {
      this.#endMemoryWatch = watchMemory(child.pid, (bytes) => this.#checkMemory(bytes, memoryMb));
    }
  }

  /** Undefined if it did not start. */
  get pid(): number | undefined {
    return this.#child.pid;
  }

  ask(request: string, allowedMs: number, log: LogSink): Promise<string> {
    if (!this.#log && this.#logTail !== '') log(this.#logTail);
    this.#log = log;
    return new Promise((resolve, reject) => {
      if (this.fault) return reject(this.fault);
      this.#pending = { resolve, reject };
      this.#allowedMs = allowedMs;
      this.#stopwatch.restart(allowedMs);
      this.#timer.refresh();
      this.#logLength = 0;
      this.#child.stdin.write(`${request}\n`);
    });
  }

  /** Ends its input, gives it a moment, and ends all that it started. An open request is never answered. */
  end(graceMs = this.fault?.reason === 'timeout' ? STUCK_GRACE_MS : GRACE_MS): Promise<void> {
    return (this.#ending ??= this.#end(graceMs));
  }

  async #end(graceMs: number): Promise<void> {
    this.#pending = undefined;
    this.#endMemoryWatch?.();
    clearInterval(this.#timer);
    const gone = this.pid === undefined ? undefined : endTree(this.pid, graceMs);
    this.#child.stdin.end();
    await gone;
    for (const stream of this.#child.stdio) stream?.destroy();
  }

  #checkTime(): void {
    const late = this.#pending;
    if (!late || !this.#stopwatch.isOverAfter(POLL_MS)) return;
    // An answer that arrived while this thread was held up is read before the immediate runs.
    setImmediate(() => this.#pending === late && this.#fail('timeout', describeSilence(this.#allowedMs)));
  }

  #read(text: string): void {
    if (this.fault ?? this.#ending) return;
    const lines = (this.#partialLine + text).split('\n');
    this.#partialLine = lines.pop() as string;
    for (const line of lines) if (line.trim() !== '') this.#deliver(line.trim());
    if (this.#partialLine.length > MAX_LINE_LENGTH) this.#fail('illegal', 'The answer is a line of over 1 MB.', true);
  }

  #deliver(line: string): void {
    if (this.#logsOtherLines && !readAnswer(line)) return this.#note(`${line}\n`);
    const pending = this.#pending;
    if (!pending) {
      return this.#fail('illegal', `A line that answers no request: ${line.slice(0, 200)}${adviceOn(line)}`);
    }
    this.#pending = undefined;
    this.hasAnswered = true;
    pending.resolve(line);
  }

  #note(text: string): void {
    this.#log?.(text);
    this.#logTail = (this.#logTail + text).slice(-LOG_TAIL_LENGTH);
    this.#logLength += text.length;
    if (this.#logLength > MAX_LOG_PER_MOVE_MB * 2 ** 20) {
      this.#fail('error', `The program wrote over ${MAX_LOG_PER_MOVE_MB} MB to stderr for one move.`, true);
    }
  }

  #checkMemory(bytes: number, memoryMb: number): void {
    if (bytes > memoryMb * 2 ** 20) this.#fail('memory', `The program used over ${memoryMb} MB.`, true);
  }

  /** One that `runsWild` floods its output or fills the memory, so it is ended at once. */
  #fail(reason: BotFault['reason'], cause: string, runsWild = false): void {
    if (this.fault ?? this.#ending) return;
    const tail = this.#logTail.trim();
    this.fault = new BotFault(reason, tail === '' ? cause : `${cause} Its stderr ends:\n${tail}`);
    this.#pending?.reject(this.fault);
    if (runsWild) void this.end(0);
    this.#onFailure();
  }
}
