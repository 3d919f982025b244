import type { JSX } from 'preact';
import { nextLevel, type PersonsResult } from '../../embed/next-level.ts';
import { poolKey } from '../../games/index.ts';
import { opponentsFor, type Opponent } from '../page-data.ts';
import type { LiveGame } from './live-game.ts';
import { OPPONENTS } from './loading.ts';
import type { Setup } from './setup.ts';

/** The finished matches of this visit. One that is taken back and ends again counts once. */
const results = new Map<LiveGame, PersonsResult>();

/** For one person against one level: the level that suits their results under these rules, if that is another. */
function suggestedLevel(match: LiveGame): Opponent | undefined {
  const { players, setup, standing } = match;
  const { ranks, forfeits } = standing.value.record;
  const rivals = players.filter((player) => player !== null);
  // A match that went on from a position says little about who is stronger.
  if (rivals.length !== players.length - 1 || forfeits.length > 0 || setup.opening.length > 0) return undefined;
  const [{ label, byRules }] = rivals;
  const levels = opponentsFor(OPPONENTS, setup.pool.game).filter((each) =>
    byRules ? each.byRules?.ladder === byRules.ladder : each.kind === 'level',
  );
  const isLevel = (bot: string): boolean => levels.some((level) => level.label === bot);
  if (!isLevel(label) || rivals.some((rival) => rival.label !== label)) return undefined;
  const own = ranks[players.indexOf(null)];
  const lead = ranks.reduce((sum, rank) => sum + Math.sign(rank - own), 0) / rivals.length;
  results.set(match, { bot: label, score: (1 + lead) / 2 });
  const known = [...results].filter(
    ([each, { bot }]) => poolKey(each.setup.pool) === poolKey(setup.pool) && isLevel(bot),
  );
  const next = nextLevel(
    levels,
    known.map(([, result]) => result),
    setup.pool,
    { nearest: true },
  );
  return levels.find((level) => level.label === next && next !== label);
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
  const level = suggestedLevel(match);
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
