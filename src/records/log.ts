// An app's log: games of people against the levels of a ladder, which it knows only by their names.
import { InputError } from '../base/errors.ts';
import { cached } from '../base/maps.ts';
import { counted, firstFew } from '../base/numerals.ts';
import { isCalibratedFor } from '../games/calibrated.ts';
import { describePool, poolKey, type Pool } from '../games/index.ts';
import type { Entry } from '../match/batch.ts';
import { identityOf } from '../match/record.ts';
import { sha256 } from '../roster/hash.ts';
import { fullestPool, type Ladder, type LadderPool } from '../roster/ladder-file.ts';
import { parseName } from '../roster/names.ts';
import { hashOfLabel } from '../roster/players.ts';
import { playerId, type Abandoned } from '../store/logs.ts';
import type { CheckedRecord } from './read.ts';

export interface LevelCount {
  readonly name: string;
  games: number;
  abandoned: number;
}

/** The levels as they were calibrated and shipped, whatever their code is today. */
export function recordedLevels(ladder: Ladder, { levels }: LadderPool): Entry[] {
  return levels.map(({ spec, name = spec, hash = sha256(spec), params = {}, limits: own }) => {
    const limits = { ...ladder.limits, ...own };
    const sorted = Object.entries(params).toSorted(([one], [other]) => (one < other ? -1 : 1));
    return { label: name, hash, params: Object.fromEntries(sorted), ...(Object.keys(limits).length > 0 && { limits }) };
  });
}

/** A level without a name is known by its setting, since a bundle's label and the ladder's spec differ before that. */
export const nameKey = (label: string): string => (parseName(label).params ?? label).normalize().toLowerCase();

export class Log {
  readonly #ladder: Ladder;
  readonly #levels = new Map<string, Map<string, Entry>>();
  readonly #counts = new Map<string, LevelCount>();
  readonly #copies = new Map<string, number>();
  readonly #otherRules = new Set<string>();
  readonly #strays: string[] = [];

  constructor(ladder: Ladder) {
    this.#ladder = ladder;
    for (const { label } of recordedLevels(ladder, fullestPool(ladder))) this.#countOf(label);
  }

  get counts(): LevelCount[] {
    return [...this.#counts.values()];
  }

  get notices(): string[] {
    if (this.#strays.length === 0) return [];
    return [
      `Without a level in them, ${counted(this.#strays.length, 'game')} will not be rated${this.#describeStrays()}`,
    ];
  }

  /** Gives the seats that are named as levels their identity, unless the record states another. */
  withLevels(checked: CheckedRecord): CheckedRecord {
    const { record, isUnfinished } = checked;
    const byName = this.#levelsIn(record);
    const named = record.seats.map((label) => byName.get(nameKey(label)));
    const met = new Set(named.filter((level) => level !== undefined));
    for (const { label } of met) this.#countOf(label)[isUnfinished ? 'abandoned' : 'games']++;
    if (met.size === 0) this.#strays.push(record.seats.join(' against '));
    const bots = record.bots.map((bot, seat) => {
      const level = named[seat];
      const isBare = Object.keys(bot.params).length === 0;
      return level && isBare && [level.hash, hashOfLabel(record.seats[seat])].includes(bot.hash)
        ? identityOf(level)
        : bot;
    });
    const seats = record.seats.map((label, seat) => named[seat]?.label ?? label);
    return { ...checked, record: { ...record, seats, bots } };
  }

  /** Equal games are numbered, since a person may leave twice before the first move. */
  abandon({ record, moves, extra }: CheckedRecord): Abandoned {
    const seats = record.bots.map((bot) => playerId(bot));
    const game = sha256(JSON.stringify([poolKey(record), seats, moves, extra?.json])).slice(0, 16);
    this.#copies.set(game, (this.#copies.get(game) ?? 0) + 1);
    return { key: `${game} ${this.#copies.get(game)}`, round: record.round, seats };
  }

  checkUsed(path: string): void {
    if (this.#strays.length === 0 || this.counts.some(({ games, abandoned }) => games + abandoned > 0)) return;
    throw new InputError(`${path}: No game has a level of ${this.#ladder.path}${this.#describeStrays()}`);
  }

  #describeStrays(): string {
    const names = firstFew([...this.#counts.keys()], 10);
    const rules = this.#otherRules.size > 0 ? ` It was not calibrated for ${[...this.#otherRules].join('; ')}.` : '';
    return `. The first is ${this.#strays[0]}, and the ladder has ${names}.${rules}`;
  }

  #countOf(name: string): LevelCount {
    return cached(this.#counts, name, () => ({ name, games: 0, abandoned: 0 }));
  }

  #levelsIn(pool: Pool): Map<string, Entry> {
    return cached(this.#levels, poolKey(pool), () => {
      const calibrated = this.#ladder.pools.find((each) => isCalibratedFor(each, pool));
      if (!calibrated) this.#otherRules.add(describePool(pool));
      const levels = calibrated ? recordedLevels(this.#ladder, calibrated) : [];
      return new Map(levels.map((level) => [nameKey(level.label), level]));
    });
  }
}
