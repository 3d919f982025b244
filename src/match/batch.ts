import type { Move } from '../games/contract.ts';
import { identityOf, type BotIdentity } from './record.ts';
import type { Script } from './script.ts';
import type { GameSettings } from './settings.ts';

/** A bot as it takes part in a run. */
export interface Entry extends BotIdentity {
  readonly label: string;
}

/** Without the fields that a larger object carries, such as the bot's code. */
export function entryOf(entry: Entry): Entry {
  return { label: entry.label, ...identityOf(entry) };
}

/** Consecutive games of a run, with all that is needed to play them but the bots' code. */
export interface Batch {
  readonly settings: GameSettings;
  readonly firstIndex: number;
  readonly games: number;
  readonly firstRound: number;
  /** For each round from `firstRound` on, the entry in each seat of its first game. */
  readonly tables: Int32Array;
  /** Each round's book line, if the run has a book. */
  readonly bookLines: readonly (readonly Move[])[] | null;
  /** By the index of the game, in place of the rounds' openings. */
  readonly scripts?: readonly Script[];
  readonly entries: Readonly<Record<number, Entry>>;
  /** Only for games that will be stored. */
  readonly run?: number;
  readonly keepsLogs?: boolean;
}

/** Each game of a round turns the table by one seat. */
export function entryAt({ settings, tables, firstRound }: Batch, index: number, seat: number): number {
  const { players } = settings.rules;
  return tables[(Math.floor(index / players) - firstRound) * players + ((index + seat) % players)];
}

export function bookLineAt(batch: Batch, index: number): readonly Move[] | undefined {
  const { settings, scripts, bookLines, firstRound } = batch;
  if (scripts) return scripts[index].moves.slice(0, scripts[index].from);
  return bookLines?.[Math.floor(index / settings.rules.players) - firstRound];
}

export function partOf(batch: Batch, firstIndex: number, games: number): Batch {
  return { ...batch, firstIndex, games };
}

/** The one game `index`, with a bot for each seat. */
export function oneGame(settings: GameSettings, index: number, seats: Entry[]): Batch {
  const tables = new Int32Array(seats.length);
  for (const seat of seats.keys()) tables[(index + seat) % seats.length] = seat;
  const firstRound = Math.floor(index / seats.length);
  return { settings, firstIndex: index, games: 1, firstRound, tables, bookLines: null, entries: seats };
}

/** A game for each script, with the bot in every seat. */
export function scriptedBatch(given: GameSettings, bot: Entry, scripts: readonly Script[]): Batch {
  const settings = { ...given, openingPlies: 0 };
  const tables = new Int32Array(scripts.length + settings.rules.players);
  return {
    settings,
    firstIndex: 0,
    games: scripts.length,
    firstRound: 0,
    tables,
    bookLines: null,
    scripts,
    entries: [bot],
  };
}

/** Asks a bot for its move after `moves`, with the random numbers that a fresh player has for the seed. */
export function questionBatch(settings: GameSettings, bot: Entry, moves: readonly Move[]): Batch {
  return scriptedBatch(settings, bot, [{ index: 0, moves, from: moves.length, to: moves.length + 1 }]);
}
