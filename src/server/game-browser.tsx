import type { JSX } from 'preact';
import { z } from 'zod';
import { InputError } from '../base/errors.ts';
import { counted } from '../base/numerals.ts';
import { GAME_NAMES } from '../games/index.ts';
import { FORFEIT_REASONS } from '../match/record.ts';
import type { Surroundings } from '../pages/document.tsx';
import { GameList } from '../pages/game-list.tsx';
import { GAMES_LINK, replayFile } from '../pages/site.ts';
import { textPage } from '../pages/text-page.tsx';
import type { Database } from '../store/database.ts';
import { storedGames } from '../store/game-modules.ts';
import { entriesOf, listRuns } from '../store/runs.ts';
import { pageOfGames } from '../store/search.ts';
import { poolFilterFrom } from '../tournament/pool-options.ts';

const PAGE_SIZE = 25;
const MOST_SUGGESTIONS = 200;

type Query = Readonly<Record<string, string>>;

const CHOICES = {
  result: ['win', 'draw', 'loss'],
  forfeit: ['any', ...FORFEIT_REASONS],
  show: ['upsets'],
} as const;

const EXAMPLES: Partial<Record<Field, string>> = { size: '5x5', rule: 'width=5', run: '3,5' };

function rulesIn(text: string): Record<string, number> {
  return Object.fromEntries(
    Array.from(text.matchAll(/([\w-]+)\s*=\s*(-?\d+)/g), ([, name, value]) => [name, Number(value)]),
  );
}

const FIELDS = {
  game: ['Game', z.string()],
  players: ['Players', z.coerce.number().int()],
  size: ['Size', z.string()],
  rule: [
    'Rules',
    z
      .string()
      .regex(/^([\w-]+\s*=\s*-?\d+[\s,]*)+$/)
      .transform(rulesIn),
  ],
  run: [
    'Runs',
    z
      .string()
      .regex(/^\d+([\s,]+\d+)*$/)
      .transform((ids) => ids.split(/\D+/).map(Number)),
  ],
  bot: ['Bot', z.string()],
  opponent: ['Opponent', z.string()],
  result: ["The bot's result", z.enum(CHOICES.result)],
  forfeit: ['Forfeit', z.enum(CHOICES.forfeit)],
  minMargin: ['Least margin', z.coerce.number()],
  maxMargin: ['Most margin', z.coerce.number()],
  show: ['Only', z.enum(CHOICES.show)],
  page: ['Page', z.coerce.number().int().min(1)],
} as const;

type Field = keyof typeof FIELDS;

/** Undefined for a field that was left empty. */
function read<Name extends Field>(query: Query, name: Name): z.infer<(typeof FIELDS)[Name][1]> | undefined {
  const [label, schema] = FIELDS[name];
  const text = query[name]?.trim();
  if (!text) return undefined;
  const { success, data } = schema.safeParse(text);
  if (!success) throw new InputError(`The filter "${label}" cannot be "${text}".`);
  return data as z.infer<(typeof FIELDS)[Name][1]>;
}

function gamesOf(db: Database): string[] {
  return [...new Set([...GAME_NAMES, ...storedGames(db).map(({ game }) => game)])];
}

function Filters({ db, query }: { db: Database; query: Query }): JSX.Element {
  const runs = listRuns(db).filter(({ variesOneBot }) => !variesOneBot);
  const labels = new Set(runs.toReversed().flatMap(({ id }) => entriesOf(db, id).map(({ label }) => label)));
  const choices: Partial<Record<Field, readonly string[]>> = { ...CHOICES, game: gamesOf(db) };
  const fields = (Object.keys(FIELDS) as Field[]).filter((name) => name !== 'page');
  return (
    <form id="filters" autocomplete="off" class="card fields" role="search" aria-label="Filters">
      {fields.map((name) => (
        <label key={name}>
          {FIELDS[name][0]}
          {choices[name] ? (
            <select name={name}>
              <option value="">–</option>
              {choices[name].map((choice) => (
                <option key={choice} selected={choice === query[name]}>
                  {choice}
                </option>
              ))}
            </select>
          ) : (
            <input
              type="text"
              name={name}
              value={query[name]}
              placeholder={EXAMPLES[name]}
              list={['bot', 'opponent'].includes(name) ? 'bots' : undefined}
            />
          )}
        </label>
      ))}
      <datalist id="bots">
        {[...labels].slice(0, MOST_SUGGESTIONS).map((label) => (
          <option key={label} value={label} />
        ))}
      </datalist>
      <button class="primary">Filter</button>
    </form>
  );
}

function resultsOf(db: Database, query: Query): JSX.Element {
  const [page, forfeit] = [read(query, 'page') ?? 1, read(query, 'forfeit')] as const;
  if (query.result === 'loss' && !read(query, 'bot')) throw new InputError('Name the bot whose losses you want.');
  const game = read(query, 'game');
  if (game !== undefined && !gamesOf(db).includes(game)) throw new InputError(`The filter "Game" cannot be "${game}".`);
  const pool = { game, players: read(query, 'players'), size: read(query, 'size'), rule: read(query, 'rule') };
  const { total, records } = pageOfGames(db, {
    ...poolFilterFrom({ ...pool, db: db.name }),
    runs: read(query, 'run'),
    bot: read(query, 'bot'),
    opponent: read(query, 'opponent'),
    result: read(query, 'result'),
    forfeit: forfeit === 'any' ? true : forfeit,
    minMargin: read(query, 'minMargin'),
    maxMargin: read(query, 'maxMargin'),
    upsets: read(query, 'show') === 'upsets',
    offset: (page - 1) * PAGE_SIZE,
    limit: PAGE_SIZE,
  });
  const pages = Math.max(1, Math.ceil(total / PAGE_SIZE));
  const games = records.map((record) => ({ record, href: replayFile(record.id), title: `Game ${record.id}` }));
  const turn = (label: string, to: number): JSX.Element => (
    <a class="button" href={`?${new URLSearchParams({ ...query, page: String(to) })}`}>
      {label}
    </a>
  );
  return (
    <>
      <p id="total" class="muted">
        {total > 0
          ? `${counted(total, 'game')}, the ${query.show ? 'largest upset' : 'newest'} first.`
          : 'No stored games match.'}
      </p>
      {games.length > 0 && (
        <div id="games" class="card">
          <GameList games={games} />
        </div>
      )}
      <nav class="pager" aria-label="Pages">
        {page > 1 && turn('Previous', page - 1)}
        <span class="muted">
          Page {page} of {pages}
        </span>
        {page < pages && turn('Next', page + 1)}
      </nav>
    </>
  );
}

/** One page of the games that pass the filters in `query`. A bad filter is explained below the form. */
export function gamesPage(surroundings: Surroundings, db: Database, query: Query): string {
  let results: JSX.Element;
  try {
    results = resultsOf(db, query);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    results = (
      <p class="card problem" role="alert">
        {error.message}
      </p>
    );
  }
  return textPage(surroundings, GAMES_LINK.label, [<Filters key="filters" db={db} query={query} />, results]);
}
