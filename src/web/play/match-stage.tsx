import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { poolKey } from '../../games/index.ts';
import { Badge } from '../board/jewels.tsx';
import type { BoardInput } from '../board/view.ts';
import { viewOf } from '../games/index.ts';
import { preferences } from '../ui/preferences.ts';
import { Scores } from '../ui/scores.tsx';
import { describeResult } from '../words.ts';
import type { Hint } from './hint.ts';
import type { LiveGame, Standing } from './live-game.ts';

function headline({ jewels, standing }: LiveGame): string {
  const { state, record, over, awaitsPerson } = standing.value;
  const names = jewels.map((jewel) => jewel.name);
  if (over) return describeResult(record, names);
  if (!awaitsPerson) return `${names[state.turn]} is thinking…`;
  return `${names[state.turn]} ${viewOf(state.game).duty?.(state) ?? 'to move'}.`;
}

function describeHint({ pending, answer }: Hint, { state }: Standing): string | undefined {
  if (!answer) return pending ? 'Looking for a move…' : undefined;
  return 'move' in answer ? `Suggestion: ${state.formatMove(answer.move)}.` : `No suggestion: ${answer.detail}`;
}

/** What is going on, the board, and the scores below it. `news` tells of the latest moves. */
export function MatchStage({ match, hint, news }: { match: LiveGame; hint: Hint; news: string }): JSX.Element {
  const standing = match.standing.value;
  const { state, record, over, awaitsPerson } = standing;
  const [refusal, setRefusal] = useState<{ standing: Standing; hint: unknown; reason: string }>();
  const view = viewOf(state.game);
  const picture = useMemo(() => view.pictureOf(state), [state]);
  const input: BoardInput = {
    legal: awaitsPerson ? state.legalMoves() : [],
    play: (move) => match.play(move),
    refuse: (reason) => setRefusal({ standing, hint: hint.answer, reason }),
  };
  const suggestion = hint.answer && 'move' in hint.answer ? hint.answer.move : undefined;
  const refused = refusal?.standing === standing && refusal.hint === hint.answer ? refusal.reason : undefined;
  const advice = refused ?? describeHint(hint, standing);
  return (
    <div class="stage">
      <div class={over ? 'status over' : 'status'} role="status">
        <p class="headline">
          {!over && <Badge jewel={match.jewels[state.turn]} />} {headline(match)}
        </p>
        <p class={advice ? 'advice' : 'muted'}>{advice ?? news}</p>
      </div>
      <div class="board-frame">
        <view.Playable
          key={poolKey(record)}
          picture={picture}
          jewels={match.jewels}
          aids={preferences.value}
          suggestion={suggestion}
          input={input}
        />
      </div>
      <Scores
        jewels={match.jewels}
        labels={record.seats}
        scores={record.scores}
        marked={(seat) => (over ? record.ranks[seat] === 1 : seat === state.turn)}
      />
    </div>
  );
}
