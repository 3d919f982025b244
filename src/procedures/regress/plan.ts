// What the kinds of check have in common when they turn what a suite states into what can be played.
import { DEFAULT_SUITE } from '../../base/defaults.ts';
import { at, InputError } from '../../base/errors.ts';
import { pathFrom } from '../../files/files.ts';
import { ruleNamed, type Pool } from '../../games/index.ts';
import { entryOf } from '../../match/batch.ts';
import { readBook, type Book } from '../../options/book.ts';
import { describeCombination, poolsFrom, type PoolsOptions } from '../../options/pool.ts';
import { settingsIn, wholeRounds } from '../../options/settings.ts';
import { namesGameFile } from '../../roster/game.ts';
import { withVersionsApart } from '../../roster/players.ts';
import { resolveEach, withFoldersApart } from '../../roster/resolve.ts';
import { parseSpec, specOf } from '../../roster/spec.ts';
import type { Entrant } from '../../roster/types.ts';
import type { Session } from '../../tournament/session.ts';
import type { Check, CheckKind, PlayedCheck } from './checks.ts';
import type { PLAYED_KEYS, Values } from './keys.ts';
import type { StatedCheck } from './suite-file.ts';

/** What the checks of one suite share. */
export interface Planning {
  readonly session: Session;
  /** The flags that win over the suite. */
  readonly overrides: PoolsOptions & { readonly bot?: string; readonly seed?: number; readonly update?: boolean };
  /** Every bot that the checks name. */
  readonly entrants: Map<string, Entrant>;
  /** The files that checks record into. */
  readonly recordings: Set<string>;
}

/** The checks that a stated one stands for: one for each combination of rules. */
export async function planChecks(
  suite: Planning,
  stated: StatedCheck,
  kind: CheckKind,
  name: string,
): Promise<Check[]> {
  const checks: Check[] = [];
  let planner: Planner;
  do {
    planner = new Planner(suite, stated, name, kind.isTiedToRules ? {} : suite.overrides, checks.length);
    const check = await kind.plan(planner).catch((error: unknown) => {
      if (error instanceof InputError && planner.combination) error.message += ` That is with ${planner.combination}.`;
      throw error;
    });
    const { combination, pools } = planner;
    checks.push(combination ? { ...check, name: `${name} (${combination})`, combinations: pools.length } : check);
  } while (checks.length < planner.pools.length);
  return checks;
}

/** Plans a check under one combination of rules. */
export class Planner<Stated extends Values = Values> {
  readonly suite: Planning;
  readonly stated: StatedCheck<Stated>;
  readonly name: string;
  /** Every combination. `settings` finds them. */
  pools: readonly Pool[] = [];
  readonly #flags: PoolsOptions;
  readonly #index: number;

  constructor(suite: Planning, stated: StatedCheck<Stated>, name: string, flags: PoolsOptions, index: number) {
    this.suite = suite;
    this.stated = stated;
    this.name = name;
    this.#flags = flags;
    this.#index = index;
  }

  /** In words, or empty if it is the only one. */
  get combination(): string {
    return this.pools.length > 1 ? describeCombination(this.pools[this.#index], this.pools) : '';
  }

  /** A ladder under `botKey` gives the game and the rules that the check leaves open. */
  settings(botKey: keyof Stated & string, seed = this.suite.overrides.seed): Check['settings'] {
    const { stated } = this;
    const { values } = stated;
    this.pools = this.#pools(botKey);
    const options = { ...values, seed: seed ?? values.seed ?? DEFAULT_SUITE.seed };
    const { guards: _, ...settings } = stated.located(() => settingsIn(this.pools[this.#index], options));
    return settings;
  }

  /** A flag wins over the check's key, where the check's game has that rule. */
  #pools(botKey: keyof Stated & string): Pool[] {
    const { stated } = this;
    const { values } = stated;
    const flags = this.#flags;
    const located = (options: Parameters<typeof poolsFrom>[0]): Pool[] =>
      stated.located(() => poolsFrom(options), flags);
    const sources = {
      game:
        flags.game ??
        values.game?.map((game) => (namesGameFile(game) ? pathFrom(stated.folderOf('game'), game) : game)),
      db: this.suite.session.dbPath,
      bots: [values[botKey] ?? []].flat() as string[],
      botFolder: stated.folderOf(botKey),
    };
    const has = (rule: string): boolean => located(sources).some((game) => ruleNamed(game, rule));
    return located({
      ...sources,
      players: flags.players ?? values.players,
      size: flags.size !== undefined && has('width') ? flags.size : values.size,
      rule: { ...values.rule, ...Object.fromEntries(Object.entries(flags.rule ?? {}).filter(([rule]) => has(rule))) },
    });
  }

  async check(seed?: number): Promise<Check> {
    const settings = this.settings('bot', seed);
    return { name: this.name, kind: this.stated.kind, settings, bot: entryOf(await this.bot(settings)) };
  }

  /** Without a `rival`, the bot meets the check's opponent, or else `random`. */
  async played(check: Check, usualGames: number, rival?: Entrant): Promise<PlayedCheck> {
    const { settings } = check;
    const { opponent: spec = 'random', games = usualGames }: Values<typeof PLAYED_KEYS> = this.stated.values;
    const other = rival ?? (await this.resolve('opponent', spec, settings));
    const [bot, opponent] = withVersionsApart([check.bot, entryOf(other)]);
    return { ...check, bot, opponent, games: this.rounded(games, settings), book: this.book(settings) };
  }

  rounded(games: number, pool: Pool): number {
    return this.stated.located(() => wholeRounds('games', games, pool));
  }

  book(pool: Pool): Book | undefined {
    return this.stated.located(() => readBook(this.stated.pathOf('book'), pool));
  }

  /** The bot under test, or with a revision the same file and parameters at that revision. */
  bot(pool: Pool, revision?: string): Promise<Entrant> {
    const { stated } = this;
    const given = this.suite.overrides.bot;
    const spec = given ?? stated.required('bot', 'the bot to check, unless --bot names it');
    const folder = given === undefined ? stated.folderOf('bot') : '.';
    if (revision === undefined) return this.resolve(given === undefined ? 'bot' : null, spec, pool, folder);
    const { kind, source, params } = parseSpec(spec);
    if (kind === 'name' || kind === 'command')
      throw stated.error('revision', `A revision needs a bot that is a file, not "${spec}".`);
    return this.resolve('revision', specOf(`${source}@${revision}`, params), pool, folder);
  }

  /** `key` is where the check states the spec, and null for a flag. */
  async resolve(
    key: string | null,
    spec: string,
    pool: Pool,
    folder = this.stated.folderOf(key ?? 'bot'),
  ): Promise<Entrant> {
    const { session, entrants } = this.suite;
    // Only a ladder gives other bots under other rules.
    const known = JSON.stringify([spec, folder, pool.game, /\.json\b/i.test(spec) && pool.rules]);
    if (!entrants.has(known)) {
      const load = (): Promise<Entrant[]> => resolveEach([spec], { ...session.roster(pool), folder });
      const fresh = await (key === null ? load() : at(this.stated.placeOf(key), load));
      entrants.set(known, withFoldersApart([...entrants.values(), ...fresh]).at(-1) as Entrant);
    }
    return entrants.get(known) as Entrant;
  }
}
