import { fork, type ChildProcess } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { SECRET_VARIABLE } from '../../base/defaults.ts';
import { InputError } from '../../base/errors.ts';
import { packagePath } from '../../files/package.ts';
import type { Move } from '../../games/contract.ts';
import { GameFault } from '../../games/fault.ts';
import type { ForfeitReason } from '../../match/record.ts';
import { codeOfGame } from '../../sdk/game-code.ts';
import type { CodeLookup } from '../executor.ts';
import {
  JOURNAL_FD,
  type HostOptions,
  type Job,
  type LastWords,
  type Reply,
  type ActiveSeat,
  type Task,
} from './messages.ts';
import { killGroup } from './process-group.ts';
import { sweepBuffers } from './sweep.ts';

const V8_OUT_OF_MEMORY = /out of memory|invalid (table|array) (size|length)|invalid size/i;

/** A host process ended before it answered. */
export class HostDeath extends Error {
  /** False when it is known that another job was running, or that the supervisor ended it. */
  readonly isSuspect: boolean;
  readonly activeSeat: ActiveSeat | null;
  readonly reason: ForfeitReason;
  readonly isCertain: boolean;
  readonly gameHungAfter: readonly Move[] | undefined;

  constructor(
    { detail, reason, activeSeat, isCertain }: Required<Omit<LastWords, 'task' | 'gameHungAfter'>>,
    isSuspect: boolean,
    gameHungAfter?: readonly Move[],
  ) {
    super(detail.trim());
    this.gameHungAfter = gameHungAfter;
    this.reason = reason;
    this.isCertain = isCertain;
    this.isSuspect = isSuspect;
    this.activeSeat = isSuspect ? activeSeat : null;
  }
}

/**
 * The supervisor's end of a host: a child process with one worker thread. It leads a process
 * group, so Ctrl-C does not reach its programs and turn into forfeits, and one kill ends them all.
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

  constructor(options: HostOptions) {
    const child = (this.#child = fork(packagePath('dist/host.js'), [JSON.stringify(options)], {
      detached: true,
      // What a bot prints can end up in the database.
      env: { ...process.env, [SECRET_VARIABLE]: undefined },
      serialization: 'advanced',
      execArgv: [],
      stdio: ['ignore', 'ignore', 'pipe', 'ipc', 'pipe'],
    }));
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
    this.closed = new Promise((resolve) => {
      child.on('close', (status, signal) => resolve(this.#failPending(signal ?? `exit status ${status}`)));
    });
  }

  /** Jobs are done in order. Rejects with a HostDeath, or an InputError for a bot that does not load. */
  perform<T>(job: Job, codeOf: CodeLookup): Promise<T> {
    const needed = 'batch' in job ? Object.values(job.batch.entries).map(({ hash }) => hash) : [job.inspect];
    const game = 'batch' in job ? codeOfGame(job.batch.settings) : undefined;
    const unsent = [...new Set(game ? [...needed, game.hash] : needed)].filter((hash) => !this.#sentHashes.has(hash));
    const task: Task = {
      id: this.#nextId++,
      job,
      codes: unsent.map((hash) => (hash === game?.hash ? game : codeOf(hash))),
    };
    for (const hash of unsent) this.#sentHashes.add(hash);
    return new Promise<T>((resolve, reject) => {
      this.#pending.set(task.id, { resolve, reject });
      // A failed send means that the host is dying, which 'close' reports.
      this.#child.send(task, () => {});
    });
  }

  kill(): void {
    this.#wasKilled = true;
    this.#endGroup();
  }

  #endGroup(): void {
    if (this.isAlive && this.#child.pid !== undefined) killGroup(this.#child.pid);
    this.isAlive = false;
  }

  #receive({ id, value, refusal, isGameFault }: Reply): void {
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
      activeSeat = null,
      isCertain = false,
      reason = ranOut ? 'memory' : 'crash',
      detail = ranOut ? 'It ran its process out of memory.' : `Its process ended with ${ending}. ${this.#stderrHead}`,
    } = this.#lastWords;
    for (const [id, pending] of this.#pending) {
      const isSuspect = !this.#wasKilled && (task ?? id) === id;
      pending.reject(
        new HostDeath({ detail, reason, activeSeat, isCertain }, isSuspect, this.#lastWords.gameHungAfter),
      );
    }
    this.#pending.clear();
  }
}
