// Has a bot play games that follow given moves. They are never stored, so they reach no rating.
import type { Move } from '../games/contract.ts';
import { stateAfter } from '../games/index.ts';
import { partOf, scriptedBatch, type Batch, type Entry } from '../match/batch.ts';
import { EFFORT } from '../match/match.ts';
import { bytesPerMove, decodeMoves, outcomesOf, type PlayedGames } from '../match/played.ts';
import type { Forfeit, GameRecord } from '../match/record.ts';
import type { Script } from '../match/script.ts';
import { bareSettings, type GameSettings } from '../match/settings.ts';

export interface ScriptedGame {
  /** By ply, up to any forfeit: the bot's answer, or the given move where it was not asked. */
  readonly answers: readonly Move[];
  readonly forfeit?: Forfeit;
  readonly scores: readonly number[];
  /** Of all the bot's moves. */
  readonly ms: number;
  readonly nodes: number;
}

/** Asks again in each position of a stored game, up to the one of its first forfeit. */
export function scriptOf(record: GameRecord): Script {
  const { index, openingPlies: from, forfeits } = record;
  const moves = stateAfter(record, record.moves).history.slice(0, forfeits[0]?.ply);
  return { index, moves, from, to: moves.length + Math.sign(forfeits.length) };
}

function gamesIn(played: PlayedGames, width: number): ScriptedGame[] {
  const { seats, moveEnds, effort } = played;
  const { scores } = outcomesOf(played);
  return Array.from({ length: played.games }, (_, game) => {
    const forfeit = played.forfeits[game]?.[0];
    const bytes = played.moves.subarray(moveEnds[game - 1] ?? 0, moveEnds[game]);
    const answers = decodeMoves(bytes, width).slice(0, forfeit?.ply);
    for (const { ply, answer } of played.notes[game] ?? []) answers[ply] = answer ?? answers[ply];
    const cells = Array.from({ length: seats }, (_, seat) => game * seats + seat);
    const sum = (field: number): number => cells.reduce((all, cell) => all + effort[cell * EFFORT.fields + field], 0);
    return {
      answers,
      forfeit,
      scores: cells.map((cell) => scores[cell]),
      ms: sum(EFFORT.ms),
      nodes: sum(EFFORT.nodes),
    };
  });
}

/** `play` is an executor's, which may return only the first games of a batch. */
export async function playScripts(
  play: (batch: Batch) => Promise<PlayedGames[]>,
  settings: GameSettings,
  bot: Entry,
  scripts: readonly Script[],
): Promise<ScriptedGame[]> {
  const batch = scriptedBatch({ ...bareSettings(settings), notes: false }, bot, scripts);
  const games: ScriptedGame[] = [];
  while (games.length < scripts.length) {
    const parts = await play(partOf(batch, games.length, scripts.length - games.length));
    games.push(...parts.flatMap((part) => gamesIn(part, bytesPerMove(settings))));
  }
  return games;
}
