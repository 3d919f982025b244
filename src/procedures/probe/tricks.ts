// The bots that a probe brings along.
import type { Move } from '../../games/contract.ts';
import { gameOf, startOf, type Pool } from '../../games/index.ts';
import { entryOf, type Entry } from '../../match/batch.ts';
import { resolveEach } from '../../roster/resolve.ts';
import { builtinVersion } from '../../roster/versions.ts';
import { saveVersion } from '../../store/bots.ts';
import type { Steps } from '../steps.ts';

export const TRICK_BOT = 'lib/trick';
const SEARCHER = 'mcts:limit.nodes=100';
const REFERENCES = ['greedy', 'random'];

export interface Cast {
  /** It looks for lines that win, and must fail against a trick before the rules are blamed. */
  readonly searcher: Entry;
  /** Ordinary bots, by which strengths are measured. The first grabs points. */
  readonly references: readonly Entry[];
  /** Those that need no earlier game. The first grabs points. */
  readonly tricks: readonly Entry[];
  /** The trick that repeats these games, one for each seat. */
  readonly repeating: (lines: readonly (readonly Move[])[]) => Entry;
}

/** Each way to copy, named by a move that tells it from the others. */
function waysToCopy(pool: Pool, isPass: (move: Move) => boolean): [name: string, images: readonly Move[]][] {
  const state = startOf(pool);
  const moves = state.legalMoves().filter((move) => !isPass(move));
  const isRepeatable = moves.some((move) => {
    const next = state.clone();
    next.play(move);
    return next.isLegal(move);
  });
  const symmetries = gameOf(pool)
    .symmetries(pool.rules)
    .filter((images) => isRepeatable || images.some((image, move) => image !== move));
  const imagesOf = (move: Move): number => new Set(symmetries.map((images) => images[move])).size;
  const telling = moves.reduce((best, move) => (imagesOf(move) > imagesOf(best) ? move : best), moves[0] ?? 0);
  return symmetries.map((images) => [
    `copy ${state.formatMove(telling)} as ${state.formatMove(images[telling])}`,
    images,
  ]);
}

/** Loads them, and stores their code for the steps. */
export async function castFor({ session, parent }: Steps, pool: Pool): Promise<Cast> {
  const roster = session.roster(pool);
  const helpers = await resolveEach([SEARCHER, ...REFERENCES], roster);
  const version = { ...(await builtinVersion(TRICK_BOT, roster, pool.game)), source: TRICK_BOT };
  const versions = [version, ...helpers.map((each) => each.version)];
  await session.write(() => versions.forEach((each) => saveVersion(session.db, each, parent.id)));

  const { hash } = version.code;
  const trickOf = (label: string, trick: string, moves = ''): Entry => ({ label, hash, params: { moves, trick } });
  const state = startOf(pool);
  const isPass = (move: Move): boolean => state.formatMove(move).toLowerCase() === 'pass';
  const canPass = Array.from({ length: state.moveRange }, (_, move) => move).some(isPass);
  const [searcher, ...references] = helpers.map(entryOf);
  return {
    searcher,
    references,
    tricks: [
      trickOf('grab points', 'grab'),
      trickOf('always the first move', 'first'),
      ...(canPass ? [trickOf('always pass', 'pass')] : []),
      ...waysToCopy(pool, isPass).map(([name, images]) => trickOf(name, 'copy', images.join(' '))),
    ],
    repeating: (lines) => trickOf('repeat a line', 'repeat', lines.map((line) => line.join(' ')).join(';')),
  };
}
