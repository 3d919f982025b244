import { resolve } from 'node:path';
import { DEFAULT_GAMES_PER_VERSION } from '../../base/defaults.ts';
import { InputError } from '../../base/errors.ts';
import { isFolder } from '../../files/files.ts';
import { Rng } from '../../games/rng.ts';
import { entryOf } from '../../match/batch.ts';
import { STREAMS } from '../../match/settings.ts';
import { readBook } from '../../options/book.ts';
import { settingsFrom, wholeRounds, type PlayOptions } from '../../options/settings.ts';
import { PLAY_OPTIONS, type OptionsOf, type OptionTable } from '../../options/table.ts';
import { MAX_ENTRANTS } from '../../roster/entrants.ts';
import type { Entrant } from '../../roster/types.ts';
import { planCatchingUp } from '../../stats/catching-up.ts';
import { ratePool } from '../../stats/ratings.ts';
import type { StoredPool } from '../../store/pools.ts';
import { entriesOf, type Run } from '../../store/runs.ts';
import { fixedDirector } from '../../tournament/director.ts';
import { Session, type SessionOptions } from '../../tournament/session.ts';
import type { Procedure } from '../procedure.ts';
import { conditionsOf } from '../reuse/conditions.ts';
import { SamePlay } from '../reuse/same-play.ts';
import { planOf, Steps, type Totals } from '../steps.ts';
import { vetFolder } from './members.ts';
import { leaguePool, standingsOf, type LeaguePlan, type Standings } from './standings.ts';

/** A newcomer's games are planned in so many parts, each from the ratings so far. */
const PARTS = 4;
/** A newcomer catches up to at most this many times the usual games. The others' games grow with every newcomer. */
const MOST_TIMES_USUAL = 4;

export const LEAGUE_OPTIONS = {
  games: {
    kind: 'number',
    value: 'n',
    help: 'the least that each bot should have, with those that are stored',
    usual: DEFAULT_GAMES_PER_VERSION,
  },
} as const satisfies OptionTable;

export interface LeagueOptions
  extends PlayOptions, Omit<SessionOptions, 'botFolder'>, OptionsOf<typeof LEAGUE_OPTIONS> {
  readonly folder: string;
}

/** Its `games` are those played now. */
export type LeagueResult = Standings & Totals;

/** By member, its games with any version of another member. Games with outsiders alone say little about its place. */
function gamesOf(pool: StoredPool, members: Int32Array): number[] {
  const names = new Set(Array.from(members, (bot) => pool.players[bot].name));
  const isMember = new Set(members);
  const games = new Map<number, number>();
  for (const { outcomes, botOfEntry } of pool.chunks()) {
    for (let game = 0; game < outcomes.games; game++) {
      const table = new Set(
        outcomes.entries.subarray(game * outcomes.seats, (game + 1) * outcomes.seats).map((entry) => botOfEntry[entry]),
      );
      for (const bot of table) {
        const isRival = (other: number): boolean => {
          const { name } = pool.players[other];
          return other !== bot && (isMember.has(other) || (name !== pool.players[bot].name && names.has(name)));
        };
        if ([...table].some(isRival)) games.set(bot, (games.get(bot) ?? 0) + 1);
      }
    }
  }
  return Array.from(members, (bot) => games.get(bot) ?? 0);
}

/** Those below the usual number catch up with the middle one of the rest. The rest need none, so a second call plays nothing. */
function targetsFor(games: readonly number[], usual: number): number[] {
  const settled = games.filter((count) => count >= usual).toSorted((one, other) => one - other);
  const target = Math.min(settled[settled.length >> 1] ?? usual, MOST_TIMES_USUAL * usual);
  return games.map((count) => (count >= usual ? 0 : target));
}

/** Plays until every member of a league's run has its games, and all are linked by games. */
function playLeague(steps: Steps, entrants: readonly Entrant[], samePlay: SamePlay): Promise<LeagueResult> {
  const { session, parent: run } = steps;
  const { db } = session;
  const bots = entrants.map(entryOf);
  const { players } = run.config.rules;
  const usual = planOf<LeaguePlan>(db, run).games;
  const standings = (): Standings => standingsOf(db, run);
  const catchUp = async (): Promise<Standings> => {
    for (let targets: number[] | undefined; bots.length > 1;) {
      const { pool, members } = leaguePool(db, run);
      const games = gamesOf(pool, members);
      targets ??= targetsFor(games, usual);
      const { ratings: all } = ratePool(pool);
      const ratings = bots.map(({ label }) => all.find(({ bot }) => bot === label));
      const lacking = targets.map((target, at) =>
        Math.max(
          Math.min(target - games[at], Math.ceil(target / PARTS)),
          (ratings[at]?.group ?? 1) > 1 ? usual / PARTS : 0,
        ),
      );
      const seed = steps.seedAfter([bots.map(({ hash }) => hash), games]);
      const tables = planCatchingUp(ratings, lacking, players, new Rng(seed, 0, STREAMS.plan));
      if (tables.length === 0) break;
      const step = { name: `from game ${steps.totals.games}`, kind: 'league', bots } as const;
      await steps.play({ ...step, config: { games: tables.length * players, seed } }, () =>
        fixedDirector((round) => tables[round]),
      );
    }
    if (steps.latest) for (const entrant of entrants) await samePlay.noteRepeating(run, entrant);
    return standings();
  };
  return steps.finish(catchUp, standings, { keepsResult: false });
}

/** Goes on with the members that the league began with. */
async function finishLeague(session: Session, run: Run): Promise<LeagueResult> {
  const { db } = session;
  const samePlay = new SamePlay(session, conditionsOf(db, run));
  const steps = new Steps(session, run);
  const entrants = entriesOf(db, run.id).map((entry) => steps.entrantOf(entry));
  for (const entrant of entrants) {
    if ((await samePlay.versionOf(entrant)) === entrant) continue;
    throw new InputError(`"${entrant.label}" has changed since run ${run.id} began. Start the league again.`);
  }
  return playLeague(steps, entrants, samePlay);
}

/** Vets the files of a folder, and gives the new and the changed bots among them their games. */
async function runLeague(options: LeagueOptions): Promise<LeagueResult> {
  const { folder } = options;
  const settings = settingsFrom(options);
  const games = wholeRounds('games', options.games ?? DEFAULT_GAMES_PER_VERSION, settings);
  if (!isFolder(folder)) throw new InputError(`"${folder}" is no folder.`);
  const book = readBook(options.book, settings);
  return Session.with(options, settings.guards, async (session) => {
    const { members, broken } = await vetFolder(session, folder, settings);
    if (members.length + broken.length === 0) throw new InputError(`There is no module or manifest in "${folder}".`);
    if (members.length > MAX_ENTRANTS) throw new InputError(`A league takes at most ${MAX_ENTRANTS} bots.`);
    const samePlay = new SamePlay(session, { settings, book });
    const entrants = await Promise.all(members.map((member) => samePlay.versionOf(member)));
    const plan: LeaguePlan = { folder, path: resolve(folder), games, broken };
    // One member's forfeits must not stop the others.
    const config = { ...settings, format: 'adaptive', keepGoing: true, dealing: book && 'in-step' } as const;
    const run = await session.start({ kind: 'league', config, entrants, book, plan });
    return playLeague(new Steps(session, run), entrants, samePlay);
  });
}

export const LEAGUE: Procedure<LeagueOptions, LeagueResult> = {
  options: { ...PLAY_OPTIONS, ...LEAGUE_OPTIONS, folder: { kind: 'text' } },
  required: 'folder',
  start: runLeague,
  finish: finishLeague,
};
