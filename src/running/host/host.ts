import type { ChildProcess } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { InputError } from '../../base/errors.ts';
import type { Move } from '../../games/contract.ts';
import { GameFault } from '../../games/fault.ts';
import type { ForfeitReason } from '../../match/record.ts';
import { codeOfGame } from '../../sdk/game-code.ts';
import type { CodeLookup } from '../executor.ts';
import { takeHostProcess } from './fork.ts';
import {
  CLOSE,
  JOURNAL_FD,
  type HostOptions,
  type Job,
  type LastWords,
  type Reply,
  type ActiveSeat,
  type Task,
} from './messages.ts';
import { endTree, GRACE_MS, killGroup } from '../../files/processes.ts';
import { sweepBuffers } from './garbage.ts';

const V8_OUT_OF_MEMORY = /out of memory|invalid (table|array) (size|length)|invalid size/i;

/** A host process ended before it answered. */
export class HostDeath extends Error {
  /** False when it is known that another job was running, or that the supervisor ended it. */
  readonly isSuspect: boolean;
  readonly activeSeat: ActiveSeat | null;
  readonly reason: ForfeitReason;
  readonly isCertain: boolean;
  readonly gameHungAfter: readonly Move[] | undefined;
  readonly globalsChangedBy: string | undefined;
  /** What the active seat logged in its turn. */
  readonly log: string | undefined;

  constructor(words: LastWords & Required<Pick<LastWords, 'reason' | 'detail'>>, isSuspect: boolean) {
    super(words.detail.trim());
    const { activeSeat = null, log } = words;
    this.gameHungAfter = words.gameHungAfter;
    this.globalsChangedBy = words.globalsChangedBy;
    this.reason = words.reason;
    this.isCertain = words.isCertain ?? false;
    this.isSuspect = isSuspect;
    this.activeSeat = isSuspect ? activeSeat : null;
    this.log = log?.index === activeSeat?.index && log?.ply === activeSeat?.ply ? log?.text : undefined;
  }
}

/**
 * The supervisor's end of a host: a child process with one worker thread. It leads a process
 * group, so Ctrl-C does not reach it and turn into forfeits. However it ends, its programs are ended after it.
 */
export class Host {
  isAlive = true;
  readonly closed: Promise<void>;
  readonly #child: ChildProcess;
  readonly #sentHashes = new Set<string>();
  readonly #pending = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  #nextId = 0;
  #lastWords: LastWords = {};
  #stderrHead = '';
  #wasKilled = false;
  #hasPrograms = false;

  constructor(options: HostOptions) {
    const child = (this.#child = takeHostProcess());
    child.on('message', (reply: Reply) => this.#receive(reply));
    child.on('error', (error) => (this.#stderrHead += error.message));
    child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      this.#stderrHead = (this.#stderrHead + text).slice(0, 4000);
    });
    createInterface({ input: child.stdio[JOURNAL_FD] as Readable }).on('line', (line) => {
      // A line that a kill cut short has no closing brace.
      if (line.endsWith('}')) this.#lastWords = { ...this.#lastWords, ...(JSON.parse(line) as LastWords) };
    });
    child.on('exit', () => this.#endGroup());
    const ended = new Promise<string>((resolve) => {
      child.on('close', (status, signal) => resolve(signal ?? `exit status ${status}`));
    });
    this.closed = ended.then(async (ending) => {
      // Their input has ended with the host.
      await Promise.all((this.#lastWords.pids ?? []).map((pid) => endTree(pid, GRACE_MS)));
      this.#failPending(ending);
    });
    if (child.connected) child.send(options, () => {});
  }

  /** Jobs are done in order. Rejects with a HostDeath, or an InputError for a bot that does not load. */
  perform<T>(job: Job, codeOf: CodeLookup, apart: Iterable<string>): Promise<T> {
    const needed = 'batch' in job ? Object.values(job.batch.entries).map(({ hash }) => hash) : [job.inspect];
    const game = 'batch' in job ? codeOfGame(job.batch.settings) : undefined;
    const unsent = [...new Set(game ? [...needed, game.hash] : needed)].filter((hash) => !this.#sentHashes.has(hash));
    const task: Task = {
      id: this.#nextId++,
      job,
      apart: [...apart],
      codes: unsent.map((hash) => (hash === game?.hash ? game : codeOf(hash))),
    };
    this.#hasPrograms ||= task.codes.some(({ kind }) => kind === 'program');
    for (const hash of unsent) this.#sentHashes.add(hash);
    return new Promise<T>((resolve, reject) => {
      this.#pending.set(task.id, { resolve, reject });
      // A failed send means that the host is dying, which 'close' reports.
      this.#child.send(task, () => {});
    });
  }

  /** A host with programs gets the time to end them politely. */
  kill(): void {
    if (!this.isAlive) return;
    this.#wasKilled = true;
    this.isAlive = false;
    if (this.#hasPrograms) this.#child.send(CLOSE, () => {});
    else this.#endGroup();
  }

  #endGroup(): void {
    this.isAlive = false;
    if (this.#child.pid !== undefined) killGroup(this.#child.pid);
  }

  #receive({ id, value, refusal, isGameFault }: Reply): void {
    // Its programs were ended under it.
    if (this.#wasKilled) return;
    const pending = this.#pending.get(id);
    this.#pending.delete(id);
    sweepBuffers();
    if (refusal === undefined) pending?.resolve(value);
    else pending?.reject(new (isGameFault ? GameFault : InputError)(refusal));
  }

  #failPending(ending: string): void {
    this.isAlive = false;
    const ranOut = V8_OUT_OF_MEMORY.test(this.#stderrHead);
    const {
      task,
      reason = ranOut ? 'memory' : 'crash',
      detail = ranOut ? 'It ran its process out of memory.' : `Its process ended with ${ending}. ${this.#stderrHead}`,
    } = this.#lastWords;
    for (const [id, pending] of this.#pending) {
      const isSuspect = !this.#wasKilled && (task ?? id) === id;
      pending.reject(new HostDeath({ ...this.#lastWords, detail, reason }, isSuspect));
    }
    this.#pending.clear();
  }
}
