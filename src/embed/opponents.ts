// The code of the module that `arena bundle` writes, apart from the bots.
import { InputError } from '../base/errors.ts';
import { botFor, type ByRules } from '../match/level-settings.ts';
import type { BotIdentity } from '../match/record.ts';
import type { AnyBot } from '../sdk/bot.ts';
import type * as Bundle from './bundle.d.ts';
import { nextLevel } from './next-level.ts';
import { createPlayer } from './player.ts';
import { describePosition, poolOfChoice, type GameChoice } from './position.ts';

export * as sdk from './index.ts';

export interface BundledBot extends Omit<BotIdentity, 'hash'> {
  readonly label: string;
  /** Evaluates its module afresh. */
  readonly load: () => Promise<AnyBot>;
  readonly byRules?: ByRules;
}

const nameOf = ({ game }: Required<GameChoice>): string => (typeof game === 'string' ? game : game.name);

/** `usual` has what it was bundled for, the default first. The first that agrees with a caller gives the other rules. */
export function opponentsOf(bundled: readonly BundledBot[], usual: readonly Required<GameChoice>[]): typeof Bundle {
  const bots = Object.freeze(bundled.map(({ label }) => label));
  const choiceOf = ({ game = nameOf(usual[0]), rules = {} }: Bundle.GameChoice): GameChoice => {
    const ofGame = usual.filter((each) => nameOf(each) === game);
    const stated = Object.entries(rules).filter(([, value]) => value !== undefined);
    const base = ofGame.find((each) => stated.every(([rule, value]) => each.rules[rule] === value)) ?? ofGame.at(0);
    return { game: base?.game ?? game, rules: { ...base?.rules, ...Object.fromEntries(stated) } };
  };
  return {
    bots,
    async createPlayer({
      bot: label = bots.length === 1 ? bots[0] : undefined,
      nearest,
      ...options
    }: Partial<Bundle.PlayerOptions> = {}) {
      const chosen = bundled.find((each) => each.label === label);
      const problem = label === undefined ? 'Say which bot plays' : `There is no bot "${label}"`;
      if (!chosen) throw new InputError(`${problem}. This bundle has: ${bots.join(', ')}.`);
      const choice = choiceOf(options);
      const own = botFor(chosen, poolOfChoice(choice), { nearest, request: 'pass "nearest: true"' });
      const [params, limits] = [
        { ...own.params, ...options.params },
        { ...own.limits, ...options.limits },
      ];
      return createPlayer(await chosen.load(), { ...options, ...choice, params, limits });
    },
    describePosition: (options = {}) => describePosition({ ...options, ...choiceOf(options) }),
    nextLevel: (results = [], options = {}) => nextLevel(bundled, results, poolOfChoice(choiceOf(options)), options),
  };
}
