// Every procedure, by the kind that its runs are stored under.
import { InputError } from '../base/errors.ts';
import { REPORTED_DIFF } from '../pages/diff-file.ts';
import { REPORTED_SUITE } from '../pages/suite-files.ts';
import { CALIBRATION } from '../procedures/calibrate/calibrate.ts';
import { HISTORY } from '../procedures/history/history.ts';
import { LEAGUE } from '../procedures/league/league.ts';
import { PROBE } from '../procedures/probe/probe.ts';
import type { Procedure } from '../procedures/procedure.ts';
import { TOURNAMENT } from '../procedures/run.ts';
import { SPRT } from '../procedures/sprt.ts';
import { TUNING } from '../procedures/tune/tune.ts';
import type { Run } from '../store/runs.ts';
import { CALIBRATION_PRESENTATION } from '../text/calibration.ts';
import { DIFF_PRESENTATION } from '../text/diff.ts';
import { HISTORY_PRESENTATION } from '../text/history.ts';
import { LEAGUE_PRESENTATION } from '../text/league.ts';
import type { Presentation } from '../text/presentation.ts';
import { PROBE_PRESENTATION } from '../text/probe.ts';
import { SPRT_PRESENTATION } from '../text/sprt.ts';
import { SUITE_PRESENTATION } from '../text/suite/text.ts';
import { TOURNAMENT_PRESENTATION } from '../text/tournament.ts';
import { TUNING_PRESENTATION } from '../text/tuning.ts';

const PROCEDURES = {
  run: [TOURNAMENT, TOURNAMENT_PRESENTATION],
  sprt: [SPRT, SPRT_PRESENTATION],
  diff: [REPORTED_DIFF, DIFF_PRESENTATION],
  tune: [TUNING, TUNING_PRESENTATION],
  calibrate: [CALIBRATION, CALIBRATION_PRESENTATION],
  probe: [PROBE, PROBE_PRESENTATION],
  regress: [REPORTED_SUITE, SUITE_PRESENTATION],
  history: [HISTORY, HISTORY_PRESENTATION],
  league: [LEAGUE, LEAGUE_PRESENTATION],
} as const;

type Kind = keyof typeof PROCEDURES;
export type Resumed = {
  [Each in Kind]: { kind: Each; result: Awaited<ReturnType<(typeof PROCEDURES)[Each][0]['finish']>> };
}[Kind];

const BY_KIND = new Map(Object.entries(PROCEDURES) as [string, readonly [Procedure, Presentation]][]);

export function procedureOf({ id, kind }: Run): Procedure {
  const procedure = BY_KIND.get(kind)?.[0];
  if (!procedure) throw new InputError(`Run ${id} was made by "${kind}", which this version cannot play on.`);
  return procedure;
}

/** Undefined for runs that no procedure made, such as imports. */
export function presentationOf(kind: string): Presentation | undefined {
  return BY_KIND.get(kind)?.[1];
}
