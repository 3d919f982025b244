import { jointLevel } from '../../stats/mean.ts';
import { costOf, LEAST_SITTINGS, sittingOf, type Cost, type Sitting } from '../diff/cost.ts';
import { worstVerdict, type Steps, type Verdict } from '../steps.ts';
import type { CheckKind, Finding, PlayedCheck } from './checks.ts';
import { describeForfeit, passAsSame } from './games.ts';
import { GAME_KEYS, number, text } from './keys.ts';

const { games: _, ...OPENING_KEYS } = GAME_KEYS;
const KEYS = { ...OPENING_KEYS, baseline: text, revision: text, maxTime: number, maxMemory: number };
const USUAL_RATIOS = { maxTime: 1.25, maxMemory: 1.5 };
const MOST_SITTINGS = 20;
/** The intervals are looked at after every sitting, so each errs a fifth as often as a 95% one. */
const LOOKS = 5;

type CostCheck = PlayedCheck & typeof USUAL_RATIOS;

function judged(cost: Cost, { opponent, maxTime, maxMemory }: CostCheck): Pick<Finding, 'verdict' | 'summary'> {
  const part = (
    noun: string,
    ratio: number,
    low: number,
    high: number,
    most: number,
  ): { verdict: Verdict; text: string } => ({
    verdict: low > most ? 'fail' : high <= most ? 'pass' : 'inconclusive',
    text: `${ratio} times the ${noun} (${low} to ${high}, at most ${most} allowed)`,
  });
  const time = part('CPU time', cost.time, cost.low, cost.high, maxTime);
  const memory = part('memory', cost.memory, cost.memoryLow, cost.memoryHigh, maxMemory);
  const verdict = worstVerdict([time, memory]);
  const opening = {
    pass: 'Within bounds',
    fail: time.verdict === 'fail' ? 'Slower' : 'Larger',
    inconclusive: 'Undecided',
  };
  return {
    verdict,
    summary: `${opening[verdict]}: against ${opponent.label} it takes ${time.text} and ${memory.text}.`,
  };
}

async function checkCost(steps: Steps, check: CostCheck): Promise<Finding> {
  const same = passAsSame(steps, check);
  if (same) return same;
  const { bot, opponent, book, settings } = check;
  const contest = { bots: [bot, opponent], book, settings };
  const sittings: Sitting[] = [];
  for (;;) {
    sittings.push(await sittingOf(steps, `"${check.name}"`, contest, sittings.length));
    const forfeits = sittings.flatMap((sitting) => sitting.forfeits);
    const own = forfeits.find((forfeit) => forfeit.bot === 0);
    if (own) return { verdict: 'fail', summary: `It ${describeForfeit(own)}` };
    if (sittings.length < LEAST_SITTINGS) continue;
    const cost = costOf(sittings, jointLevel(LOOKS * (check.combinations ?? 1)));
    if (!cost) {
      const cause = forfeits.length > 0 ? `"${opponent.label}" ${describeForfeit(forfeits[0])}` : 'No move was made.';
      return { verdict: 'inconclusive', summary: `The cost could not be measured. ${cause}` };
    }
    const finding = judged(cost, check);
    if (finding.verdict !== 'inconclusive' || sittings.length === MOST_SITTINGS) return finding;
  }
}

export const COST: CheckKind<typeof KEYS, CostCheck> = {
  keys: KEYS,
  async plan(planner) {
    const { stated } = planner;
    const { baseline, revision, maxTime, maxMemory } = { ...USUAL_RATIOS, ...stated.values };
    if ((baseline === undefined) === (revision === undefined)) {
      throw stated.error('kind', 'A cost check needs exactly one of "baseline" and "revision".');
    }
    for (const [key, ratio] of Object.entries({ maxTime, maxMemory })) {
      if (!(ratio > 0)) throw stated.error(key, `This is a ratio above 0, such as 1.25, and not ${ratio}.`);
    }
    const check = await planner.check();
    const opponent = await (baseline === undefined
      ? planner.bot(check.settings, revision)
      : planner.resolve('baseline', baseline, check.settings));
    return { ...(await planner.played(check, 1, opponent)), maxTime, maxMemory };
  },
  perform: checkCost,
};
