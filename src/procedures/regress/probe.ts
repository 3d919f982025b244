import { at } from '../../base/errors.ts';
import { percent } from '../../base/numerals.ts';
import { entryOf } from '../../match/batch.ts';
import { resolveRoster } from '../../roster/resolve.ts';
import { describeProbe } from '../probe/describe.ts';
import { findExploits, type ProbePlan } from '../probe/exploits.ts';
import { probeGamesFrom } from '../probe/probe.ts';
import { MAX_FAILURES, type Check, type CheckKind } from './checks.ts';
import { number, text } from './keys.ts';

const KEYS = { games: number, file: text };

/** Its `bot` is the last of its bots. */
export const PROBE_CHECK: CheckKind<typeof KEYS, Check & ProbePlan> = {
  keys: KEYS,
  async plan(planner) {
    const { stated, suite, name } = planner;
    const key = stated.states('file') ? 'file' : 'bot';
    const settings = planner.settings(key);
    const given = key === 'bot' ? suite.overrides.bot : undefined;
    const spec = given ?? stated.required(key, 'the bot or the ladder to probe');
    const roster = { ...suite.session.roster(settings), folder: given === undefined ? stated.folderOf(key) : '.' };
    const entrants = await at(stated.placeOf(key), () => resolveRoster([spec], roster));
    for (const entrant of entrants) suite.entrants.set(`${entrant.label} ${entrant.hash}`, entrant);
    const bots = entrants.map(entryOf);
    const games = stated.located(() => probeGamesFrom(stated.values.games));
    return { name, kind: stated.kind, settings, bot: bots[bots.length - 1], bots, games };
  },
  async perform(steps, check) {
    const probed = await findExploits(steps, [check], `"${check.name}"`);
    const failures = probed.exploits.slice(0, MAX_FAILURES).map(({ bot, trick, score, games, replay }) => ({
      message: `"${trick}" scores ${percent(score)} against ${bot} in ${games} games.`,
      record: replay,
    }));
    return { verdict: failures.length > 0 ? 'fail' : 'pass', summary: describeProbe(probed).join(' '), failures };
  },
};
