import type Sqlite from 'better-sqlite3';
import type { Bundle } from '../roster/bundle.ts';
import { hashOfBundle } from '../roster/hash.ts';
import { RELEASED_BOTS } from '../roster/released.ts';
import { addLines } from './add-lines.ts';
import { resolveOldHashes } from './old-hashes.ts';

/** SQL, or a function where that is not enough. */
export type Migration = string | ((db: Sqlite.Database) => void);

/** "Tria", in the file's header. */
export const APPLICATION_ID = 0x54726961;

/** `alphabeta` and `mcts` under schema 1 and 2. They learned other games in between, and play the built-in ones as before. */
const SAME_PLAY = [
  [
    '48bd9cd918b2ac2c951438d2d83e28a489c6f66fd514e48680e114a52dbe4264',
    'a8a6ab8d4bfce304dc6e2457297801aae5dc5d881b473031a4a8325cf674dae9',
  ],
  [
    '96998b2801406771408f19a7c39214abae54e54850c867f923bfce73142f5006',
    '518692e6891e2b0e7ddbdc55cd8abe66ee952be850221aa27a4243bb63945a1d',
  ],
];

/**
 * Step `n` takes a database from version `n` to `n + 1`. A released step never changes: add one.
 * docs/records.md explains the tables.
 */
