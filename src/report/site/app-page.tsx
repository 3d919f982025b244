import { APP_ID, type Opponent, type ReplayData } from '../../web/page-data.ts';
import { titleOf } from '../../web/words.ts';
import { pack } from './assets.ts';
import { renderDocument, type Surroundings } from './document.tsx';

/** A replay, or without one the play page. */
export function appPage(surroundings: Surroundings, opponents: readonly Opponent[], replay?: ReplayData): string {
  const content = (
    <>
      <main
        id={APP_ID}
        data-opponents={JSON.stringify(opponents)}
        data-replay={replay && pack(JSON.stringify(replay))}
      />
      <noscript>The board needs JavaScript.</noscript>
    </>
  );
  const title = replay ? titleOf(replay.record) : 'Play';
  return renderDocument({ ...surroundings, title, style: 'app.css', script: 'app.js', content });
}
