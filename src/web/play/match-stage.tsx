import type { JSX, RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { poolKey } from '../../games/index.ts';
import { shortHash } from '../../match/record.ts';
import type { Step } from '../../match/timeline.ts';
import { BoardFrame } from '../board/frame.tsx';
import { Badge } from '../board/jewels.tsx';
import type { BoardInput } from '../board/view.ts';
import { viewOf } from '../games/index.ts';
import { once } from '../ui/once.ts';
import { preferences } from '../ui/preferences.ts';
import { ProblemCard } from '../ui/problem-card.tsx';
import { Scores } from '../ui/scores.tsx';
import { describeForfeit, describeMove, describeResult } from '../words.ts';
import type { Hint } from './coach.ts';
import type { LiveGame, Standing } from './live-game.ts';

/** With more replies than this, only their number is told. */
const MOST_TOLD = 2;

function mustPass({ state, legal }: Standing): boolean {
  return legal.length === 1 && legal[0] === viewOf(state.game).passMove?.(state);
}

function headline({ jewels, standing, trouble }: LiveGame): string {
  const { state, record, over, legal } = standing.value;
  const names = jewels.map((jewel) => jewel.name);
  if (over) return describeResult(record, names);
  if (legal.length === 0) return `${names[state.turn]} ${trouble.value ? 'is waiting.' : 'is thinking…'}`;
  return `${names[state.turn]} ${mustPass(standing.value) ? 'must pass' : 'to move'}.`;
}

function describeHint({ isAsked, answer }: Hint, { state }: Standing): string | undefined {
  if (!answer) return isAsked ? 'Looking for a move…' : undefined;
  return 'move' in answer ? `Suggestion: ${state.formatMove(answer.move)}.` : `No suggestion: ${answer.detail}`;
}

/** The computers' moves since a person's last, at most one round of them. Otherwise the last move. */
function repliesIn({ players, standing }: LiveGame): readonly Step[] {
  const { steps } = standing.value;
  const count = steps.length - 1 - steps.findLastIndex(({ seat }) => players[seat] === null);
  return steps.slice(-Math.max(1, Math.min(count, players.length - 1)));
}

function newsOf({ jewels, standing }: LiveGame, replies: readonly Step[]): string {
  const { record } = standing.value;
  const forfeit = record.forfeits.findLast(({ ply }) => ply >= record.moves.length - replies.length);
  if (forfeit) return describeForfeit(record, forfeit);
  const moves = replies.slice(-MOST_TOLD).map(({ seat, move, gain }) => describeMove(jewels[seat].name, move, gain));
  if (replies.length > MOST_TOLD) return `${replies.length} replies. ${moves.at(-1)}`;
  return moves.join(' ') || viewOf(record.game).invitation;
}

/** A move's place may go once it is played, as may a button. The focus then stays on the board, or else goes to the headline. */
function useKeptFocus(stage: RefObject<HTMLElement | null>): void {
  const hadFocus = stage.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (!hadFocus || document.activeElement !== document.body) return;
    const [place] = ['.spot[tabindex="0"], .choices button', '.headline'].flatMap(
      (selector) => stage.current?.querySelector<HTMLElement>(selector) ?? [],
    );
    place.focus({ preventScroll: true });
  });
}

/** What is going on, the board, and the scores below it. */
export function MatchStage({ match, hint }: { match: LiveGame; hint: Hint }): JSX.Element {
  const trouble = match.trouble.value;
  const standing = match.standing.value;
  const { state, record, over, legal } = standing;
  const [refusal, setRefusal] = useState<{ standing: Standing; hint: unknown; reason: string }>();
  const result = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => {
    if (over) result.current?.focus({ preventScroll: true });
  }, [over]);
  const stage = useRef<HTMLDivElement>(null);
  useKeptFocus(stage);
  useLayoutEffect(() => {
    // On a phone the button that asks for a hint is far below the board.
    if (!hint.isAsked) return;
    for (const part of stage.current?.querySelectorAll('.status, .suggestion') ?? [])
      part.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [hint.isAsked, hint.answer]);
  const view = viewOf(state.game);
  const input: BoardInput = {
    legal,
    play: (move) => match.play(move),
    refuse: (reason) => setRefusal({ standing, hint: hint.answer, reason }),
  };
  const replies = repliesIn(match);
  const suggestion = hint.answer && 'move' in hint.answer ? hint.answer.move : undefined;
  const refused = refusal?.standing === standing && refusal.hint === hint.answer ? refusal.reason : undefined;
  const advice = refused ?? describeHint(hint, standing);
  const versions = match.players.map((player) => {
    const bot = player?.kind === 'own' ? match.loaded.value.get(player) : undefined;
    return bot && shortHash(bot.hash);
  });
  return (
    <div ref={stage} class="stage">
      <div class={over ? 'status over' : 'status'} role="status">
        <p ref={result} class="headline" tabindex={-1}>
          {!over && <Badge jewel={match.jewels[state.turn]} />} {headline(match)}
        </p>
        <p class={advice ? 'news advice' : 'news muted'}>
          {advice ??
            (mustPass(standing)
              ? `${match.jewels[state.turn].name} has no area to select.`
              : newsOf(match, replies))}{' '}
          {mustPass(standing) && <button {...once(() => match.playForcedMoves())}>Pass for me from now on</button>}
        </p>
        {match.setup.notes?.map((note) => (
          <p key={note} class="note">
            {note}
          </p>
        ))}
        {trouble && (
          <ProblemCard text={trouble.message} detail={trouble.detail} role="alert">
            <button onClick={() => match.retry()}>Try again</button>
          </ProblemCard>
        )}
      </div>
      <BoardFrame key={poolKey(record)} state={state} suggestion={suggestion} isPlayed>
        <view.Playable
          state={state}
          jewels={match.jewels}
          aids={preferences.value}
          suggestion={suggestion}
          marked={replies.length}
          input={input}
        />
      </BoardFrame>
      <Scores record={record} state={state} isOver={over} versions={versions} />
    </div>
  );
}
