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
