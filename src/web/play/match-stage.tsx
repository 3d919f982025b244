import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { poolKey } from '../../games/index.ts';
import { shortHash } from '../../match/record.ts';
import { BoardFrame } from '../board/frame.tsx';
import { Badge } from '../board/jewels.tsx';
import type { BoardInput } from '../board/view.ts';
import { viewOf } from '../games/index.ts';
import type { Step } from '../replay/timeline.ts';
import { preferences } from '../ui/preferences.ts';
import { Scores } from '../ui/scores.tsx';
import { describeFault, describeMove, describeResult } from '../words.ts';
import type { Hint } from './coach.ts';
import type { LiveGame, Standing } from './live-game.ts';

/** With more replies than this, only their number is told. */
const MOST_TOLD = 2;

function headline({ jewels, standing, trouble }: LiveGame): string {
  const { state, record, over, awaitsPerson } = standing.value;
  const names = jewels.map((jewel) => jewel.name);
  if (over) return describeResult(record, names);
  if (!awaitsPerson) return `${names[state.turn]} ${trouble.value ? 'is waiting.' : 'is thinking…'}`;
  return `${names[state.turn]} ${viewOf(state.game).duty?.(state)?.text ?? 'to move'}.`;
}

function describeHint({ pending, answer }: Hint, { state }: Standing): string | undefined {
  if (!answer) return pending ? 'Looking for a move…' : undefined;
  return 'move' in answer ? `Suggestion: ${state.formatMove(answer.move)}.` : `No suggestion: ${answer.detail}`;
}

/** The computers' moves since a person's last, at most one round of them. Otherwise the last move. */
function repliesIn({ players }: LiveGame, steps: readonly Step[]): readonly Step[] {
  const count = steps.length - 1 - steps.findLastIndex(({ seat }) => players[seat] === null);
  return steps.slice(-Math.max(1, Math.min(count, players.length - 1)));
}

function newsOf({ jewels, setup, standing }: LiveGame, replies: readonly Step[]): string {
  const { record, played } = standing.value;
  const forfeit = record.forfeits.findLast(({ ply }) => ply >= record.moves.length - replies.length);
  if (forfeit) return describeFault(forfeit, record.seats[forfeit.seat]);
  if (!played && setup.notes?.length) return setup.notes.join(' ');
  const moves = replies.slice(-MOST_TOLD).map(({ seat, move, gain }) => describeMove(jewels[seat].name, move, gain));
  if (replies.length > MOST_TOLD) return `${replies.length} replies. ${moves.at(-1)}`;
  return moves.join(' ') || viewOf(record.game).invitation;
}

function Trouble({ match }: { match: LiveGame }): JSX.Element | null {
  const trouble = match.trouble.value;
  if (!trouble) return null;
  return (
    <div class="card forfeit" role="alert">
      <p>{trouble.message}</p>
      {trouble.detail && <pre>{trouble.detail}</pre>}
      <button onClick={() => match.retry()}>Try again</button>
    </div>
  );
}

/** What is going on, the board, and the scores below it. */
export function MatchStage({
  match,
  hint,
  steps,
}: {
  match: LiveGame;
  hint: Hint;
  steps: readonly Step[];
}): JSX.Element {
  const standing = match.standing.value;
  const { state, record, over, awaitsPerson } = standing;
  const [refusal, setRefusal] = useState<{ standing: Standing; hint: unknown; reason: string }>();
  const result = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => {
    if (over) result.current?.focus({ preventScroll: true });
  }, [over]);
  const view = viewOf(state.game);
  const picture = useMemo(() => view.pictureOf(state), [state]);
  const input: BoardInput = {
    legal: awaitsPerson ? state.legalMoves() : [],
    play: (move) => match.play(move),
    refuse: (reason) => setRefusal({ standing, hint: hint.answer, reason }),
  };
  const replies = repliesIn(match, steps);
  const suggestion = hint.answer && 'move' in hint.answer ? hint.answer.move : undefined;
  const refused = refusal?.standing === standing && refusal.hint === hint.answer ? refusal.reason : undefined;
  const advice = refused ?? describeHint(hint, standing);
  const duty = awaitsPerson ? view.duty?.(state) : undefined;
  const versions = match.players.map((player) => {
    const bot = player?.kind === 'own' ? match.loaded.value.get(player) : undefined;
    return bot && shortHash(bot.hash);
  });
  return (
    <div class="stage">
      <div class={over ? 'status over' : 'status'} role="status">
        <p ref={result} class="headline" tabindex={-1}>
          {!over && <Badge jewel={match.jewels[state.turn]} />} {headline(match)}
        </p>
        <p class={advice ? 'advice' : 'muted'}>
          {advice ?? (!duty && newsOf(match, replies))}{' '}
          {duty && <button onClick={() => match.excuseMover()}>{duty.offer}</button>}
        </p>
        <Trouble match={match} />
      </div>
      <BoardFrame key={poolKey(record)} view={view} picture={picture} isPlayed>
        <view.Playable
          picture={picture}
          jewels={match.jewels}
          aids={preferences.value}
          suggestion={suggestion}
          marked={replies.length}
          input={input}
        />
      </BoardFrame>
      <Scores
        jewels={match.jewels}
        labels={record.seats}
        versions={versions}
        scores={record.scores}
        marked={(seat) => (over ? record.ranks[seat] === 1 : seat === state.turn)}
      />
    </div>
  );
}
