// Has a bot play games that are never stored, and so reach no rating: along given moves, or against `random`.
import { sumOf } from '../base/numerals.ts';
import type { Move } from '../games/contract.ts';
import { stateAfter } from '../games/index.ts';
import { entryOf, partOf, type Batch } from '../match/batch.ts';
import { EFFORT } from '../match/match.ts';
import { bytesPerMove, movesIn, outcomesOf, type PlayedGames } from '../match/played.ts';
import type { Forfeit, GameRecord, MoveNote } from '../match/record.ts';
import type { Script } from '../match/script.ts';
import { bareSettings, type GameSettings } from '../match/settings.ts';
import type { Entrant } from '../roster/types.ts';
import type { CodeLookup, Executor } from '../running/executor.ts';

export interface UnstoredGame {
  /** As they were played, which the scores follow. */
  readonly moves: readonly Move[];
  /** By ply, up to any forfeit: the bot's answer, or the given move where it was not asked. */
  readonly answers: readonly Move[];
  /** The first. */
  readonly forfeit?: Forfeit;
  readonly notes: readonly MoveNote[];
  readonly scores: readonly number[];
  readonly ranks: readonly number[];
  /** Of all moves that were asked for. */
  readonly ms: number;
  readonly nodes: number;
}

/** Where the games are played, and who hears of their logs and advice. */
export interface Venue {
  readonly executor: Executor;
  readonly keepsLogs?: boolean;
  readonly onPlayed?: (played: PlayedGames) => void;
}

/** Asks again in each position of a stored game, up to the one of its first forfeit. */
export function scriptOf(record: GameRecord): Script {
  const { index, openingPlies: from, forfeits } = record;
  const moves = stateAfter(record, record.moves).history.slice(0, forfeits[0]?.ply);
  return { index, moves, from, to: moves.length + Math.sign(forfeits.length) };
}

/** Asks for one move, with the random numbers that a fresh player has for the seed. */
export function questionAfter(moves: readonly Move[]): Script {
  return { index: 0, moves, from: moves.length, to: moves.length + 1 };
}

function gamesIn(played: PlayedGames, width: number): UnstoredGame[] {
  const { seats, effort } = played;
  const outcomes = outcomesOf(played);
  return Array.from({ length: played.games }, (_, game) => {
    const [forfeit, notes] = [played.forfeits[game]?.[0], played.notes[game] ?? []];
    const moves = movesIn(played, game, width);
    const answers = moves.slice(0, forfeit?.ply);
    for (const { ply, answer } of notes) if (answer !== undefined) answers[ply] = answer;
    const cells = Array.from({ length: seats }, (__, seat) => game * seats + seat);
    const [scores, ranks] = [outcomes.scores, outcomes.ranks].map((column) => cells.map((cell) => column[cell]));
    const sum = (field: number): number => sumOf(cells.map((cell) => effort[cell * EFFORT.fields + field]));
    return { moves, answers, forfeit, notes, scores, ranks, ms: sum(EFFORT.ms), nodes: sum(EFFORT.nodes) };
  });
}

/** The first bot takes one seat and the last all others. An executor may return only the first games of a batch. */
async function play(
  { executor, keepsLogs, onPlayed }: Venue,
  bots: readonly Entrant[],
  batch: Pick<Batch, 'settings' | 'firstIndex' | 'games' | 'scripts'>,
): Promise<UnstoredGame[]> {
  const { players } = batch.settings.rules;
  const length = batch.firstIndex + batch.games + players;
  const tables = Int32Array.from({ length }, (_, cell) => Math.min(bots.length - 1, cell % players));
  const whole = { ...batch, firstRound: 0, tables, bookLines: null, entries: bots.map(entryOf), keepsLogs };
  const codeOf: CodeLookup = (hash) => bots.find((bot) => bot.hash === hash)!.version.code;
  const games: UnstoredGame[] = [];
  while (games.length < batch.games) {
    const rest = partOf(whole, batch.firstIndex + games.length, batch.games - games.length);
    for (const part of await executor.play(rest, codeOf)) {
      onPlayed?.(part);
      games.push(...gamesIn(part, bytesPerMove(batch.settings)));
    }
  }
  return games;
}

/** A game for each script, with the bot in every seat. */
export function playScripts(
  venue: Venue,
  given: GameSettings,
  bot: Entrant,
  scripts: readonly Script[],
): Promise<UnstoredGame[]> {
  const settings = { ...bareSettings(given), openingPlies: 0 };
  return play(venue, [bot], { settings, firstIndex: 0, games: scripts.length, scripts });
}

/** Game `index` of a bot against another, and the bot's seat in it. */
export async function playTrialGame(
  venue: Venue,
  settings: GameSettings,
  bots: readonly Entrant[],
  index: number,
): Promise<UnstoredGame & { readonly seat: number }> {
  const { players } = settings.rules;
  const [game] = await play(venue, bots, { settings, firstIndex: index, games: 1 });
  return { ...game, seat: (players - (index % players)) % players };
}
