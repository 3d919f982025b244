import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/files/package.ts';
import { solve, stateAfter } from '../../src/library/index.ts';
import { sandbox, type Sandbox } from '../support/arena.ts';
import { stonesGame } from '../support/games.ts';

/** Its policy names each move, so that any mix-up of them shows. */
const TELLING = 'report({ eval: state.ply, policy: Float32Array.from(state.legalMoves()) });';

async function positionsOf(box: Sandbox, flags = '') {
  const lines = (await box.ok(`export --positions ${flags}`.trim())).trim().split('\n');
  return lines.map((line) => JSON.parse(line));
}

const python = (box: Sandbox, ...args: string[]) =>
  execFileSync('python3', args, { cwd: box.folder, encoding: 'utf8' });

test('there is a position for each move that a bot chose, with what it saw and said', async () => {
  const box = sandbox();
  const quitter = box.bot('quitter', 'if (state.ply > 20) throw 1;');
  await box.ok(`run ${box.bot('teller', TELLING)} ${quitter} greedy --players 3 --games 3 --notes`);
  const expected = (await box.records()).flatMap((record) =>
    record.notes!.map(({ ply }) => {
      const state = stateAfter(record, record.moves.slice(0, ply));
      const isTeller = record.seats[state.turn] === 'teller';
      return {
        id: record.id,
        ply,
        seat: state.turn,
        features: state.features(),
        legal: state.legalMoves(),
        move: state.parseMove(record.moves[ply]),
        eval: isTeller ? ply : null,
        policy: isTeller ? state.legalMoves() : null,
        scores: [0, 1, 2].map((seat) => state.score(seat)),
        finalScores: record.scores,
        rank: record.ranks[state.turn],
      };
    }),
  );
  expect(await positionsOf(box)).toEqual(expected);
  await box.ok('export --out games.jsonl');
  await box.ok('import games.jsonl --db other.db');
  expect(await positionsOf(box, '--db other.db')).toEqual(expected);
});

test('the features of Triangle Duel are its edges, the sides of its triangles, and the scores from the mover on', () => {
  const features = stateAfter({ game: 'duel', rules: { players: 2 } }, ['a1-a4', 'a1-d4', 'a2-d2']).features();
  const sum = (list: number[]) => list.reduce((total, value) => total + value);
  // Three of the nine edges lie on the rim, where an edge has one triangle.
  expect([sum(features.slice(0, 90)), sum(features.slice(90, 144)), features.slice(144)]).toEqual([9, 15, [0, 1]]);
});

test('symmetries carry the move and its policy along, and exact values are those of the solver', async () => {
  const box = sandbox();
  await box.ok(`run ${box.bot('teller', TELLING)} ./teller.ts --games 2 --notes`);
  const positions = await positionsOf(box, '--symmetries --exact 10 --limit 1');
  const played = positions.filter(({ symmetry }) => symmetry === 0);
  expect(positions).toHaveLength(12 * played.length);
  for (const [at, { policy, legal, move }] of positions.entries()) {
    expect(policy[legal.indexOf(move)]).toBe(played[Math.floor(at / 12)].move);
  }
  expect(new Set(positions.slice(120, 132).map(({ features }) => features.join())).size).toBe(12);
  const [{ moves }] = await box.records();
  const late = played.filter(({ legal }) => legal.length <= 10);
  const solved = await solve({ positions: late.map(({ ply }) => moves.slice(0, ply)) });
  expect(solved).toMatchObject(late.map(({ exact }) => ({ margin: exact })));
  expect(played.filter(({ exact }) => exact !== null)).toEqual(late);
});

test.for(['duel --exact', 'trigony', 'own'])('numpy reads the same from an .npz file, for %s', async (kind) => {
  const box = sandbox();
  const [game, ...extra] = kind.split(' ');
  await box.ok(
    `run ${box.bot('teller', TELLING)} random --games 2 --notes --game ${game === 'own' ? stonesGame(box) : game}`,
  );
  await box.ok(['export', '--positions', '--out', 'data/x.npz', ...extra]);
  const script = `
import json, numpy as np
data = dict(np.load("data/x.npz"))
def row(at):
    values = {name: array[at] for name, array in data.items()}
    values["policy"] = values["policy"][values["legal"]]
    values["legal"] = values["legal"].nonzero()[0]
    return {name: None if np.isnan(value).all() else value.tolist() for name, value in values.items()}
print(json.dumps([row(at) for at in range(len(data["id"]))]))`;
  expect(JSON.parse(python(box, '-c', script))).toEqual(await positionsOf(box, extra.join()));
});

test('what would give unusable data is refused', async () => {
  const box = sandbox();
  for (const game of ['duel', 'trigony']) await box.ok(`run random random --games 2 --game ${game}`);
  expect(await box.refused('export --positions')).toMatch(/one game.*Triangle Duel, 2 players; Trigony/);
  expect(await box.refused('export --positions --game trigony --exact')).toContain('two-player Triangle Duel');
  expect(await box.refused('export --out x.npz')).toContain('add --positions');
});

test('the steps of the guide give a bot that beats greedy, even from few games', async () => {
  const box = sandbox();
  cpSync(packagePath('examples/training'), box.folder, { recursive: true });
  box.env.OMP_NUM_THREADS = '1';
  await box.ok('run ./teacher.ts ./teacher.ts --games 100 --nodes 100 --notes --seed 1');
  await box.ok('export --positions --symmetries --out positions.npz');
  expect((await box.spawn('python3', ['train.py', 'positions.npz', 'weights.bin']).finished).status).toBe(0);
  expect((await box.json('sprt ./learned.ts greedy --elo1 100 --seed 1')).verdict).toBe('pass');
});
