// Runs the built command line in a folder that is removed after the test.
import { spawn, type ChildProcess } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { afterAll, expect, onTestFinished } from 'vitest';
import { playsGames } from '../../src/cli/command-table.ts';
import { packagePath } from '../../src/files/package.ts';
import type { GameRecord } from '../../src/match/record.ts';
import { runInProcess } from './in-process.ts';

export const CLI = packagePath('dist/cli.js');

export interface Finished {
  status: number | null;
  stdout: string;
  stderr: string;
}

export interface Started {
  child: ChildProcess;
  /** Grows while the command runs. */
  output: Finished;
  finished: Promise<Finished>;
}

/** Text is split at spaces; a list is passed as it is. */
export type Args = string | readonly string[];

const wordsOf = (args: Args) => (typeof args === 'string' ? args.split(' ') : args);

/** A worker costs more to start than most tests' games to play, so a test that is about several asks for them. */
function withOneWorker(words: readonly string[]) {
  return playsGames(words[0]) && !words.some((word) => /^--(workers|queue|config|counts)/.test(word))
    ? [...words, '--workers', '1']
    : words;
}

/** These ask for what only hosts give: several workers, a clock, or a guard that is meant to act. */
const NEEDS_HOSTS = /--(workers(?! 1\b)|watchdog(?! 100000)|memory|move-time|clock)\b/;

/** Code that would stall or end the test's own process. */
const MISCHIEF = /, Infinity\);|for \(;;\)|process\.(exit|kill)/;

let fileUsesHosts = false;

/** At the top of a file whose tests are about hosts and threads, or whose bots misbehave. */
export function useHosts() {
  fileUsesHosts = true;
  afterAll(() => void (fileUsesHosts = false));
}

export class Sandbox {
  readonly folder = realpathSync(mkdtempSync(join(tmpdir(), 'arena-')));
  env: NodeJS.ProcessEnv = {
    ...process.env,
    npm_command: undefined,
    // They would cost every start of Node some 80 ms.
    NODE_EXTRA_CA_CERTS: undefined,
    // Only a test of what bots cost needs them measured well.
    ARENA_WAITS: 'sitting=1',
  };
  /** Whether `run` gives each command a process, as `start` always does: for what a process must not remember. */
  usesProcesses = false;
  /** Whether `run` plays in hosts, as a user's command does, and not in the test's own thread. */
  usesHosts = fileUsesHosts;
  readonly #started: Started[] = [];

  path(name: string) {
    return join(this.folder, name);
  }

  read(name: string) {
    return readFileSync(this.path(name), 'utf8');
  }

  write(name: string, content: string | Uint8Array) {
    this.usesHosts ||= typeof content === 'string' && MISCHIEF.test(content);
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), content);
    return `./${name}`;
  }

  /** Writes a bot that plays at random unless `choose`, the start of that method, says otherwise. Returns its spec. */
  bot(name: string, choose = '', { top = '', create = '', fields = '' } = {}) {
    return this.write(
      `${name}.ts`,
      `import { defineBot } from 'triangle-arena';
${top}
export default defineBot({
  name: '${name}', ${fields}
  create({ params, rng, seat, report, log }) {
    ${create}
    return {
      choose(state, limits) {
        ${choose}
        return state.randomMove(rng);
      },
    };
  },
});
`,
    );
  }

  /** Starts any program in a process group of its own, as a shell would. */
  spawn(file: string, args: readonly string[]): Started {
    const child = spawn(file, args, {
      cwd: this.folder,
      env: this.env,
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const output: Finished = { status: null, stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
    const finished = new Promise<Finished>((resolve) => child.on('close', (status) => resolve({ ...output, status })));
    this.#started.push({ child, output, finished });
    return { child, output, finished };
  }

  start(args: Args) {
    return this.spawn(process.execPath, [CLI, ...wordsOf(args)]);
  }

  run(args: Args) {
    const words = withOneWorker(wordsOf(args));
    // A rerun takes over the streams and the exit of the process that it plays in.
    if (this.usesProcesses || words.includes('--rerun')) return this.start(words).finished;
    return runInProcess(words, this.folder, this.env, this.usesHosts || NEEDS_HOSTS.test(words.join(' ')));
  }

  /** Expects the exit status, and returns stdout. */
  async ok(args: Args, status = 0) {
    const result = await this.run(args);
    expect(result.status, result.stderr).toBe(status);
    return result.stdout;
  }

  async json(args: Args, status = 0) {
    return JSON.parse(await this.ok(typeof args === 'string' ? `${args} --json` : [...args, '--json'], status));
  }

  /** Expects exit status 2 with no stack trace, and returns the message. */
  async refused(args: Args) {
    const { status, stdout, stderr } = await this.run(args);
    expect({ status, stdout }, stderr).toEqual({ status: 2, stdout: '' });
    expect(stderr).not.toMatch(/node:internal|dist\//);
    return stderr;
  }

  async records(flags = ''): Promise<GameRecord[]> {
    const lines = (await this.ok(`export ${flags}`.trim())).split('\n');
    return lines.filter((line) => line !== '').map((line) => JSON.parse(line));
  }

  async remove() {
    for (const { child } of this.#started) child.kill('SIGKILL');
    await Promise.all(this.#started.map(({ finished }) => finished));
    rmSync(this.folder, { recursive: true, force: true });
  }
}

/** A sandbox for the current test. In `beforeAll`, use `new Sandbox()` and `remove()`. */
export function sandbox() {
  const box = new Sandbox();
  onTestFinished(() => box.remove());
  return box;
}

/** Waits for a condition, however loaded the machine is. */
export async function until(condition: () => unknown, what = 'the condition') {
  for (const deadline = Date.now() + 90_000; !(await condition()); await delay(25)) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
  }
}

/** For a bot's code: it waits, and leaves the core to the other tests. */
export const nap = (ms = Infinity) => `Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ${ms});`;
