import { duelGeometry, newState, NO_LIMITS, Rng } from 'triangle-arena';
import { builtinBundle } from '../../src/roster/prebuilt.ts';
import { loadBundle } from '../../src/embed/load.ts';
import { resolveParams } from '../../src/sdk/params.ts';

/** Random play until `isFarEnough`, or the end. */
export function randomPosition(game: any, rules: any, seed: number, isFarEnough: (state: any) => boolean): any {
  const state = newState(game, rules);
  const rng = new Rng(seed);
  while (!state.isOver() && !isFarEnough(state)) state.play(state.randomMove(rng));
  return state;
}

export function duelEnding(seed: number, legal: number) {
  return randomPosition('duel', {}, seed, (state) => state.legalMoves().length <= legal);
}

/** Each seed has a symmetry, and the bands are played together with their images. */
export function symmetricEnding(seed: number, legal: number) {
  const images = duelGeometry.symmetries[1 + (seed % 11)];
  const rng = new Rng(seed);
  const state = newState('duel');
  while (state.legalMoves().length > legal) {
    let band = state.randomMove(rng);
    for (let turn = 0; turn < 6; turn++, band = images[band]) if (state.isLegal(band)) state.play(band);
  }
  return state;
}

/** Plain minimax on the rules alone: each legal move with the mover's final margin after it. */
export function marginsByMove(state: any): Map<number, number> {
  const known = new Map<number, number>();
  function toGain(move: number) {
    const gain = state.gain(move);
    state.play(move);
    const key = state.key();
    if (!known.has(key)) known.set(key, state.isOver() ? 0 : Math.max(...state.legalMoves().map(toGain)));
    state.undo();
    return gain - known.get(key)!;
  }
  const lead = state.score(state.turn) - state.score(1 - state.turn);
  return new Map(state.legalMoves().map((move: number) => [move, lead + toGain(move) + 0]));
}

/** A module instance of a built-in bot, as a host would load it. */
export async function loadFreshBot(name: string) {
  const bot = await loadBundle((await builtinBundle(name)).code);
  return (given: any, seed: number, seat: number, reports: any[] = []) =>
    bot.create({
      params: resolveParams(bot.params ?? {}, given) as any,
      rng: new Rng(seed, seat),
      seat,
      report: (report) => reports.push(report),
      log: () => {},
    });
}

const loaded = new Map<string, ReturnType<typeof loadFreshBot>>();

/** One instance for all tests, as a host keeps one for all its games. */
export function loadBot(name: string) {
  if (!loaded.has(name)) loaded.set(name, loadFreshBot(name));
  return loaded.get(name)!;
}

/** Plays to the end; `play` throws on an illegal move. */
export function finish(state: any, players: any[], limits = {}) {
  while (!state.isOver()) state.play(players[state.turn].choose(state.clone(), { ...NO_LIMITS, ...limits }));
  return state;
}
