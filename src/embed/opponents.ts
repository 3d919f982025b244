// The code of the module that `arena bundle` writes, apart from the bots.
import { createPlayer, describePosition, InputError } from 'triangle-arena';
import type { AnyBot, EmbeddedPlayer, GameChoice, Limits, Params, PlayerOptions, PositionView } from 'triangle-arena';

export interface BundledBot {
  readonly label: string;
  /** Evaluates its module afresh. */
  readonly load: () => Promise<AnyBot>;
  readonly params: Params;
  readonly limits: Partial<Limits>;
}

interface Opponents {
  readonly bots: readonly string[];
  createPlayer(options?: PlayerOptions & { readonly bot?: string }): Promise<EmbeddedPlayer>;
  describePosition(options?: GameChoice & { readonly moves?: readonly string[] }): PositionView;
}

/** `usual` is the game that it was bundled for. Its rules hold wherever a caller states no others. */
export function opponentsOf(bundled: readonly BundledBot[], usual: Required<GameChoice>): Opponents {
  const bots = Object.freeze(bundled.map(({ label }) => label));
  const usualName = typeof usual.game === 'string' ? usual.game : usual.game.name;
  const choiceOf = ({ game = usualName, rules }: GameChoice): GameChoice =>
    game === usualName ? { game: usual.game, rules: { ...usual.rules, ...rules } } : { game, rules };
  return {
    bots,
    async createPlayer({ bot: label = bots.length === 1 ? bots[0] : undefined, ...options } = {}) {
      const chosen = bundled.find((each) => each.label === label);
      const problem = label === undefined ? 'Say which bot plays' : `There is no bot "${label}"`;
      if (!chosen) throw new InputError(`${problem}. This bundle has: ${bots.join(', ')}.`);
      const [params, limits] = [
        { ...chosen.params, ...options.params },
        { ...chosen.limits, ...options.limits },
      ];
      return createPlayer(await chosen.load(), { ...options, ...choiceOf(options), params, limits });
    },
    describePosition: (options = {}) => describePosition({ ...options, ...choiceOf(options) }),
  };
}
