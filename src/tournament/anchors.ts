import { forOption, InputError, unknownName } from '../base/errors.ts';
import { rivalAnchors, type Anchor } from '../stats/ratings.ts';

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
export function anchorOfRun(given: GivenAnchors | undefined, bots: readonly { label: string }[]): Anchor[] {
  const anchors = anchorsAmong(given, bots);
  if (anchors.length > 1) throw rivalAnchors(anchors);
  return anchors;
}
