import { join } from 'node:path';
import { counted } from '../../base/numerals.ts';
import { writeFiles } from '../../files/output.ts';
import type { GameRecord } from '../../match/record.ts';
import { withVersionsApart } from '../../roster/players.ts';
import { GameList } from '../game-list.tsx';
import { replayFile } from '../site.ts';
import { textPage } from '../text-page.tsx';
import { replayHtml } from './html.ts';

const INDEX = { label: 'Replays', href: 'index.html' };

/** Writes an index and the replays, each of which also works alone. Returns their paths, the index first. */
export async function writeReplayFolder(folder: string, records: readonly GameRecord[]): Promise<string[]> {
  const uses = new Map<number, number>();
  const files = records.map(({ id }) => {
    // A file may hold the exports of several databases.
    const use = (uses.get(id) ?? 0) + 1;
    uses.set(id, use);
    return replayFile(use === 1 ? id : `${id}-${use}`);
  });
  const seats = records.flatMap((record) =>
    record.seats.map((label, seat) => ({ label, hash: record.bots[seat].hash })),
  );
  const labels = withVersionsApart(seats)
    .map(({ label }) => label)
    .values();
  const named = records.map((record) => ({ ...record, seats: record.seats.map(() => labels.next().value as string) }));
  const content = (
    <>
      <p class="muted">{counted(records.length, 'game')}.</p>
      <div class="card">
        <GameList records={named} hrefOf={(_, at) => files[at]} />
      </div>
    </>
  );
  async function* pages(): AsyncGenerator<[string, string]> {
    for (const [at, file] of files.entries())
      yield [join(folder, file), await replayHtml(records[at], { links: [INDEX] })];
    yield [join(folder, INDEX.href), textPage({ links: [], inline: true }, INDEX.label, content)];
  }
  await writeFiles(pages());
  return [INDEX.href, ...files].map((file) => join(folder, file));
}
