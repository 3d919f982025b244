import { join } from 'node:path';
import { counted } from '../../base/numerals.ts';
import { writeFiles } from '../../files/output.ts';
import type { GameRecord } from '../../match/record.ts';
import { GameList } from '../game-list.tsx';
import { replayFile } from '../site.ts';
import { textPage } from '../text-page.tsx';
import { replayHtml } from './html.ts';

const INDEX = { label: 'Replays', href: 'index.html' };

/** Writes an index and the replays, each of which also works alone. Returns their paths, the index first. */
export async function writeReplayFolder(folder: string, records: readonly GameRecord[]): Promise<string[]> {
  const uses = new Map<number, number>();
  const games = records.map((record) => {
    // A file may hold the exports of several databases.
    const use = (uses.get(record.id) ?? 0) + 1;
    uses.set(record.id, use);
    const href = replayFile(use === 1 ? record.id : `${record.id}-${use}`);
    return { record, href, title: `Game ${record.id}` };
  });
  const content = (
    <>
      <p class="muted">{counted(games.length, 'game')}.</p>
      <div class="card">
        <GameList games={games} />
      </div>
    </>
  );
  async function* pages(): AsyncGenerator<[string, string]> {
    for (const { record, href } of games) yield [join(folder, href), await replayHtml(record, { links: [INDEX] })];
    yield [join(folder, INDEX.href), textPage({ links: [], inline: true }, INDEX.label, content)];
  }
  await writeFiles(pages());
  return [INDEX, ...games].map(({ href }) => join(folder, href));
}
