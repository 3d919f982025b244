// What bots and games are written with. Stored bundles depend on it: only add.
export { lowestBit, popcount } from '../games/bits.ts';
export type { Move, NumberBuffer, Rules, State } from '../games/contract.ts';
export { defineGame, type Place, type PositionState, type Shape } from '../games/definition.ts';
export { duelGeometry, type Band, type DuelGeometry, type Post, type Triangle } from '../games/duel/geometry.ts';
export type { DuelRules, DuelState } from '../games/duel/state.ts';
export {
  describePool,
  GAME_NAMES,
  newState,
  resolvePool,
  stateAfter,
  type AnyRules,
  type AnyState,
  type GameName,
  type Pool,
  type StateOf,
} from '../games/index.ts';
export { Rng } from '../games/rng.ts';
export type { TrigonyRules, TrigonyState } from '../games/trigony/state.ts';
export {
  defineBot,
  NO_LIMITS,
  type AnyBot,
  type Bot,
  type BotContext,
  type Limits,
  type MoveReport,
  type Player,
} from './bot.ts';
export type { NumberParam, Params, ParamsOf, ParamSpec, ParamSpecs, SwitchParam, TextParam } from './params.ts';
