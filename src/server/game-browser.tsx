import type { JSX } from 'preact';
import { attempt, InputError, orRefusal } from '../base/errors.ts';
import { counted } from '../base/numerals.ts';
import { GAME_NAMES } from '../games/index.ts';
import { FIGURE_TITLES, SORTS } from '../match/course.ts';
import { FORFEIT_REASONS, RESULTS } from '../match/record.ts';
import { parserOf } from '../options/parsers.ts';
import { poolFilterFrom } from '../options/pool.ts';
import type { OptionRow, OptionsOf, OptionTable } from '../options/table.ts';
import type { Surroundings } from '../pages/document.tsx';
import { GameList } from '../pages/game-list.tsx';
import { GAMES_LINK, replayFile } from '../pages/site.ts';
import { emptyPage, textPage } from '../pages/text-page.tsx';
import type { Database } from '../store/database.ts';
import { storedGames, storedSports } from '../store/game-modules.ts';
import { entriesOf, listRuns } from '../store/runs.ts';
import { pageOfGames, type GameFilter } from '../store/search.ts';
import { ProblemCard } from '../web/ui/problem-card.tsx';

const PAGE_SIZE = 25;
const MOST_SUGGESTIONS = 200;

type Query = Readonly<Record<string, string>>;

const EXAMPLES: Query = { size: '5x5', rule: 'width=5', run: '3,5', position: 'a1-a4 a1-d4' };
const FIRSTS = { comeback: 'biggest comeback', 'lead-changes': 'most changes of lead', close: 'closest' };
/** These are set by the links between pages, and not in the form. */
const PAGING = ['page', 'upTo'];
/** The fields of the form, in its order. Each is read as its flag is, and its `help` is its label. */
const FIELDS = {
  game: { kind: 'text', help: 'Game' },
  players: { kind: 'count', help: 'Players' },
  size: { kind: 'text', help: 'Size' },
  rule: { kind: 'rules', help: 'Rules' },
  run: { kind: 'ids', help: 'Runs' },
  bot: { kind: 'text', help: 'Bot' },
  opponent: { kind: 'text', help: 'Opponent' },
  result: { kind: 'text', choices: RESULTS, help: "The bot's result" },
  forfeit: { kind: 'text', choices: ['any', ...FORFEIT_REASONS], help: 'Forfeit' },
  minMargin: { kind: 'number', help: 'Least margin' },
  maxMargin: { kind: 'number', help: 'Most margin' },
  position: { kind: 'text', help: 'Position' },
  show: { kind: 'text', choices: ['upsets'], help: 'Only' },
  sort: { kind: 'text', choices: SORTS, help: 'Sort' },
  page: { kind: 'count', help: 'Page' },
  upTo: { kind: 'count', help: 'Newest game' },
} as const satisfies OptionTable;

/** The choice of games depends on the database. */
function fieldsOf(db: Database): [string, OptionRow][] {
  const choices = [...GAME_NAMES, ...[...storedGames(db), ...storedSports(db)].map(({ game }) => game)];
  return Object.entries({ ...FIELDS, game: { ...FIELDS.game, choices } });
}

/** A field that was left empty is left out. */
function readFilters(db: Database, query: Query): OptionsOf<typeof FIELDS> {
  const filled = fieldsOf(db).filter(([name]) => query[name]?.trim());
  const values = filled.map(([name, field]) => {
    const [text, parse] = [query[name].trim(), parserOf(field)];
    const value = parse ? attempt(() => parse(text)) : text;
    if (value === undefined) throw new InputError(`The filter "${field.help}" cannot be "${text}".`);
    return [name, value];
  });
  return Object.fromEntries(values) as OptionsOf<typeof FIELDS>;
}

function Filters({ db, query }: { db: Database; query: Query }): JSX.Element {
  const runs = listRuns(db).filter(({ variesOneBot }) => !variesOneBot);
  const labels = new Set(runs.toReversed().flatMap(({ id }) => entriesOf(db, id).map(({ label }) => label)));
  const fields = fieldsOf(db).filter(([name]) => !PAGING.includes(name));
  return (
    <form id="filters" data-fixed autocomplete="off" class="card fields" role="search" aria-label="Filters">
      {fields.map(([name, field]) => (
        <label key={name}>
          {field.help}
          {field.choices ? (
            <select name={name}>
              <option value="">–</option>
              {field.choices.map((choice) => (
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
  const { total, newest, page, records } = pageOfGames(db, filter, { size: PAGE_SIZE, page: wanted || 1, upTo });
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
  const found = orRefusal(() => resultsOf(db, query));
  const results = found instanceof Error ? <ProblemCard text={found.message} role="alert" /> : found;
  return textPage(surroundings, GAMES_LINK.label, [<Filters key="filters" db={db} query={query} />, results]);
}
