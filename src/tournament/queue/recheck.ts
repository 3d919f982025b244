import { at, InputError } from '../../base/errors.ts';
import { startOf } from '../../games/index.ts';
import { bookLineAt, entryAt, type Batch } from '../../match/batch.ts';
import { EFFORT } from '../../match/match.ts';
import { playOpening } from '../../match/opening.ts';
import { bytesPerMove, countGames, GamePacker, movesIn, type PlayedGames } from '../../match/played.ts';
import { Referee } from '../../match/referee.ts';
import { playThrough } from '../../match/verify.ts';

/**
 * Replays what a worker returned for a batch. Only moves, forfeits, notes, logs, advice and effort are taken on
 * trust; seats, openings and scores are worked out here. Throws an InputError for a wrong game.
 */
export function recheck(batch: Batch, parts: readonly PlayedGames[]): PlayedGames {
  const { settings, firstIndex } = batch;
  const { players } = settings.rules;
  const count = countGames(parts);
  if (!(count >= 1 && count <= batch.games)) throw new InputError(`${count} games came back for ${batch.games}.`);
  const referee = new Referee(settings);
  const opener = new Referee(settings);
  const notation = startOf(settings);
  const width = bytesPerMove(settings);
  const packer = new GamePacker(settings, firstIndex, count);
  const entries = Array.from({ length: players }, () => 0);

  const recheckGame = (part: PlayedGames, game: number, index: number): void => {
    const moves = movesIn(part, game, width);
    const script = batch.scripts?.[index];
    if (script || index === firstIndex || index % players === 0)
      playOpening(opener, settings, index, bookLineAt(batch, index));
    for (let ply = 0; ply < opener.ply; ply++) {
      if (moves[ply] !== opener.moveAt(ply)) throw new InputError(`ply ${ply}: this is not the round's opening.`);
    }
    const forfeits = part.forfeits[game] ?? [];
    const end = script && forfeits.length > 0 ? 0 : (script?.to ?? Infinity);
    playThrough(referee, moves, forfeits, notation, end - 1);
    for (let seat = 0; seat < players; seat++) entries[seat] = entryAt(batch, index, seat);
    const effort = part.effort.subarray(game * players * EFFORT.fields, (game + 1) * players * EFFORT.fields);
    packer.add(
      { referee, openingPlies: opener.ply, notes: part.notes[game] ?? [], effort },
      Math.floor(index / players),
      entries,
    );
  };
  for (const part of parts) {
    for (let game = 0; game < part.games; game++) {
      const index = firstIndex + packer.games;
      at(`game ${index}`, () => recheckGame(part, game, index));
    }
  }
  const advice = parts.flatMap((part) => part.advice ?? []);
  const played = { ...packer.finish(parts.reduce((ms, part) => ms + part.ms, 0)), advice };
  return batch.keepsLogs ? { ...played, logs: parts.flatMap(({ logs }) => logs ?? []) } : played;
}
