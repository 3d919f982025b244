import { z } from 'zod';
import { at, InputError } from '../../base/errors.ts';
import type { Move } from '../../games/contract.ts';
import { barePool, parseLegalMove, splitMoves, startOf, stateAfter, type Pool } from '../../games/index.ts';
import { ForfeitTally } from '../../match/forfeit-tally.ts';
import { identityOf } from '../../match/record.ts';
import { questionAfter } from '../../tournament/unstored.ts';
import type { Steps } from '../steps.ts';
import { MAX_FAILURES, type Check, type CheckKind, type Failure, type Finding } from './checks.ts';
import { describeForfeit } from './games.ts';
import { share, text, type Values } from './keys.ts';
import type { StatedCheck } from './suite-file.ts';

const MOVES = z.union(
  [text, z.array(text).transform((list) => list.join(' '))],
  'expected moves, as text or as a list',
);
const POSITION = z.strictObject({
  name: text.optional(),
  moves: MOVES.nullish(),
  accept: MOVES,
  note: text.optional(),
});
const KEYS = { positions: z.array(POSITION).min(1), share };

interface Position {
  readonly name: string;
  readonly moves: readonly Move[];
  readonly accept: readonly Move[];
}

interface PositionsCheck extends Check {
  readonly positions: readonly Position[];
  /** Of the positions, that the bot must get right. */
  readonly share: number;
}

function positionsOf(stated: StatedCheck<Values<typeof KEYS>>, pool: Pool): Position[] {
  return stated.required('positions', 'a list, each with "moves" and "accept"').map((position, index) => {
    const place = (key: string): string => stated.placeOf('positions', index, key);
    const state = at(place('moves'), () => stateAfter(pool, splitMoves(position.moves ?? '')));
    if (state.isOver()) throw new InputError(`${place('moves')}: The game is over, so there is no move to choose.`);
    const accept = splitMoves(position.accept).map((move) => at(place('accept'), () => parseLegalMove(state, move)));
    if (accept.length === 0) throw new InputError(`${place('accept')}: Accept at least one move.`);
    return { name: position.name ?? `position ${index + 1}`, moves: state.history, accept };
  });
}

/** Asks for one move under a game's guards, with the random numbers that `arena think` gives for the seed. */
async function ask(steps: Steps, { bot, settings }: PositionsCheck, position: Position): Promise<Failure | null> {
  const [{ moves, forfeit, scores, ranks }] = await steps.follow(settings, bot, [questionAfter(position.moves)]);
  const ply = position.moves.length;
  if (!forfeit && position.accept.includes(moves[ply])) return null;
  const notation = startOf(settings);
  const [written, accepted] = [moves, position.accept].map((list) => list.map((move) => notation.formatMove(move)));
  const record = {
    ...barePool(settings),
    limits: settings.limits,
    seats: scores.map(() => bot.label),
    bots: scores.map(() => identityOf(bot)),
    openingPlies: ply,
    moves: written,
    scores,
    ranks,
    forfeits: forfeit ? [forfeit] : [],
  };
  if (forfeit) return { message: `In ${position.name} it ${describeForfeit(forfeit)}`, record };
  return {
    message: `In ${position.name} it plays ${written[ply]}, not ${accepted.join(' or ')}.`,
    record,
    fork: { ply, expected: accepted[0] },
  };
}

async function checkPositions(steps: Steps, check: PositionsCheck): Promise<Finding> {
  const keys = check.positions.map((_, index) => `answer ${index} of "${check.name}"`);
  const answers = await steps.keptParts('Position', keys, (index) => ask(steps, check, check.positions[index]));
  const failures = answers.filter((failure) => failure !== null);
  const total = check.positions.length;
  const found = total - failures.length;
  // 0.07 * 100 is a little more than 7.
  const needed = Math.ceil(check.share * total - 1e-9);
  const summary = `Finds an accepted move in ${found} of ${total} positions${needed < total ? `, and needs ${needed}` : ''}.`;
  const tally = new ForfeitTally();
  for (const { record } of failures) tally.addRecord(record);
  const shown = found >= needed ? [] : failures.slice(0, MAX_FAILURES);
  return { verdict: found >= needed ? 'pass' : 'fail', summary, failures: shown, forfeitsByBot: tally.bots };
}

export const POSITIONS: CheckKind<typeof KEYS, PositionsCheck> = {
  keys: KEYS,
  isTiedToRules: true,
  innerKeys: Object.keys(POSITION.shape),
  async plan(planner) {
    const { stated } = planner;
    const check = await planner.check();
    return { ...check, positions: positionsOf(stated, check.settings), share: stated.values.share ?? 1 };
  },
  perform: checkPositions,
};
