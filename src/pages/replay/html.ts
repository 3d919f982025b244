import { cached } from '../../base/maps.ts';
import type { GameAnalysis } from '../../match/judgement.ts';
import type { MoveNote } from '../../match/record.ts';
import { defaultOpponent, hashIn, opponentsFor, type Opponent, type ShownGame } from '../../web/page-data.ts';
import { appPage } from '../app-page.tsx';
import { pack } from '../assets.ts';
import type { Link } from '../document.tsx';
import { builtinOpponents, type BundledOpponent } from '../opponents.ts';

const REPLAY_BYTES = 150_000;
/** The kernel and the weights, which many bundles have in common. */
const LONG_LITERAL = /("[\w+/=]{1000,}")/;

interface ReplayOptions {
  /** Shows blunders, the better moves and the move that lost the game. */
  readonly analysis?: GameAnalysis;
  /** Where it opens, unless its address names a ply. */
  readonly ply?: number;
  /** For the head of the page. */
  readonly links?: readonly Link[];
}

interface Cast {
  readonly opponents: readonly Opponent[];
  readonly parts: string;
}

let embeddable: Promise<BundledOpponent[]> | undefined;
/** Kept, since a folder of replays needs the same again and again. */
const casts = new Map<string, Cast>();

/** Packs what the bundles share only once. */
function castOf(bots: readonly BundledOpponent[]): Cast {
  // Similar pieces of code must stand close together for gzip to notice them.
  const pieces = [...new Set(bots.flatMap(({ code }) => code.split(LONG_LITERAL)))].sort(
    (one, other) => one.length - other.length,
  );
  const [texts, literals] = [false, true].map((wanted) =>
    pieces.filter((piece) => LONG_LITERAL.test(piece) === wanted),
  );
  const parts = [...texts, ...literals];
  const opponents = bots.map(({ code, ...bot }) => ({
    ...bot,
    source: { packed: code.split(LONG_LITERAL).map((part) => parts.indexOf(part)) },
  }));
  // Bytes compress a fifth better than their Base64.
  const binaries = literals.map((literal) => Buffer.from(literal.slice(1, -1), 'base64'));
  return { opponents, parts: [JSON.stringify(texts), ...binaries].map(pack).join(' ') };
}

/** The most wanted first: the smallest bot, the coach, the usual opponent, and the bots that played. */
function wantedFor(record: ShownGame, all: readonly BundledOpponent[]): BundledOpponent[] {
  const able = opponentsFor(all, record.game);
  const named = (name: string): BundledOpponent[] => all.filter(({ label }) => label === name);
  const played = able.filter((each) => record.bots?.some((bot) => bot?.hash === hashIn(record.game, each)));
  const usual = defaultOpponent(all, record.game);
  return [...new Set([...named('greedy'), ...named('coach'), usual, ...played, ...named('random')])];
}

/** Drops the digits that the page does not show, since they do not compress. */
function asShown({ ply, ms, nodes, eval: value, note }: MoveNote): MoveNote {
  return { ply, ms: ms && Number(ms.toPrecision(3)), nodes, eval: value && Number(value.toFixed(2)), note };
}

/** One page that needs no other file. It carries as many opponents for "Play on from here" as its size allows. */
export async function replayHtml(
  record: ShownGame,
  { analysis, ply, links = [] }: ReplayOptions = {},
): Promise<string> {
  const shown = { ...record, notes: record.notes?.map(asShown) };
  const wanted = wantedFor(record, await (embeddable ??= builtinOpponents()));
  for (; ; wanted.pop()) {
    const { opponents, parts } = cached(casts, wanted.map(({ label }) => label).join(), () => castOf(wanted));
    const page = appPage({ links, inline: true }, opponents, { record: shown, analysis, ply }, { parts });
    if (Buffer.byteLength(page) < REPLAY_BYTES || wanted.length === 1) return page;
  }
}
