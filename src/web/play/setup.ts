import { attempt } from '../../base/errors.ts';
import type { Move } from '../../games/contract.ts';
import { resolvePool, stateAfter, type GameId, type Pool } from '../../games/index.ts';
import { COLOURS, isPerson } from '../../match/record.ts';
import { defaultOpponent, hashIn, opponentsFor, type Opponent, type ShownGame } from '../page-data.ts';
import { OPPONENTS } from './loading.ts';

export interface Setup {
  readonly pool: Pool;
  /** By colour: a computer, or null for a person. */
  readonly players: readonly (Opponent | null)[];
  /** The colour that has seat 0. */
  readonly first: number;
  /** The moves that the match goes on from. */
  readonly opening: readonly Move[];
  /** What the person should know of how it was set up. */
  readonly notes?: readonly string[];
}

/** A bot of the user's own, if the server was given one, and otherwise the default opponent. */
export function firstChoice({ game }: Pool): Opponent {
  return opponentsFor(OPPONENTS, game).find(({ kind }) => kind === 'own') ?? defaultOpponent(OPPONENTS, game);
}

/** A person starts, and computers have the other seats. */
export function defaultSetup(pool: Pool): Setup {
  const { turn } = stateAfter(pool, []);
  const players = Array.from({ length: pool.rules.players }, (_, seat) => (seat === turn ? null : firstChoice(pool)));
  return { pool, players, first: 0, opening: [] };
}

/** For another version of the game. The rules that were chosen stay if it allows them, and the others follow its defaults. */
export function carriedOver(setup: Setup, edited: GameId): Setup {
  const { rules } = setup.pool;
  const usual = resolvePool(setup.pool).rules;
  const chosen = Object.fromEntries(Object.entries(rules).filter(([rule, value]) => value !== usual[rule]));
  const pool = attempt(() => resolvePool(edited, chosen)) ?? resolvePool(edited);
  return pool.game === setup.pool.game && pool.rules.players === rules.players
    ? { ...setup, pool }
    : defaultSetup(pool);
}

/** The bot of a seat with the settings that it had, if the page has its code. A match here has no clocks. */
function recordedBot(record: ShownGame, seat: number): Opponent | undefined {
  const bot = record.bots?.[seat];
  const known = OPPONENTS.find((each) => hashIn(record.game, each) === bot?.hash && !('isLive' in each.source));
  if (!bot || !known) return undefined;
  const { timeMs, nodes } = { ...record.limits, ...bot.limits };
  const limits = timeMs || nodes ? { ...(timeMs && { timeMs }), ...(nodes && { nodes }) } : undefined;
  const isAsOffered = !limits && Object.entries(known.params).every(([name, value]) => bot.params[name] === value);
  if (isAsOffered && known.kind !== 'recorded') return known;
  const label =
    record.seats[seat] === known.label && known.kind !== 'recorded' ? `${known.label} as recorded` : record.seats[seat];
  return { ...known, kind: 'recorded', label, params: bot.params, limits };
}

/** A person takes the seat that is to move at `ply`, and the others keep theirs. */
export function sequelOf(record: ShownGame, ply: number): Setup {
  const pool = resolvePool(record, record.rules);
  const { turn, history } = stateAfter(pool, record.moves.slice(0, ply));
  const notes: string[] = [];
  const bySeat = record.seats.map((label, seat) => {
    const bot = recordedBot(record, seat);
    if (seat === turn || (!bot && isPerson(label))) return null;
    const usual = defaultOpponent(OPPONENTS, pool.game);
    if (!bot) notes.push(`This page cannot run ${label}, so ${usual.label} plays in its place.`);
    else if (record.bots?.[seat]?.limits?.clockMs ?? record.limits?.clockMs)
      notes.push(`${label} plays without its clock.`);
    return bot ?? usual;
  });
  const first = COLOURS.indexOf(record.colours?.[0] ?? COLOURS[0]) % bySeat.length;
  const players = bySeat.map((_, colour) => bySeat.at(colour - first) ?? null);
  return { pool, players, first, opening: history, notes: [...new Set(notes)] };
}

export function isSameSetup(one: Setup, other: Setup): boolean {
  const key = ({ pool, players, first }: Setup): string =>
    JSON.stringify([pool, first, players.map((player) => player?.label)]);
  return key(one) === key(other);
}