export const MIGRATIONS: readonly Migration[] = [
  `
  CREATE TABLE bots (
    hash    TEXT PRIMARY KEY,
    name    TEXT NOT NULL,
    source  TEXT NOT NULL,
    created TEXT NOT NULL,
    profile TEXT NOT NULL,
    code    TEXT
  ) STRICT;

  CREATE TABLE runs (
    id            INTEGER PRIMARY KEY,
    kind          TEXT NOT NULL,
    parent        INTEGER REFERENCES runs,
    created       TEXT NOT NULL,
    arena_version TEXT NOT NULL,
    rules_version INTEGER NOT NULL,
    played        INTEGER NOT NULL DEFAULT 0,
    finished      INTEGER NOT NULL DEFAULT 0,
    seconds       REAL NOT NULL DEFAULT 0,
    config        TEXT NOT NULL
  ) STRICT;

  CREATE TABLE entries (
    run         INTEGER NOT NULL REFERENCES runs,
    entry       INTEGER NOT NULL,
    label       TEXT NOT NULL,
    hash        TEXT NOT NULL REFERENCES bots,
    params      TEXT NOT NULL,
    moves       INTEGER NOT NULL DEFAULT 0,
    nodes       REAL NOT NULL DEFAULT 0,
    timed_moves INTEGER NOT NULL DEFAULT 0,
    ms          REAL NOT NULL DEFAULT 0,
    PRIMARY KEY (run, entry)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE games (
    id            INTEGER PRIMARY KEY,
    run           INTEGER NOT NULL,
    idx           INTEGER NOT NULL,
    round         INTEGER NOT NULL,
    entries       TEXT NOT NULL,
    scores        TEXT NOT NULL,
    ranks         TEXT NOT NULL,
    opening_plies INTEGER NOT NULL,
    moves         BLOB NOT NULL,
    forfeits      TEXT,
    notes         TEXT
  ) STRICT;

  CREATE TABLE outcomes (
    run         INTEGER NOT NULL REFERENCES runs,
    first_index INTEGER NOT NULL,
    first_id    INTEGER NOT NULL,
    games       INTEGER NOT NULL,
    data        BLOB NOT NULL,
    UNIQUE (run, first_index)
  ) STRICT;

  CREATE TABLE attachments (
    run  INTEGER NOT NULL REFERENCES runs,
    name TEXT NOT NULL,
    data TEXT NOT NULL,
    UNIQUE (run, name)
  ) STRICT;

  CREATE TABLE waiting (
    run  INTEGER PRIMARY KEY REFERENCES runs,
    data BLOB NOT NULL
  ) STRICT;

  CREATE VIEW results AS
  SELECT
    games.id AS id, games.run AS run, games.idx AS idx, games.round AS round,
    json_extract(runs.config, '$.game') AS game,
    json_extract(runs.config, '$.rules') AS rules,
    seat.key AS seat, entries.label AS bot, entries.hash AS hash, entries.params AS params,
    json_extract(games.scores, seat.fullkey) AS score,
    json_extract(games.ranks, seat.fullkey) AS rank,
    CASE
      WHEN json_extract(games.ranks, seat.fullkey) > 1 THEN 'loss'
      WHEN (SELECT count(*) FROM json_each(games.ranks) WHERE value = 1) > 1 THEN 'draw'
      ELSE 'win'
    END AS result,
    (
      SELECT json_extract(forfeit.value, '$.reason') FROM json_each(games.forfeits) AS forfeit
      WHERE json_extract(forfeit.value, '$.seat') = seat.key
    ) AS forfeit
  FROM games
  CROSS JOIN json_each(games.entries) AS seat
  CROSS JOIN runs ON runs.id = games.run
  CROSS JOIN entries ON entries.run = games.run AND entries.entry = seat.value;
  `,
  (db) => {
    db.exec('ALTER TABLE entries ADD COLUMN limits TEXT; CREATE INDEX steps ON runs (parent)');
    db.exec('CREATE INDEX entries_of_bot ON entries (hash)');
    db.exec(`
      CREATE TABLE game_modules (
        hash    TEXT PRIMARY KEY,
        name    TEXT NOT NULL,
        created TEXT NOT NULL,
        code    TEXT NOT NULL
      ) STRICT
    `);
    db.exec(`
      CREATE TABLE origins (
        hash      TEXT NOT NULL REFERENCES bots,
        path      TEXT NOT NULL,
        revision  TEXT,
        commit_id TEXT,
        subject   TEXT,
        dirty     INTEGER,
        files     TEXT,
        seen      TEXT NOT NULL
      ) STRICT;
      CREATE UNIQUE INDEX origins_once ON origins (hash, path, ifnull(revision, ''), ifnull(commit_id, ''), ifnull(dirty, 0));

      CREATE TABLE assets (
        hash TEXT PRIMARY KEY,
        data BLOB NOT NULL
      ) STRICT;

      CREATE TABLE former_hashes (
        former TEXT PRIMARY KEY,
        hash   TEXT NOT NULL
      ) STRICT;
    `);
    db.function('hash_of_bundle', (code) => hashOfBundle(JSON.parse(code as string) as Bundle));
    db.exec(`
      INSERT INTO former_hashes
      SELECT hash, hash_of_bundle(code) FROM bots WHERE json_extract(code, '$.kind') = 'module'
    `);
    for (const pair of SAME_PLAY) db.prepare('INSERT OR REPLACE INTO former_hashes VALUES (?, ?)').run(pair);
    addLines(db);
    // A release of schema 1 may still be playing into the file, and must not store outcomes without the new columns.
    for (const event of ['insert', 'update']) {
      db.exec(`
        CREATE TRIGGER whole_outcomes_on_${event} BEFORE ${event} ON outcomes
        WHEN length(NEW.data) <
          NEW.games * (28 + 10 * (SELECT json_extract(config, '$.rules.players') FROM runs WHERE id = NEW.run))
        BEGIN SELECT raise(ABORT, 'a newer version of the arena has updated it, so resume with that one'); END
      `);
    }
  },
  (db) => {
    db.exec(`
      DROP TRIGGER whole_outcomes_on_insert;
      DROP TRIGGER whole_outcomes_on_update;

      ALTER TABLE bots ADD COLUMN version TEXT;
      UPDATE bots SET version = ifnull((SELECT hash FROM former_hashes WHERE former = bots.hash), hash);
      DROP TABLE former_hashes;

      ALTER TABLE games ADD COLUMN extra TEXT;

      UPDATE runs SET config = json_set(config, '$.isPlayedOn', json('true'))
      WHERE json_extract(config, '$.colours') NOT NULL
        AND EXISTS (SELECT 1 FROM games WHERE run = runs.id AND opening_plies > 0);
    `);
    resolveOldHashes(db);
    for (const [table, column, path] of [
      ['entries', 'params', '$.rave'],
      ['bots', 'profile', '$.params.rave'],
    ]) {
      const update = `UPDATE ${table} SET ${column} = json_remove(${column}, ?) WHERE hash = ?`;
      db.prepare(update).run(path, RELEASED_BOTS.strongest?.hash);
    }
  },
];
