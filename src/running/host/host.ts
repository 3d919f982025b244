import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { accepted, type Refusal } from '../../base/errors.ts';
import { endTree, GRACE_MS, killGroup } from '../../files/processes.ts';
import { codeOfGame } from '../../sdk/game-code.ts';
import type { CodeLookup } from '../executor.ts';
import { takeHostProcess } from './fork.ts';
import { collectGarbage } from './garbage.ts';
import { JOURNAL_FD, type Journal } from './journal.ts';
import { CLOSE, hashesIn, type HostOptions, type Job, type Reply, type Task } from './messages.ts';

const MAX_GARBAGE_MB = 16;
const V8_OUT_OF_MEMORY = /out of memory|invalid (table|array) (size|length)|invalid size/i;

/** What is known of a task that took its thread or its process down. */
export type Failure = Journal & Required<Pick<Journal, 'reason' | 'detail'>>;

export type JobResult<Value> = { readonly value: Value } | { readonly failure: Failure };

/**
 * The supervisor's end of a host: a child process that plays in one thread. It leads a process
 * group, so Ctrl-C does not reach it and turn into forfeits. However it ends, its programs are ended after it.
 */
export class Host {
  isAlive = true;
  readonly closed: Promise<void>;
  readonly #child = takeHostProcess();
  readonly #sentHashes = new Set<string>();
  readonly #pending = new Map<number, (result?: JobResult<unknown> | Refusal) => void>();
  #nextId = 0;
  #journal: Journal = {};
  #stderrHead = '';
  #hasPrograms = false;

  constructor(options: HostOptions) {
    const child = this.#child;
    child.on('message', (reply: Reply) => this.#receive(reply));
    child.on('error', (error) => (this.#stderrHead += error.message));
    child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      this.#stderrHead = (this.#stderrHead + text).slice(0, 4000);
    });
    createInterface({ input: child.stdio[JOURNAL_FD] as Readable }).on('line', (line) => {
      // A line that a kill cut short has no closing brace.
      if (line.endsWith('}')) this.#note(JSON.parse(line) as Journal);
    });
    child.on('exit', () => this.#endGroup());
    const ended = new Promise<string>((resolve) => {
      child.on('close', (status, signal) => resolve(signal ?? `exit status ${status}`));
    });
    this.closed = ended.then(async (ending) => {
      this.isAlive = false;
      // Their input has ended with the host.
      await Promise.all((this.#journal.pids ?? []).map((pid) => endTree(pid, GRACE_MS)));
      this.#failTask(ending);
      this.#dropTasks();
    });
    if (child.connected) child.send(options, () => {});
  }

  /** Where its bots run: its programs, or without any the host itself. */
  get pids(): readonly number[] {
    return this.#hasPrograms ? (this.#journal.pids ?? []) : [this.#child.pid ?? NaN];
  }

  /**
   * Jobs are done in order. The result is undefined if the host ended for another reason than this job. Rejects with an
   * InputError for a bot that does not load.
   */
  async perform<Value>(job: Job, codeOf: CodeLookup, apart: Iterable<string>): Promise<JobResult<Value> | undefined> {
    const game = 'batch' in job ? codeOfGame(job.batch.settings) : undefined;
    const unsent = [...new Set(hashesIn(job).concat(game?.hash ?? []))].filter((hash) => !this.#sentHashes.has(hash));
    const codes = unsent.map((hash) => (hash === game?.hash ? game : codeOf(hash)));
    const task: Task = { id: this.#nextId++, job, codes, apart: [...apart] };
    this.#hasPrograms ||= codes.some(({ kind }) => kind === 'program');
    for (const hash of unsent) this.#sentHashes.add(hash);
    // A failed send means that the host is dying, which 'close' reports.
    this.#child.send(task, () => {});
    const result = await new Promise<JobResult<unknown> | Refusal | undefined>((end) =>
      this.#pending.set(task.id, end),
    );
    return result && (accepted(result) as JobResult<Value>);
  }

  /** A host with programs gets the time to end them politely. */
  kill(): void {
    if (!this.isAlive) return;
    this.isAlive = false;
    this.#dropTasks();
    if (this.#hasPrograms) this.#child.send(CLOSE, () => {});
    else this.#endGroup();
  }

  #endGroup(): void {
    this.isAlive = false;
    if (this.#child.pid !== undefined) killGroup(this.#child.pid);
  }

  #receive(reply: Reply): void {
    this.#pending.get(reply.id)?.(reply);
    this.#pending.delete(reply.id);
    collectGarbage(MAX_GARBAGE_MB);
  }

  #note(line: Journal): void {
    this.#journal = { ...(line.task === undefined ? this.#journal : { pids: this.#journal.pids }), ...line };
    if (line.hasNewThread) this.#failTask('');
  }

  /** Fails the task that the journal names. If the host ended before it began any, that is its first. */
  #failTask(ending: string): void {
    const ranOut = V8_OUT_OF_MEMORY.test(this.#stderrHead);
    const {
      task = 0,
      error = `Its process ended with ${ending}. ${this.#stderrHead}`,
      reason = ranOut ? 'memory' : 'crash',
      detail = ranOut ? 'It ran its process out of memory.' : error.trim(),
    } = this.#journal;
    this.#pending.get(task)?.({ failure: { ...this.#journal, reason, detail } });
    this.#pending.delete(task);
  }

  #dropTasks(): void {
    for (const end of this.#pending.values()) end();
    this.#pending.clear();
  }
}
