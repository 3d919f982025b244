// Asks both bots in every position of a game that they played, with that game's random numbers.
import type { Move } from '../../games/contract.ts';
import { startOf } from '../../games/index.ts';
import type { GameRecord } from '../../match/record.ts';
import type { Script } from '../../match/script.ts';
import { scriptOf, type UnstoredGame } from '../../tournament/unstored.ts';

/** Plays scripts with the first bot (0) or the second (1) in every seat. */
export type Ask = (bot: number, scripts: readonly Script[]) => Promise<UnstoredGame[]>;

export interface Difference {
  /** The index of the game in its run. */
  readonly game: number;
  readonly ply: number;
  readonly answers: readonly [Move, Move];
  /** Between the points that the two score at once. */
  readonly gap: number;
}

/** Of so many moves, so many were another. */
export interface Tally {
  moves: number;
  changed: number;
}

export interface Comparison {
  readonly byPhase: readonly Tally[];
  /** For each bot, against its own moves in the games. */
  readonly repeats: readonly Tally[];
  /** Those in which each bot gave its answer twice. */
  readonly differences: readonly Difference[];
}

function count(tally: Tally, one: Move, other: Move): void {
  tally.moves++;
  if (one !== other) tally.changed++;
}

function pliesOf({ from }: Script, games: readonly UnstoredGame[]): number[] {
  const end = Math.min(...games.map(({ answers }) => answers.length));
  return Array.from({ length: Math.max(0, end - from) }, (_, at) => from + at);
}

/** `labels` are those of the two bots in the records. */
export async function compareMoves(
  ask: Ask,
  labels: readonly string[],
  records: readonly GameRecord[],
  cuts: readonly number[],
): Promise<Comparison> {
  const askBoth = async (scripts: readonly Script[]): Promise<UnstoredGame[][]> => {
    const [ones, others] = [await ask(0, scripts), await ask(1, scripts)];
    return ones.map((one, at) => [one, others[at]]);
  };
  // A forfeit is not asked for again, since a hang takes long.
  const scripts = records.map(scriptOf).map((script) => ({ ...script, to: script.moves.length }));
  const first = await askBoth(scripts);
  // A bot starts afresh after an answer that was not played. The second time both do, so that they remember the same.
  const second = await askBoth(
    scripts.map((script, game) => {
      const plies = pliesOf(script, first[game]);
      const restarts = plies.filter((ply) => first[game].some(({ answers }) => answers[ply] !== script.moves[ply]));
      return { ...script, to: script.from + plies.length, restarts };
    }),
  );

  const tallies = (length: number): Tally[] => Array.from({ length }, () => ({ moves: 0, changed: 0 }));
  const [byPhase, repeats] = [tallies(cuts.length + 1), tallies(labels.length)];
  const differences: Difference[] = [];
  for (const [game, record] of records.entries()) {
    const state = startOf(record);
    for (const ply of pliesOf(scripts[game], second[game])) {
      while (state.ply < ply) state.play(scripts[game].moves[state.ply]);
      const [before, [one, other]] = [first, second].map((games) => games[game].map(({ answers }) => answers[ply]));
      const owner = labels.indexOf(record.seats[state.turn]);
      count(repeats[owner], before[owner], scripts[game].moves[ply]);
      count(byPhase[cuts.filter((cut) => cut <= ply).length], one, other);
      if (one === other || before[0] !== one || before[1] !== other) continue;
      const gap = Math.abs(state.gain(one) - state.gain(other));
      differences.push({ game: record.index, ply, answers: [one, other], gap });
    }
  }
  return { byPhase, repeats, differences };
}
