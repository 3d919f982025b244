import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../src/files/package.ts';
import { duelGeometry } from '../../src/games/duel/geometry.ts';
import { GAME_NAMES, newState, stateAfter, type GameName } from '../../src/games/index.ts';
import type { GameRecord } from '../../src/match/record.ts';
import { arena, start, succeeded } from '../lib/arena.ts';
import { secondsOf } from './engine.ts';
import { rounded, show, type Benchmark } from './figures.ts';

const RANDOM_GAMES = { duel: 1_000_000, trigony: 200_000 };
const PLAYOUTS = 100_000;

/** The board as plain data, and some of our games, which the peer's rules must score alike before they are timed. */
async function writeInput(folder: string, game: GameName): Promise<void> {
  await arena(folder, `run random random --game ${game} --games 10 --db ${game}.db`);
  const lines = (await arena(folder, `export --db ${game}.db`)).stdout.trim().split('\n');
  const samples = lines.map((line) => {
    const record = JSON.parse(line) as GameRecord;
    return { moves: stateAfter(record, record.moves).history, scores: record.scores };
  });
  const trigony = newState('trigony');
  const neighbours = Array.from({ length: trigony.areaCount }, (_, area) => trigony.neighbours(area));
  writeFileSync(join(folder, 'input.json'), JSON.stringify({ game, board: { ...duelGeometry, neighbours }, samples }));
}

/** boardgame.io is installed into the scratch folder, apart from the project's own packages. */
export const peer: Benchmark = async ({ folder }) => {
  cpSync(packagePath('scripts/bench/peer'), folder, { recursive: true });
  await succeeded(start('npm', ['install', '--prefix', folder, '--ignore-scripts', 'boardgame.io@0.50.2'], folder));
  for (const game of GAME_NAMES) {
    await writeInput(folder, game);
    const measured = await succeeded(start(process.execPath, ['measure.cjs'], folder));
    const theirs = JSON.parse(measured.stdout) as { games: number; iterations: number };

    // Both of our cores count, and so do starting, checking, storing and rating; the peer only plays.
    const seconds = await secondsOf(
      folder,
      `run random random --game ${game} --games ${RANDOM_GAMES[game]} --workers 2`,
    );
    const ratio = RANDOM_GAMES[game] / seconds / 2 / theirs.games;
    const figure = `${rounded(ratio)} times boardgame.io's ${rounded(theirs.games)}/s`;
    show(`${game}, random games for each core`, figure, { text: '100', isMet: ratio >= 100 });

    const { stdout } = await arena(folder, `think mcts:playouts=${PLAYOUTS} --game ${game} --json`);
    const iterations = (1000 * PLAYOUTS) / (JSON.parse(stdout) as { ms: number }).ms;
    show(
      `${game}, MCTS iterations`,
      `${rounded(iterations)}/s, ${rounded(iterations / theirs.iterations)} times boardgame.io's`,
    );
  }
};
