import { clip } from '../base/errors.ts';
import { cached } from '../base/maps.ts';
import { identityOf, type GameRecord } from '../match/record.ts';
import { warn } from './output.ts';

/** Passes the records on to a table that has only their labels, and then warns of any that stood for several bots. */
export function* warningOfLostVersions(records: Iterable<GameRecord>): Generator<GameRecord> {
  const identities = new Map<string, string>();
  const shared = new Set<string>();
  for (const record of records) {
    for (const [seat, label] of record.seats.entries()) {
      const identity = JSON.stringify(identityOf(record.bots[seat]));
      if (cached(identities, label, () => identity) !== identity) shared.add(label);
    }
    yield record;
  }
  if (shared.size === 0) return;
  warn(
    `Several versions share a label in this table, and an import would rate them as one bot: ${clip([...shared].join(', '), 200)}. ` +
      '"arena export --details" keeps them apart.',
  );
}
