// Bots whose strength is a known function of their parameters.
import { existsSync, rmSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { expect } from 'vitest';
import { until, type Sandbox } from '../support/arena.ts';

/** Plays greedily, but at random with the chance `slip`, an expression in `params`. */
export function dial(box: Sandbox, name: string, params: string, slip: string, parts = {}) {
  return box.bot(
    name,
    `report({ nodes: state.legalMoves().length });
     if (rng.float() >= ${slip})
       return rng.shuffle(state.legalMoves()).reduce((best, move) => (state.gain(move) > state.gain(best) ? move : best));`,
    { fields: `params: { ${params} },`, ...parts },
  );
}

export const STRENGTH = 'strength: { default: 1, min: 0, max: 1 }';

/** A program that passes with the chance 1 - `skill`, which in Trigony only loses. */
export function programDial(box: Sandbox) {
  box.write(
    'program/bot.mjs',
    `import { createInterface } from 'node:readline';
     for await (const line of createInterface({ input: process.stdin })) {
       const { legal, seed, params } = JSON.parse(line);
       console.log(JSON.stringify({ move: seed / 2 ** 31 < params.skill ? legal[0] : 'pass' }));
     }`,
  );
  return box.write(
    'program/bot.yaml',
    'name: program\ncommand: node bot.mjs\nparams:\n  skill: { default: 0.3, min: 0, max: 1 }\n',
  );
}

function storedGames(path: string): number {
  if (!existsSync(path)) return 0;
  const db = new Sqlite(path, { readonly: true });
  try {
    return db.prepare('SELECT count(*) FROM games').pluck().get() as number;
  } catch {
    return 0;
  } finally {
    db.close();
  }
}

/** Makes a bot wait at its `create`, once this process has played `games` games, for as long as the file "gate" exists. */
export function gate(games: number) {
  return {
    top: `import { existsSync } from 'node:fs'; let created = 0;`,
    create: `if (++created > ${games}) while (existsSync('gate')) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);`,
  };
}

/**
 * Runs a command whose bot has a gate, stops it with each signal in turn, and returns the JSON of the last resume.
 * At Ctrl-C it must print what it has `soFar`.
 */
export async function stoppedAndResumed(box: Sandbox, command: string, soFar: RegExp, status = 0) {
  const flags = '--db stopped.db --workers 1 --watchdog 100000';
  box.write('gate', '');
  let games = 0;
  for (const [args, signal] of [
    [command, 'SIGINT'],
    ['resume', 'SIGKILL'],
  ] as const) {
    const { child, finished } = box.start(`${args} ${flags}`);
    await until(() => storedGames(box.path('stopped.db')) > games, 'stored games');
    child.kill(signal);
    const { status: stopped, stdout, stderr } = await finished;
    expect([stopped, /arena resume 1 /.test(stderr)], stderr).toEqual(
      signal === 'SIGINT' ? [130, true] : [null, false],
    );
    expect(stdout).toMatch(signal === 'SIGINT' ? soFar : /^$/);
    games = storedGames(box.path('stopped.db'));
  }
  rmSync(box.path('gate'));
  return box.json(`resume ${flags}`, status);
}

export function withoutTimes(result: unknown) {
  return JSON.parse(JSON.stringify(result, (key, value) => (key === 'seconds' ? undefined : value)));
}
