import { forOption, InputError, unknownName } from '../base/errors.ts';
import { entryOf } from '../match/batch.ts';
import { onlyPlayer, type AliasesOf, type Named } from '../roster/name-lookup.ts';
import type { Entrant } from '../roster/types.ts';
import type { Limits } from '../sdk/bot.ts';
import { rivalAnchors, type Anchor } from '../stats/ratings.ts';
import { aliasesReader } from '../store/bots.ts';
import type { Database } from '../store/database.ts';
import { playersOf } from '../store/players.ts';
import type { Run } from '../store/runs.ts';

/** "BOT=ELO" as on the command line, or its two parts. Several are a list. */
export type GivenAnchors = string | Anchor | readonly (string | Anchor)[];

/** Split at the last "=". */
function parseAnchor(text: string): Anchor {
  const [, bot, elo] = /^(.+)=([^=]+)$/s.exec(text.trim()) ?? [];
  if (!Number.isFinite(Number(elo)))
    throw new InputError(`Write the anchor as BOT=ELO, such as random=0, not "${text}".`);
  return { bot: bot.trim(), elo: Number(elo) };
}

/** One that is given twice counts once. */
export function anchorsFrom(given: GivenAnchors = []): Anchor[] {
  const anchors = [given].flat().map((each) => (typeof each === 'string' ? parseAnchor(each) : each));
  return [...new Map(anchors.map((anchor) => [`${anchor.bot}=${anchor.elo}`, anchor])).values()];
}

/** Reads anchors, which must be among `bots`. */
export function anchorsAmong(given: GivenAnchors | undefined, bots: readonly { label: string }[]): Anchor[] {
  return forOption('anchor', () => {
    const anchors = anchorsFrom(given);
    const labels = bots.map(({ label }) => label);
    const stranger = anchors.find(({ bot }) => !labels.includes(bot));
    if (stranger) throw unknownName('anchor bot', stranger.bot, labels);
    return anchors;
  });
}

/** The bots of a tournament end in one group, so a second anchor is refused before any game. */
function checkAnchors(given: GivenAnchors | undefined, players: readonly Named[], aliasesOf: AliasesOf): void {
  const named = forOption('anchor', () =>
    anchorsFrom(given).map(({ bot, elo }) => ({ bot: onlyPlayer(bot, players, aliasesOf)?.label ?? bot, elo })),
  );
  const anchors = anchorsAmong(named, players);
  if (anchors.length > 1) throw rivalAnchors(anchors);
}

export function checkAnchorsOfRun(given: GivenAnchors | undefined, db: Database, run: Run): void {
  checkAnchors(given, playersOf(db, [run]).players, aliasesReader(db));
}

/** The same before anything is stored. */
export function checkAnchorsOfEntrants(
  given: GivenAnchors | undefined,
  entrants: readonly Entrant[],
  runLimits: Limits,
): void {
  const players = entrants.map((entrant): Named => {
    const named = { ...entryOf(entrant), name: entrant.version.name };
    return { ...named, runLimits, entries: [named] };
  });
  checkAnchors(given, players, (hash) => {
    const versions = entrants.filter((entrant) => entrant.hash === hash).map(({ version }) => version);
    return {
      ids: [hash, ...versions.flatMap(({ origin }) => (origin?.dirty === false ? [origin.commit as string] : []))],
      paths: versions.map(({ source }) => source),
    };
  });
}
