import type { GameId } from '../games/index.ts';
import { codeOfGame } from '../sdk/game-code.ts';
import { APP_ID, type Opponent, type ReplayData } from '../web/page-data.ts';
import { titleOf } from '../web/words.ts';
import { pack } from './assets.ts';
import { renderDocument, type Surroundings } from './document.tsx';

/** A replay, or the play page with these games beside the built-in ones. `parts` are those of packed opponents. */
export function appPage(
  surroundings: Surroundings,
  opponents: readonly Opponent[],
  shown: ReplayData | readonly GameId[],
  { parts, liveGame }: { parts?: string; liveGame?: string } = {},
): string {
  const [replay, games] = 'record' in shown ? [shown, [shown.record]] : [undefined, shown];
  // A source map holds its author's source, which a file that is passed on must not give away.
  const codes = games
    .flatMap((id) => codeOfGame(id) ?? [])
    .map((code) => (surroundings.live ? code : { ...code, sourceMap: '' }));
  const content = (
    <>
      <main
        id={APP_ID}
        data-opponents={JSON.stringify(opponents)}
        data-parts={parts}
        data-live-game={liveGame}
        data-games={codes.length > 0 ? pack(JSON.stringify(codes)) : undefined}
        data-replay={replay && pack(JSON.stringify(replay))}
      />
      <noscript>The board needs JavaScript.</noscript>
    </>
  );
  const title = replay ? titleOf(replay.record) : 'Play';
  return renderDocument({ ...surroundings, title, style: 'app.css', script: 'app.js', content });
}
