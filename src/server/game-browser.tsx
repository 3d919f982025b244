import type { JSX } from 'preact';
import { z } from 'zod';
import { InputError } from '../base/errors.ts';
import { counted } from '../base/numerals.ts';
import { GAME_NAMES } from '../games/index.ts';
import { FIGURE_TITLES, SORTS } from '../match/course.ts';
import { FORFEIT_REASONS, RESULTS } from '../match/record.ts';
import { poolFilterFrom } from '../options/pool.ts';
import type { Surroundings } from '../pages/document.tsx';
import { GameList } from '../pages/game-list.tsx';
import { GAMES_LINK, replayFile } from '../pages/site.ts';
import { emptyPage, textPage } from '../pages/text-page.tsx';
import type { Database } from '../store/database.ts';
import { storedGames, storedSports } from '../store/game-modules.ts';
import { entriesOf, listRuns } from '../store/runs.ts';
import { pageOfGames, type GameFilter } from '../store/search.ts';

const PAGE_SIZE = 25;
const MOST_SUGGESTIONS = 200;

type Query = Readonly<Record<string, string>>;

const EXAMPLES: Query = { size: '5x5', rule: 'width=5', run: '3,5', position: 'a1-a4 a1-d4' };
const FIRSTS = { comeback: 'biggest comeback', 'lead-changes': 'most changes of lead', close: 'closest' };
/** These are set by the links between pages, and not in the form. */
const PAGING = ['page', 'upTo'];
const RULE = /([\w-]+)\s*=\s*(-?\d+)/g;

const rules = z
  .string()
  .regex(new RegExp(`^(${RULE.source}[\\s,]*)+$`))
  .transform((text) => Object.fromEntries(Array.from(text.matchAll(RULE), ([, name, value]) => [name, Number(value)])));
const runIds = z
  .string()
  .regex(/^\d+([\s,]+\d+)*$/)
  .transform((ids) => ids.split(/\D+/).map(Number));

/** The fields of the form, in its order. Each is described by its label. */
const FIELDS = z.object({
  game: z.string().describe('Game'),
  players: z.coerce.number().int().describe('Players'),
  size: z.string().describe('Size'),
  rule: rules.describe('Rules'),
  run: runIds.describe('Runs'),
  bot: z.string().describe('Bot'),
  opponent: z.string().describe('Opponent'),
  result: z.enum(RESULTS).describe("The bot's result"),
  forfeit: z.enum(['any', ...FORFEIT_REASONS]).describe('Forfeit'),
  minMargin: z.coerce.number().describe('Least margin'),
  maxMargin: z.coerce.number().describe('Most margin'),
  position: z.string().describe('Position'),
  show: z.enum(['upsets']).describe('Only'),
  sort: z.enum(SORTS).describe('Sort'),
  page: z.coerce.number().int().min(1).describe('Page'),
  upTo: z.coerce.number().int().describe('Newest game'),
});

/** The choice of games depends on the database. */
function fieldsOf(db: Database): z.ZodObject<Record<string, z.ZodType>> {
  const games = [...GAME_NAMES, ...[...storedGames(db), ...storedSports(db)].map(({ game }) => game)];
  return FIELDS.extend({ game: z.enum(games).describe('Game') });
}

/** A field that was left empty is left out. */
function readFilters(db: Database, query: Query): Partial<z.infer<typeof FIELDS>> {
  const filled = Object.entries(fieldsOf(db).shape).filter(([name]) => query[name]?.trim());
  const values = filled.map(([name, field]) => {
    const { success, data } = field.safeParse(query[name].trim());
    if (success) return [name, data] as const;
    throw new InputError(`The filter "${field.description}" cannot be "${query[name].trim()}".`);
  });
  return Object.fromEntries(values);
}

function Filters({ db, query }: { db: Database; query: Query }): JSX.Element {
  const runs = listRuns(db).filter(({ variesOneBot }) => !variesOneBot);
  const labels = new Set(runs.toReversed().flatMap(({ id }) => entriesOf(db, id).map(({ label }) => label)));
  const fields = Object.entries(fieldsOf(db).shape).filter(([name]) => !PAGING.includes(name));
  return (
    <form id="filters" data-fixed autocomplete="off" class="card fields" role="search" aria-label="Filters">
      {fields.map(([name, field]) => (
        <label key={name}>
          {field.description}
          {field instanceof z.ZodEnum ? (
            <select name={name}>
              <option value="">–</option>
              {field.options.map((choice) => (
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
  const { game, players, size, rule, run, forfeit, show, page: wanted, upTo, ...ofBot } = readFilters(db, query);
  if (ofBot.result === 'loss' && !ofBot.bot) throw new InputError('Name the bot whose losses you want.');
  const filter: GameFilter = {
    ...poolFilterFrom({ game, players, size, rule, db: db.name }),
    ...ofBot,
    runs: run,
    forfeit: forfeit === 'any' ? true : forfeit,
    upsets: show === 'upsets',
  };
  const { total, newest, page, records } = pageOfGames(db, filter, { size: PAGE_SIZE, page: wanted, upTo });
  const pages = Math.max(1, Math.ceil(total / PAGE_SIZE));
  const { sort } = filter;
  const titles = records.map(({ id, figure }) =>
    sort && figure !== undefined ? `Game ${id} · ${FIGURE_TITLES[sort]}: ${figure}` : `Game ${id}`,
  );
  const turn = (label: string, to: number): JSX.Element => (
    <a
      class="button"
      href={`?${new URLSearchParams({ ...query, page: String(to), upTo: to > 1 ? String(newest) : '' })}`}
    >
      {label}
    </a>
  );
  return (
    <div id="results" class="results" data-fixed={page > 1 || undefined}>
      <p id="total" class="muted">
        {total > 0
          ? `${counted(total, 'game')}, the ${sort ? FIRSTS[sort] : show ? 'largest upset' : 'newest'} first.`
          : 'No stored games match.'}
      </p>
      {records.length > 0 && (
        <div id="games" class="card">
          <GameList records={records} titles={titles} hrefOf={({ id }) => replayFile(id)} />
        </div>
      )}
      <nav class="pager" aria-label="Pages">
        {page > 1 && turn('Previous', page - 1)}
        <span class="muted">
          Page {page} of {pages}
        </span>
        {page < pages && turn('Next', page + 1)}
      </nav>
    </div>
  );
}

/** One page of the games that pass the filters in `query`. A bad filter is explained below the form. */
export function gamesPage(surroundings: Surroundings, db: Database, query: Query): string {
  if (listRuns(db).length === 0) return emptyPage(surroundings, GAMES_LINK.label);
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
