// Every game, built in or not, is made here: its definition is checked, and what it leaves out gets a default.
import { InputError, messageOf } from '../base/errors.ts';
import { cached } from '../base/maps.ts';
import {
  GAME_LIMITS,
  type AnyRules,
  type Game,
  type Move,
  type RuleRange,
  type Rules,
  type State,
} from './contract.ts';
import type { ClassDefinition, GameDefinition, PlainDefinition } from './definition.ts';
import { ENDLESS, gameFault } from './fault.ts';
import { deepFreeze } from './freeze.ts';
import { endingAt, type States } from './max-plies.ts';
import { notationOf } from './notation.ts';
import { shown } from './plain/checks.ts';
import { hashOf } from './plain/positions.ts';
import { Rulebook } from './plain/rulebook.ts';
import { PlainState } from './plain/state.ts';
import { Rng } from './rng.ts';

export const GAME_NAME = /^[a-z\d][\w-]{0,39}$/i;
const FUNCTIONS = ['moves', 'start', 'turn', 'legal', 'play', 'scores'] as const;
const TWO_SEATS: RuleRange = { default: 2, min: 2, max: 2 };
const MAX_SYMMETRIES = 64;
/** The shortest of so many seeded random games stands for the shortest there is. Stored keys depend on it. */
export const SAMPLED_GAMES = 12;

function rangesOf({ rules = {} }: GameDefinition): Game['ruleRanges'] {
  const ranges = Object.entries({ players: TWO_SEATS, ...rules }).map(([rule, range]): [string, RuleRange] => {
    const { default: usual, min, max } = Object(range) as RuleRange;
    if (!/^[a-z]\w{0,39}$/i.test(rule))
      throw new InputError(`"${rule}" cannot name a rule: use letters, digits and _.`);
    if (![min, usual, max].every(Number.isSafeInteger) || min > usual || usual > max) {
      throw new InputError(`The rule "${rule}" needs whole numbers in order, as in { default: 5, min: 1, max: 9 }.`);
    }
    if (rule === 'players' && (min < 2 || max > GAME_LIMITS.seats)) {
      throw new InputError(`A game has 2 to ${GAME_LIMITS.seats} players, not ${min} to ${max}.`);
    }
    return [rule, { default: usual, min, max }];
  });
  return Object.fromEntries(ranges);
}

/** Remembers what `make` gave for each set of rules. */
function byRules<Value>(make: (rules: AnyRules) => Value): (rules: Rules) => Value {
  const made = new Map<string, Value>();
  return (rules) => cached(made, JSON.stringify(rules), () => make(deepFreeze({ ...rules }) as AnyRules));
}

/** A field that is a value, or a function of the rules. */
function underRules(game: string, field: string, given: unknown, rules: AnyRules): unknown {
  try {
    return typeof given === 'function' ? (given as (rules: AnyRules) => unknown)(rules) : given;
  } catch (error) {
    throw gameFault(game, `${field} threw: ${messageOf(error)}`, undefined, error);
  }
}

/** Infinity for a game without `maxPlies`. */
function maxPliesOf({ name, maxPlies }: GameDefinition, rules: AnyRules): number {
  if (maxPlies === undefined) return Infinity;
  const plies = underRules(name, 'maxPlies', maxPlies, rules);
  if (typeof plies === 'number' && Number.isInteger(plies) && plies >= 1 && plies <= GAME_LIMITS.plies) return plies;
  throw gameFault(name, `maxPlies is ${shown(plies)}, and must be a whole number from 1 to ${GAME_LIMITS.plies}.`);
}

function statesOf(definition: PlainDefinition): States {
  const missing = FUNCTIONS.find((name) => typeof definition[name] !== 'function');
  if (missing) throw new InputError(`The game has no function "${missing}". It needs ${FUNCTIONS.join(', ')}.`);
  const bookOf = byRules((rules) => new Rulebook(definition, rules, maxPliesOf(definition, rules)));
  const states: States = { newState: (rules) => new PlainState(bookOf(rules).start), mirror: PlainState.mirror };
  if (definition.maxPlies === undefined) return states;
  return { ...states, keyWithoutPly: (state) => hashOf(state.toData!(), 0) as number };
}

function statesOfClass(definition: ClassDefinition): States {
  const { State: OwnState } = definition;
  const copy = (source: State, target: State): void => (OwnState.prototype as State).copyFrom.call(target, source);
  const states: States = {
    newState: (rules) => new OwnState(rules),
    mirror: definition.mirror ?? copy,
  };
  if (definition.maxPlies === undefined) return states;
  return endingAt(
    byRules((rules) => maxPliesOf(definition, rules)),
    states,
  );
}

/** Plays on at random until the game is over. */
export function playOut(state: State, rng: Rng): State {
  while (!state.isOver()) {
    if (state.ply === GAME_LIMITS.plies) throw gameFault(state.game, ENDLESS, notationOf(state));
    state.play(state.randomMove(rng));
  }
  return state;
}

function symmetriesOf({ name, symmetries = [] }: GameDefinition, rules: AnyRules, moveRange: number): Move[][] {
  const given = underRules(name, 'symmetries', symmetries, rules);
  const identity = Array.from({ length: moveRange }, (_, move) => move);
  const isOrder = (images: unknown): images is Move[] =>
    Array.isArray(images) && (images as Move[]).toSorted((one, other) => one - other).join() === identity.join();
  if (!Array.isArray(given) || given.length > MAX_SYMMETRIES || !given.every(isOrder)) {
    throw gameFault(name, `symmetries must be up to ${MAX_SYMMETRIES} lists, each with every move once.`);
  }
  return [...new Map([identity, ...given].map((images) => [images.join(), images])).values()];
}

/** Throws an InputError for what is no definition of a game. */
export function gameFrom(definition: GameDefinition): Game {
  const { name, title = name, description } = definition;
  if (typeof name !== 'string' || !GAME_NAME.test(name)) {
    throw new InputError('A game needs a name of up to 40 letters, digits, - and _, such as "take-away".');
  }
  const own: Partial<ClassDefinition> = 'State' in definition ? definition : {};
  const states = 'State' in definition ? statesOfClass(definition) : statesOf(definition);
  const sampled = byRules((rules) =>
    Math.min(...Array.from({ length: SAMPLED_GAMES }, (_, seed) => playOut(states.newState(rules), new Rng(seed)).ply)),
  );
  return deepFreeze({
    name,
    title: String(title),
    description: typeof description === 'string' ? description : undefined,
    ruleRanges: rangesOf(definition),
    unusualRules: own.unusualRules,
    hasByteFeatures: own.hasByteFeatures,
    boardFollows: own.boardFollows ?? 'sequence',
    standInRule: own.standInRule ?? 'plays the first legal move',
    standInMove: own.standInMove ?? ((state) => state.legalMoves()[0]),
    shortestGame: own.shortestGame ?? sampled,
    symmetries: byRules((rules) => symmetriesOf(definition, rules, states.newState(rules).moveRange)),
    ...states,
  });
}
