// Plays Trigony's training games in the arena, and reads them from its training data.
import { createReadStream, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { newState } from 'triangle-arena';
import { arena } from '../lib/arena.ts';
import { LAYERS, type Lesson } from './trigony-student.ts';

export type Pool = readonly [width: number, height: number, players: number, games: number];

interface Position {
  readonly id: number;
  readonly seat: number;
  readonly features: number[];
  readonly legal: number[];
  readonly move: number;
  readonly policy: number[] | null;
}

/** A move with less than this share of the best move's search is a detour. */
const DETOUR = 0.3;

/** `player` is a bot and its flags. */
export async function playGames(folder: string, player: string, pool: Pool, seed: number): Promise<Lesson[][]> {
  const [width, height, players, games] = pool;
  const name = [seed, ...pool].join('-');
  const rules = `--game trigony --size ${width}x${height} --players ${players}`;
  await arena(folder, `run ${player} ${rules} --games ${games} --seed ${seed} --notes --db ${name}.db`);
  await arena(folder, `export --positions --out ${name}.jsonl --db ${name}.db`);

  const board = newState('trigony', { width, height, players });
  const { areaCount } = board;
  const byId = new Map<number, Lesson[]>();
  for await (const line of createInterface(createReadStream(join(folder, `${name}.jsonl`)))) {
    const { id, seat, features, legal, move, policy } = JSON.parse(line) as Position;
    const owners = new Int8Array(areaCount).fill(-1);
    // The features have two planes a seat, from the mover on.
    for (let wait = 0; wait < players; wait++) {
      for (let area = 0; area < areaCount; area++)
        if (features[2 * wait * areaCount + area]) owners[area] = (seat + wait) % players;
    }
    const shares = new Float32Array(areaCount);
    legal.forEach((area, index) => (shares[area] = policy?.[index] ?? Number(area === move)));
    const game = byId.get(id) ?? [];
    const finalOwners = game[0]?.finalOwners ?? new Int8Array(areaCount);
    finalOwners.set(owners);
    finalOwners[move] = seat;
    const isDetour = shares[move] < DETOUR * Math.max(...shares);
    const scores = new Float32Array(LAYERS * players);
    game.push({ board, owners, finalOwners, turn: seat, policy: shares, isDetour, scores });
    byId.set(id, game);
  }
  for (const ending of ['db', 'jsonl']) rmSync(join(folder, `${name}.${ending}`));
  return [...byId.values()];
}
