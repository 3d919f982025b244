import type { GameAnalysis } from '../../match/judgement.ts';
import type { MoveNote } from '../../match/record.ts';
import { builtinNames } from '../../roster/builtins.ts';
import { middleOf, opponentsFor, type Opponent, type ShownGame } from '../../web/page-data.ts';
import { appPage } from '../app-page.tsx';
import { pack } from '../assets.ts';
import type { Link } from '../document.tsx';
import { builtinOpponents, isLevel } from '../opponents.ts';

const REPLAY_BYTES = 150_000;
/** `random` and `greedy`. */
const SMALL_BOTS = 2;

interface ReplayOptions {
  /** Shows blunders, the better moves and the move that lost the game. */
  readonly analysis?: GameAnalysis;
  /** Where it opens, unless its address names a ply. */
  readonly ply?: number;
  /** For the head of the page. */
  readonly links?: readonly Link[];
}

let embeddable: Promise<Opponent[]> | undefined;

/** The middle level and the other built-in bots, smallest first. */
async function packOpponents(): Promise<Opponent[]> {
  const names = builtinNames();
  const level = middleOf(names.filter(isLevel));
  const opponents = await builtinOpponents(names.filter((name) => name === level || !isLevel(name)));
  return opponents
    .toSorted((one, other) => one.code.length - other.code.length)
    .map(({ code, ...opponent }) => ({ ...opponent, source: { packed: pack(code) } }));
}

/** Digits that the page does not show are noise, which cannot be packed. */
function asShown({ ply, ms, nodes, eval: value, note }: MoveNote): MoveNote {
  return { ply, ms: ms && Number(ms.toPrecision(3)), nodes, eval: value && Number(value.toFixed(2)), note };
}

/** One page that needs no other file. It carries as many opponents for "Play on from here" as its size allows. */
export async function replayHtml(
  record: ShownGame,
  { analysis, ply, links = [] }: ReplayOptions = {},
): Promise<string> {
  const shown = { ...record, notes: record.notes?.map(asShown) };
  const pageWith = (opponents: Opponent[]): string =>
    appPage({ links, inline: true }, opponents, { record: shown, analysis, ply });
  const opponents = opponentsFor(await (embeddable ??= packOpponents()), record.game);
  for (;;) {
    const page = pageWith(opponents);
    if (Buffer.byteLength(page) < REPLAY_BYTES || opponents.length === 1) return page;
    // The level is first in the list, and outlasts all but the small bots.
    const spare = opponents[0].kind === 'level' && opponents.length === SMALL_BOTS + 1 ? 0 : -1;
    opponents.splice(spare, 1);
  }
}
