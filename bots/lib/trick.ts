import { defineBot, type Move, type State } from 'triangle-arena';
import greedy from '../greedy.ts';

/** Gives the move that the trick asks for, if it has one here. */
type Trick = (state: State) => Move | undefined;

const movesIn = (text: string): Move[] => text.match(/\d+/g)?.map(Number) ?? [];

const pass: Trick = (state) => state.legalMoves().find((move) => state.formatMove(move).toLowerCase() === 'pass');

/** With nothing to copy yet, it passes or takes the centre, which leaves the board symmetric. */
function copying(images: readonly Move[]): Trick {
  let seen = 0;
  let owed: Move[] = [];
  return (state) => {
    // A single rival may have moved several times. Of several rivals, it follows the last.
    if (state.ply > seen) owed = state.history.slice(state.rules.players > 2 ? -1 : seen).map((move) => images[move]);
    seen = state.ply + 1;
    if (state.ply === 0) return pass(state) ?? state.legalMoves().find((move) => images[move] === move);
    const next = owed.findIndex((move) => state.isLegal(move));
    return next < 0 ? undefined : owed.splice(next, 1)[0];
  };
}

function repeating(line: readonly Move[]): Trick {
  return (state) => (state.history.every((move, ply) => move === line[ply]) ? line.at(state.ply) : undefined);
}

export default defineBot({
  name: 'trick',
  description: 'Plays one of the cheap tricks of "arena probe", and grabs points where the trick has no move.',
  params: {
    trick: { default: 'grab', choices: ['grab', 'first', 'pass', 'copy', 'repeat'] },
    moves: {
      default: '',
      description: 'For copy, the image of each move. For repeat, a line for each seat, with ";".',
    },
  },
  create(context) {
    const { trick, moves } = context.params;
    const grabber = greedy.create({ ...context, params: {} });
    const tricks: Record<typeof trick, () => Trick> = {
      grab: () => () => undefined,
      first: () => (state) => state.legalMoves()[0],
      pass: () => pass,
      copy: () => copying(movesIn(moves)),
      repeat: () => repeating(movesIn(moves.split(';')[context.seat] ?? '')),
    };
    const tricked = tricks[trick]();
    return { choose: (state, limits) => tricked(state) ?? grabber.choose(state, limits) };
  },
});
