import { turnsOf } from '../../games/index.ts';
import { wholeNumber } from '../../options/errors.ts';
import { findRecords } from '../../store/search.ts';
import { RESTS_ON_FORFEITS } from '../meetings.ts';
import type { Steps } from '../steps.ts';
import { MAX_FAILURES, type CheckKind, type Failure, type Finding, type PlayedCheck } from './checks.ts';
import { describeForfeit, seatOf, stepOf } from './games.ts';
import { number, PLAYED_KEYS } from './keys.ts';

const KEYS = { ...PLAYED_KEYS, maxNodes: number };
const USUAL_GAMES = 20;

interface HealthCheck extends PlayedCheck {
  readonly maxNodes: number | null;
}

async function checkHealth(steps: Steps, check: HealthCheck): Promise<Finding> {
  const { maxNodes } = check;
  const { run, stoppedBy } = await steps.play(stepOf(check));
  const failures: Failure[] = [];
  const counts = { forfeits: 0, overruns: 0, cutShort: 0 };
  let mostNodes: number | undefined;
  for (const record of findRecords(steps.session.db, { runs: [run.id] })) {
    const seat = seatOf(check, record);
    const forfeit = record.forfeits.find((each) => each.seat === seat);
    const turns = turnsOf(record, record.moves);
    const notes = (record.notes ?? []).filter(({ ply, nodes }) => turns[ply] === seat && nodes !== undefined);
    for (const { nodes = 0 } of notes) mostNodes = Math.max(mostNodes ?? 0, nodes);
    const overrun = notes.find(({ nodes = 0 }) => nodes > (maxNodes ?? Infinity));
    if (forfeit) counts.forfeits++;
    else if (record.forfeits.length === record.seats.length - 1) counts.cutShort++;
    if (overrun) counts.overruns++;
    const fault = forfeit
      ? describeForfeit(forfeit)
      : overrun && `searches ${overrun.nodes} nodes at ply ${overrun.ply}.`;
    if (fault && failures.length < MAX_FAILURES) failures.push({ message: `In game ${record.id} it ${fault}`, record });
  }

  const sentences = [
    `${counts.forfeits === 0 ? 'No forfeit in' : `Forfeits ${counts.forfeits} of`} ${run.played} games.`,
  ];
  const isSilent = maxNodes !== null && mostNodes === undefined && counts.forfeits === 0;
  if (isSilent) sentences.push('It reports no nodes, so its budget cannot be checked: call report({ nodes }).');
  else if (maxNodes !== null && mostNodes !== undefined) {
    const standing =
      counts.overruns > 0 ? `over the budget of ${maxNodes} in ${counts.overruns} games` : `within ${maxNodes}`;
    sentences.push(`Up to ${mostNodes} nodes a move, ${standing}.`);
  }
  if (stoppedBy) sentences.push(`"${stoppedBy.bot}" finishes no game.`);
  const isUntried = counts.cutShort > run.played / 2 && !run.config.keepGoing;
  if (isUntried && !stoppedBy) {
    sentences.push(`The opponent ended ${counts.cutShort} of the games early, so this ${RESTS_ON_FORFEITS}`);
  }
  const verdict = failures.length > 0 ? 'fail' : stoppedBy || isUntried ? 'inconclusive' : isSilent ? 'fail' : 'pass';
  return { verdict, summary: sentences.join(' '), run: run.id, failures };
}

export const HEALTH: CheckKind<typeof KEYS, HealthCheck> = {
  keys: KEYS,
  async plan(planner) {
    const { stated } = planner;
    const check = await planner.played(await planner.check(), USUAL_GAMES);
    const maxNodes =
      stated.located(() => wholeNumber('maxNodes', stated.values.maxNodes, 1, Number.MAX_SAFE_INTEGER)) ?? null;
    return { ...check, maxNodes, settings: { ...check.settings, notes: maxNodes !== null } };
  },
  perform: checkHealth,
};
