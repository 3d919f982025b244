import type { JSX } from 'preact';
import { resultOf } from '../../match/record.ts';
import { opponentsFor, type Opponent } from '../page-data.ts';
import type { LiveGame } from './live-game.ts';
import { OPPONENTS } from './loading.ts';
import type { Setup } from './setup.ts';

/** For one person against one level: the next one up after a win, or down after a loss. */
function nextLevel({ players, standing }: LiveGame): Opponent | undefined {
  const { ranks, forfeits, game } = standing.value.record;
  const rivals = players.filter((player) => player !== null);
  const levels = opponentsFor(OPPONENTS, game).filter(({ kind }) => kind === 'level');
  const place = levels.findIndex(({ label }) => rivals.every((rival) => rival.label === label));
  if (rivals.length !== players.length - 1 || place < 0 || forfeits.length > 0) return undefined;
  const step = { win: 1, draw: 0, loss: -1 }[resultOf(ranks, players.indexOf(null))];
  return step === 0 ? undefined : levels[place + step];
}

interface AftermathProps {
  readonly match: LiveGame;
  readonly replay: () => void;
  readonly review: () => void;
  readonly propose: (setup: Setup) => void;
}

/** What a finished match offers. It stands below the other buttons, so that none of those moves under the pointer. */
export function Aftermath({ match, replay, review, propose }: AftermathProps): JSX.Element {
  const { setup, players } = match;
  const level = nextLevel(match);
  const tryNext = (next: Opponent): void =>
    propose({ ...setup, players: setup.players.map((each) => each && next), opening: [], notes: [] });
  return (
    <div class="actions" role="group" aria-label="After the match">
      <button class="primary" onClick={replay}>
        Replay match
      </button>
      {players.includes(null) && <button onClick={review}>Review my moves</button>}
      <button onClick={() => match.download()}>Download record</button>
      {level && <button onClick={() => tryNext(level)}>Try {level.label} next</button>}
    </div>
  );
}
