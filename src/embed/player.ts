// A bot in somebody else's program. It plays in the same Match as in a tournament, and so makes the same moves.
import { DEFAULT_GUARDS } from '../base/defaults.ts';
import { InputError, unknownName } from '../base/errors.ts';
import type { Move } from '../games/contract.ts';
import { profileOfGame, type Pool } from '../games/index.ts';
import { RemotePlayer } from '../match/seats/remote.ts';
import { UNWATCHED } from '../match/seats/seat.ts';
import { NO_LIMITS, type AnyBot, type Limits } from '../sdk/bot.ts';
import { resolveParams, type Params } from '../sdk/params.ts';
import { plays, profileOf, refusalOf } from '../sdk/profile.ts';
import { checkedStateAfter, poolOfChoice, type GameChoice } from './position.ts';

export interface PlayerOptions extends GameChoice {
  /** Those that are left out take their defaults. */
  readonly params?: Params;
  /** With a seed, the same moves get the same answers. Without, every game gets a fresh one. */
  readonly seed?: number;
  /** For every move. */
  readonly limits?: Partial<Limits>;
}

const OPTIONS: readonly (keyof PlayerOptions)[] = ['game', 'rules', 'params', 'seed', 'limits'];
const setups = new WeakMap<object, Promise<void>>();

function refuseUnknown(kind: string, given: object, known: readonly string[]): void {
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown !== undefined) throw unknownName(kind, unknown, known);
}

function withLimits(usual: Limits, given: Partial<Limits> = {}): Limits {
  refuseUnknown('limit', given, Object.keys(NO_LIMITS));
  const stated = Object.entries<number | null | undefined>(given).filter(([, limit]) => limit !== undefined);
  const [wrong] = stated.find(([, limit]) => limit !== null && !(Number.isFinite(limit) && Number(limit) >= 0)) ?? [];
  if (wrong) throw new InputError(`The limit "${wrong}" must be a number of 0 or more, or null.`);
  return Object.freeze({ ...usual, ...Object.fromEntries(stated) });
}

export class EmbeddedPlayer {
  /** Every parameter's value. */
  readonly params: Params;
  readonly #bot: AnyBot;
  readonly #pool: Pool;
  readonly #seed: number | undefined;
  readonly #usualLimits: Limits;
  #limits = NO_LIMITS;
  #game: { readonly player: RemotePlayer; moves: readonly Move[] } | undefined;
  #thrown: unknown;
  #latest: Promise<unknown> = Promise.resolve();

  constructor(bot: AnyBot, options: PlayerOptions) {
    refuseUnknown('option', options, OPTIONS);
    const { params, seed, limits } = options;
    const profile = profileOf(bot);
    this.#pool = poolOfChoice(options);
    if (!plays(profile, this.#pool.game))
      throw new InputError(`${bot.name} ${refusalOf(profile, profileOfGame(this.#pool).title)}`);
    if (seed !== undefined && !(Number.isSafeInteger(seed) && seed >= 0))
      throw new InputError('The seed must be a whole number of 0 or more.');
    this.params = resolveParams(profile.params, params);
    this.#bot = bot;
    this.#seed = seed;
    this.#usualLimits = withLimits(NO_LIMITS, limits);
  }

  /**
   * The move for whoever is to move after `moves`, in notation. Where they do not go on from its last answer, as after
   * an undo or in a new game, the bot starts afresh. Calls are answered in order.
   */
  chooseMove(moves: readonly string[], limits?: Partial<Limits>): Promise<string> {
    // The caller may go on changing its list.
    const asked = Array.isArray(moves) ? Array.from<string>(moves) : moves;
    const answer = this.#latest.then(() => this.#choose(asked, limits));
    this.#latest = answer.catch(() => {});
    return answer;
  }

  async #choose(moves: readonly string[], limits?: Partial<Limits>): Promise<string> {
    const state = checkedStateAfter(this.#pool, moves);
    if (state.isOver()) throw new InputError('The game is over, so there is no move to choose.');
    this.#limits = withLimits(this.#usualLimits, limits);
    const { history } = state;
    const player = this.#game?.moves.every((move, ply) => move === history[ply]) ? this.#game.player : this.#sitDown();
    this.#game = this.#thrown = undefined;
    const decision = await player.decide(history);
    if ('reason' in decision)
      throw new Error(`${this.#bot.name} gave no move: ${decision.detail}`, { cause: this.#thrown });
    this.#game = { player, moves: [...history, decision.move] };
    return state.formatMove(decision.move);
  }

  /** The match has no limits of its own, so the bot is told this move's and never loses on time. */
  #sitDown(): RemotePlayer {
    const seed = this.#seed ?? Math.floor(Math.random() * 2 ** 31);
    const settings = { ...this.#pool, seed, openingPlies: 0, limits: NO_LIMITS, guards: DEFAULT_GUARDS, notes: true };
    const create: AnyBot['create'] = (context) => {
      const player = this.#bot.create(context);
      return { choose: (state) => player.choose(state, this.#limits) };
    };
    const describeThrow = (error: unknown): string => UNWATCHED.describeThrow((this.#thrown = error));
    return new RemotePlayer({ name: this.#bot.name, create }, this.params, settings, 0, {
      ...UNWATCHED,
      describeThrow,
    });
  }
}

/** Checks the options, and runs the bot's `setup` unless that has been done. */
export async function createPlayer(
  bot: { readonly name: string; create(context: never): unknown },
  options: PlayerOptions = {},
): Promise<EmbeddedPlayer> {
  if (typeof (bot as Partial<AnyBot> | undefined)?.create !== 'function')
    throw new InputError('createPlayer takes a bot, which is what defineBot returns.');
  const player = new EmbeddedPlayer(bot as AnyBot, options);
  const setup = setups.get(bot) ?? (async () => (bot as AnyBot).setup?.())();
  setups.set(bot, setup);
  await setup.catch((error: unknown) => {
    setups.delete(bot);
    throw error;
  });
  return player;
}
