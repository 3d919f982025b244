// The parameters of the searches, shared by the bots that use them.
import type { ParamsOf, ParamSpecs } from 'triangle-arena';

export const SEARCH_PARAMS = {
  depth: { default: 48, min: 1, max: 48, integer: true, description: 'The most plies to look ahead.' },
  width: {
    default: 12,
    min: 1,
    max: 48,
    integer: true,
    description: 'The moves tried on the last ply (Duel), or on each but the first (Trigony).',
  },
  foresight: {
    default: 1,
    min: 0,
    max: 1.5,
    description: "Duel: the weight of the network's estimate; 0 counts points only.",
  },
  tempo: { default: 0, min: -2, max: 2, description: 'Duel: points added for being the one to move.' },
  doubt: {
    default: 0.35,
    min: 0.05,
    max: 50,
    log: true,
    description: 'Duel: a move gets one ply less for each so many points that it seems to lose.',
  },
  lateness: {
    default: 0.5,
    min: 0,
    max: 2,
    description: "Duel: plies less for each doubling of a move's place in the order.",
  },
} as const satisfies ParamSpecs;

const URGENCY_PARAMS = {
  contest: { default: 2, min: -4, max: 8, description: 'Trigony urgency: a rival could take the area too.' },
  expand: { default: 1.3, min: -4, max: 8, description: 'Trigony urgency: each new option on a neutral area.' },
  invade: { default: 1.5, min: -4, max: 8, description: "Trigony urgency: each new option on a rival's option." },
  join: { default: 1, min: -4, max: 8, description: 'Trigony urgency: a contested area joins two own areas.' },
  cut: { default: 1, min: -4, max: 8, description: "Trigony urgency: it parts two rivals' areas." },
  attach: { default: -0.5, min: -4, max: 8, description: 'Trigony urgency: it lengthens an own chain.' },
  guard: { default: 1.5, min: -4, max: 8, description: 'Trigony urgency: a contested area leads to an own option.' },
} as const satisfies ParamSpecs;

/** In the kernel's order. */
export const DUEL_PLAYOUTS = ['uniform', 'greedy', 'network'] as const;

export const TREE_PARAMS = {
  ...URGENCY_PARAMS,
  expandAt: {
    default: 4,
    min: 1,
    max: 64,
    integer: true,
    log: true,
    description: 'Duel and Trigony: the visits after which a node gets children.',
  },
  exploration: {
    default: 0.0034,
    min: 0.0005,
    max: 2,
    log: true,
    description: 'Trigony: the weight of trying little-tried moves.',
  },
  rave: {
    default: 600,
    min: 1,
    max: 20_000,
    log: true,
    description: 'Trigony: the most playouts that owning an area later can count for.',
  },
  bias: { default: 0.4, min: 0, max: 2, description: "Trigony: the weight of a move's urgency in the tree." },
  spread: {
    default: 0.08,
    min: 0.01,
    max: 2,
    log: true,
    description: 'Trigony: low plays for the win, high for the margin.',
  },
  samples: {
    default: 3,
    min: 1,
    max: 12,
    integer: true,
    description: 'Trigony: a playout takes the most urgent of so many areas; 1 is uniform.',
  },
  reply: { default: 0, min: -8, max: 8, description: 'Trigony: added urgency next to the last move, in playouts.' },
  duelPlayout: {
    default: 'network',
    choices: DUEL_PLAYOUTS,
    description: 'Duel: how a leaf is valued. With more than two seats, network means greedy.',
  },
  duelExploration: {
    default: 0.15,
    min: 0.01,
    max: 2,
    log: true,
    description: 'Duel: the weight of trying little-tried moves.',
  },
  duelBias: { default: 0.1, min: 0, max: 2, description: "Duel: the weight of a move's points in the tree." },
  duelSpread: {
    default: 0.025,
    min: 0.005,
    max: 2,
    log: true,
    description: 'Duel: low plays for the win, high for the margin.',
  },
  rivalSlack: {
    default: 0,
    min: 0,
    max: 6,
    integer: true,
    description: 'Duel, three or four seats: the most points that a rival is expected to pass up.',
  },
  rivalWhim: {
    default: 20,
    min: 0.5,
    max: 100,
    log: true,
    description: "Duel, three or four seats: multiplies the rivals' exploration.",
  },
  duelCaution: {
    default: 0.3,
    min: 0,
    max: 1,
    description: 'Duel: the points that leaving a triangle one side short costs.',
  },
} as const satisfies ParamSpecs;

export type SearchSettings = ParamsOf<typeof SEARCH_PARAMS> & {
  /** Duel: an unfinished proof rules out the moves that it has seen lose. Not for the levels, which keep their moves. */
  readonly avoidsLosses?: boolean;
};
export type UrgencySettings = ParamsOf<typeof URGENCY_PARAMS>;
export type TreeSettings = ParamsOf<typeof TREE_PARAMS>;

function defaultsOf<Specs extends ParamSpecs>(specs: Specs): ParamsOf<Specs> {
  return Object.fromEntries(Object.entries(specs).map(([name, spec]) => [name, spec.default])) as ParamsOf<Specs>;
}

export const SEARCH_DEFAULTS: SearchSettings = defaultsOf(SEARCH_PARAMS);
export const TREE_DEFAULTS = defaultsOf(TREE_PARAMS);
