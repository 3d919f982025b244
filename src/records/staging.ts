// A file's checked records in a temporary database, so that neither memory nor the real one holds any of them yet.
import { DEFAULT_GUARDS } from '../base/defaults.ts';
import { forOption, InputError } from '../base/errors.ts';
import { cached } from '../base/maps.ts';
import Sqlite from '../files/sqlite.ts';
import { barePool, poolKey, type GameId } from '../games/index.ts';
import type { Entry } from '../match/batch.ts';
import { isPerson, type GameRecord } from '../match/record.ts';
import { MAX_ENTRANTS } from '../roster/entrants.ts';
import { readLadder } from '../roster/ladder-file.ts';
import { hashOfLabel } from '../roster/players.ts';
import { withoutDroppedParams } from '../roster/released.ts';
import { sql } from '../store/database.ts';
import type { GameSource } from '../store/known-games.ts';
import type { Abandoned } from '../store/logs.ts';
import { MAX_EXTRA_FIELDS } from './extra.ts';
import { Log } from './log.ts';
import { readRecordFile, type CheckedRecord } from './read.ts';
import type { RunConfig } from '../store/runs.ts';

/** The file's records of one run, pool and limits. Each group becomes a run. */
export interface Group extends GameSource {
  readonly number: number;
  /** The run that its records name. */
  readonly run: number;
  readonly entries: Entry[];
  readonly entryOfKey: Map<string, number>;
  readonly extraFields: Set<string>;
  /** Only in a log. */
  readonly abandoned: Abandoned[];
}

export interface StagedGame extends Pick<
  GameRecord,
  'index' | 'round' | 'openingPlies' | 'scores' | 'ranks' | 'forfeits' | 'notes'
> {
  /** Only where the file states it. */
  readonly id?: number;
  readonly entries: readonly number[];
  readonly moves: CheckedRecord['moves'];
  readonly extra?: string;
}

/** A browser deals no openings, so there one is a position that somebody chose. A plain CSV has lost the colours. */
function isPlayedOn({ openingPlies, colours, seats, bots }: GameRecord): boolean {
  const hasPerson = (): boolean =>
    seats.some((label, seat) => isPerson(label) && bots[seat].hash === hashOfLabel(label));
  return openingPlies > 0 && (colours !== undefined || hasPerson());
}

function configOf({ record, statesRound }: CheckedRecord, isLog: boolean): RunConfig {
  const { limits, trial, colours, unchecked: isUnchecked } = record;
  return {
    ...barePool(record),
    limits,
    trial,
    isUnchecked,
    ...(!statesRound && !isUnchecked && { lacksRounds: true }),
    colours,
    ...(isPlayedOn(record) && { isPlayedOn: true }),
    ...(isLog && { isLog }),
    seed: 0,
    openingPlies: 0,
    guards: DEFAULT_GUARDS,
    notes: false,
    keepGoing: true,
    games: 0,
    format: 'round-robin',
  };
}

export interface ReadSettings {
  readonly games?: readonly GameId[];
  /** Names to take as sports. */
  readonly sport?: readonly string[];
  /** The file of the ladder whose levels played in this log. */
  readonly ladder?: string;
  readonly skipUnfinished?: boolean;
}

export class StagedFile {
  records = 0;
  unfinished = 0;
  log: Log | undefined;
  readonly path: string;
  readonly #db = new Sqlite('');
  readonly #groups = new Map<string, Group>();

  constructor(path: string) {
    this.path = path;
  }

  get groups(): Group[] {
    return [...this.#groups.values()];
  }

  async read({ games, sport, ladder, skipUnfinished }: ReadSettings): Promise<void> {
    const log = (this.log = ladder === undefined ? undefined : new Log(forOption('ladder', () => readLadder(ladder))));
    this.#db.exec('CREATE TABLE staged (grp INTEGER, round INTEGER, idx INTEGER, game TEXT); BEGIN');
    for await (const read of readRecordFile(this.path, games, sport, skipUnfinished)) {
      const checked = log ? log.withLevels(read) : read;
      this.records++;
      if (checked.isUnfinished) this.unfinished++;
      if (!checked.isUnfinished) this.#add(checked);
      else if (log) this.#groupOf(checked).abandoned.push(log.abandon(checked));
    }
    log?.checkUsed(this.path);
    this.#db.exec('CREATE INDEX in_order ON staged (grp, round, idx); COMMIT');
  }

  /** By round, and then by index. */
  *gamesOf({ number }: Group): Generator<StagedGame> {
    const select = sql<{ game: string }>(this.#db, 'SELECT game FROM staged WHERE grp = ? ORDER BY round, idx');
    for (const { game } of select.iterate(number)) yield JSON.parse(game) as StagedGame;
  }

  close(): void {
    this.#db.close();
  }

  #groupOf(checked: CheckedRecord): Group {
    const { record, statesRound } = checked;
    const { run, limits, trial, unchecked, colours } = record;
    const key = JSON.stringify([
      run,
      poolKey(record),
      limits,
      trial,
      unchecked,
      colours,
      statesRound,
      isPlayedOn(record),
    ]);
    const number = this.#groups.size;
    const newGroup = (): Group => ({
      number,
      run,
      config: configOf(checked, this.log !== undefined),
      entries: [],
      entryOfKey: new Map(),
      extraFields: new Set(),
      abandoned: [],
    });
    return cached(this.#groups, key, newGroup);
  }

  #add(checked: CheckedRecord): void {
    const { record, moves, statedId: id, extra } = checked;
    const group = this.#groupOf(checked);
    const entries = record.seats.map((label, seat) => {
      const enter = (): number => group.entries.push(withoutDroppedParams({ label, ...record.bots[seat] })) - 1;
      return cached(group.entryOfKey, JSON.stringify([label, record.bots[seat]]), enter);
    });
    if (group.entries.length > MAX_ENTRANTS && !record.trial && !this.log) {
      throw new InputError(
        `${this.path}: A run takes at most ${MAX_ENTRANTS} bots, and these records name more. For an app's log, add --ladder.`,
      );
    }
    for (const name of extra?.names ?? []) group.extraFields.add(name);
    if (group.extraFields.size > MAX_EXTRA_FIELDS)
      throw new InputError(`${this.path}: The records have over ${MAX_EXTRA_FIELDS} different fields of their own.`);
    const { index, round, openingPlies, scores, ranks, forfeits, notes } = record;
    const game: StagedGame = {
      id,
      index,
      round,
      entries,
      openingPlies,
      moves,
      scores,
      ranks,
      forfeits,
      notes,
      extra: extra?.json,
    };
    sql(this.#db, 'INSERT INTO staged VALUES (?, ?, ?, ?)').run(group.number, round, index, JSON.stringify(game));
  }
}
