import { InputError } from '../../base/errors.ts';
import { barePool } from '../../games/index.ts';
import { entryOf } from '../../match/batch.ts';
import { wholeNumber } from '../../options/errors.ts';
import { combinedSettingsFrom } from '../../options/settings.ts';
import { BOTS_OPTIONS, PLAY_OPTIONS, POOLS_OPTIONS, type OptionsOf, type OptionTable } from '../../options/table.ts';
import { eachOnce } from '../../roster/entrants.ts';
import { resolveRoster } from '../../roster/resolve.ts';
import type { Entrant } from '../../roster/types.ts';
import { entriesOf, getRun, type Run } from '../../store/runs.ts';
import { Session, type SessionOptions } from '../../tournament/session.ts';
import type { Procedure } from '../procedure.ts';
import { planOf, Steps, type Stop, type Totals, type Verdict } from '../steps.ts';
import { findExploits, type Probed, type ProbePlan } from './exploits.ts';

/** With fewer games nothing is sure, so a pass would mean nothing. */
const PROBE_GAMES = { least: 40, usual: 100, most: 10_000 } as const;

export const PROBE_OPTIONS = {
  games: {
    kind: 'number',
    value: 'n',
    help: 'games from each seat for a trick that looks promising; every trick gets a tenth',
    usual: PROBE_GAMES.usual,
  },
} as const satisfies OptionTable;

const { book: _book, openingPlies: _openingPlies, ...SETTING_OPTIONS } = { ...PLAY_OPTIONS, ...POOLS_OPTIONS };

export interface ProbeOptions extends SessionOptions, OptionsOf<typeof SETTING_OPTIONS & typeof PROBE_OPTIONS> {
  readonly bots: readonly string[];
}

export type ProbeResult = (Probed & Totals & { readonly verdict: Verdict }) | Stop;

export function probeGamesFrom(games: number | undefined): number {
  return wholeNumber('games', games ?? PROBE_GAMES.usual, PROBE_GAMES.least, PROBE_GAMES.most);
}

function finishProbe(session: Session, run: Run): Promise<ProbeResult> {
  const steps = new Steps(session, run);
  session.tell(`Run ${run.id}: a probe, seed ${run.config.seed}`);
  const probe = async (): Promise<Probed & { verdict: Verdict }> => {
    const probed = await findExploits(steps, planOf<ProbePlan[]>(session.db, run));
    return { verdict: probed.exploits.length > 0 ? 'fail' : 'pass', ...probed };
  };
  return steps.finish(probe, () => ({}));
}

/** Tries cheap tricks against each bot, from the empty board and from every seat. */
async function runProbe(options: ProbeOptions): Promise<ProbeResult> {
  if (options.bots.length === 0) throw new InputError('Name a bot or a ladder to probe.');
  const pools = combinedSettingsFrom(options);
  const games = probeGamesFrom(options.games);
  return Session.with(options, pools[0].guards, async (session) => {
    session.local.warmUp(games);
    const rosters: Entrant[][] = [];
    for (const pool of pools) rosters.push(await resolveRoster(options.bots, session.roster(pool)));
    const plan = rosters.map((bots, at) => {
      const { guards: _, ...settings } = pools[at];
      return { bots: bots.map(entryOf), settings, games };
    });
    const entrants = eachOnce(rosters.flat());
    return finishProbe(session, await session.start({ kind: 'probe', config: pools[0], entrants, pools, plan }));
  });
}

/** Probes the bots of some steps of another procedure, each under its rules. No bot's fault stops it. */
export function quickProbe(steps: Steps, runs: readonly number[]): Promise<Probed> {
  const { db } = steps.session;
  const plans = runs.map((run): ProbePlan => {
    const { config } = getRun(db, run);
    const { seed, limits, notes } = config;
    const settings = { ...barePool(config), seed, limits, notes, openingPlies: 0, keepGoing: true };
    return { bots: entriesOf(db, run).map(entryOf), settings, games: PROBE_GAMES.least };
  });
  return findExploits(steps, plans);
}

export const PROBE: Procedure<ProbeOptions, ProbeResult> = {
  options: { ...SETTING_OPTIONS, ...BOTS_OPTIONS, ...PROBE_OPTIONS },
  required: 'bots',
  start: runProbe,
  finish: finishProbe,
};
