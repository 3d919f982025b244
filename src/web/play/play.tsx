import type { ReadonlySignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { knownGames, profileOfGame, resolvePool } from '../../games/index.ts';
import type { Step } from '../../match/timeline.ts';
import { viewOf } from '../games/index.ts';
import type { ShownGame } from '../page-data.ts';
import { MoveList } from '../replay/move-list.tsx';
import { Replay } from '../replay/replay.tsx';
import { useArrival } from '../ui/arrival.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Forfeits } from '../ui/forfeits.tsx';
import { once } from '../ui/once.ts';
import { preferences } from '../ui/preferences.ts';
import { AidSwitches } from '../ui/switches.tsx';
import { useWindowEvent } from '../ui/window-event.ts';
import { useActiveSeconds } from './active-time.ts';
import { Aftermath } from './aftermath.tsx';
import { useHint } from './coach.ts';
import { LiveGame } from './live-game.ts';
import { editedGame } from './loading.ts';
import { MatchStage } from './match-stage.tsx';
import { HelpDialog, PreferencesDialog } from './menus.tsx';
import { useGameAddress, useHistoryStep } from './navigation.ts';
import { ReviewDialog } from './review.tsx';
import { SetupDialog } from './setup-dialog.tsx';
import { carriedOver, defaultSetup, isSameSetup, type Setup } from './setup.ts';
import { soundMove } from './sound.ts';

/** What covers the match. An object is an action that would lose its moves, and waits to be confirmed. */
type Overlay = 'setup' | 'preferences' | 'help' | 'hint' | 'review' | { readonly goOn: () => void };

/** Evaluations and nodes are for a bot's author alone. */
function withAuthorsNotes({ players, standing }: LiveGame): ShownGame {
  const { record, steps } = standing.value;
  const notes = record.notes?.filter(({ ply }) => players[steps[ply].seat]?.kind === 'own');
  return { ...record, notes: notes?.length ? notes : undefined };
}

function Clock({ seconds: { value } }: { seconds: ReadonlySignal<number> }): JSX.Element {
  return (
    <span class="clock" role="timer" aria-label="Elapsed time">
      {Math.floor(value / 60)}:{String(value % 60).padStart(2, '0')}
    </span>
  );
}

function useMoveSound(steps: readonly Step[]): void {
  const heard = useRef(steps.length);
  useEffect(() => {
    if (steps.length > heard.current) soundMove(steps[heard.current].gain);
    heard.current = steps.length;
  }, [steps]);
}

/** The match of a setup. One from the empty board takes a served game as its file is now. */
function useMatch(setup: Setup, replace: (setup: Setup) => void): LiveGame {
  const match = useMemo(() => new LiveGame(setup), [setup]);
  useEffect(() => {
    let isCurrent = true;
    if (setup.opening.length === 0)
      editedGame(setup.pool)
        .then((edited) => isCurrent && edited && replace(carriedOver(setup, edited)))
        .catch((error) => (match.fault.value = error));
    return () => {
      isCurrent = false;
      match.stop();
    };
  }, [match]);
  if (match.fault.value) throw match.fault.value;
  return match;
}

interface PlayProps {
  readonly setup: Setup;
  /** Only where the match goes on from a replay: the way back to it. */
  readonly leave?: () => void;
}

export function Play({ setup: firstSetup, leave }: PlayProps): JSX.Element {
  const [setup, setSetup] = useState(firstSetup);
  const match = useMatch(setup, setSetup);
  const [overlay, setOverlay] = useState<Overlay>();
  const [wantsReplay, showReplay] = useHistoryStep();
  const [staysInSequel, stayInSequel] = useHistoryStep(leave !== undefined);
  const { jewels } = match;
  const view = viewOf(setup.pool.game);
  const standing = match.standing.value;
  const { state, record, steps, over, legal } = standing;
  const isReplaying = wantsReplay && over;
  const passMove = view.passMove?.(state);
  const hint = useHint(standing);
  const seconds = useActiveSeconds(match, !over && !overlay && !match.trouble.value);
  const heading = useArrival(!isReplaying && match);
  // A stored game numbers its moves as the command line does. People at play count from 1.
  const firstNumber = leave ? 0 : 1;
  const games = [...new Map(knownGames().map((id) => [id.game, id])).values()];
  useMoveSound(steps);
  // The browser then asks before a link, Back or a reload leaves the page.
  useWindowEvent('beforeunload', (event) => (match.isUnsaved || match.isAtOpening) && event.preventDefault());
  useGameAddress(leave ? undefined : record.game, chooseGame);
  const wayBack = staysInSequel ? undefined : leave;
  useLayoutEffect(() => {
    if (!match.isUnsaved) wayBack?.();
  }, [staysInSequel]);

  const close = (): void => setOverlay(undefined);
  function propose(next: Setup): void {
    const goOn = (): void => {
      setSetup(next);
      showReplay(false);
      close();
    };
    if (match.isUnsaved || (match.isAtOpening && next.opening.length < setup.opening.length)) setOverlay({ goOn });
    else goOn();
  }
  function applySetup(next: Setup): void {
    if (isSameSetup(next, setup)) close();
    else propose(next);
  }
  function chooseGame(game: string): void {
    const id = games.find((known) => known.game === game);
    if (id && game !== record.game) propose(defaultSetup(resolvePool(id)));
  }
  function acceptHint(): void {
    hint.ask();
    close();
  }
  const ask = (action: () => void, cancel: () => void): JSX.Element => (
    <Dialog title="Replace this board?" close={cancel} accept={{ label: 'Replace', action }}>
      <p>
        {over
          ? 'This match will be lost, unless you download its record first.'
          : 'The moves of this match will be lost.'}
      </p>
    </Dialog>
  );
  const question = wayBack
    ? match.isUnsaved && ask(wayBack, () => stayInSequel(true))
    : typeof overlay === 'object' && ask(overlay.goOn, close);

  if (isReplaying) {
    return (
      <>
        <Replay
          record={withAuthorsNotes(match)}
          firstNumber={firstNumber}
          playOn={(ply) => propose({ ...setup, opening: state.history.slice(0, ply), notes: [] })}
          backToMatch={() => showReplay(false)}
        />
        {question}
      </>
    );
  }

  const opens = (menu: Overlay, label: string): JSX.Element => (
    <button onClick={() => setOverlay(menu)}>{label}</button>
  );
  return (
    <div class="table-top play">
      <header>
        <h1 ref={heading} class="hidden" tabindex={-1}>
          Play {profileOfGame(record).title}
        </h1>
        <div class="tabs" role="group" aria-label="Game">
          {games.map((id) => (
            <button key={id.game} aria-pressed={id.game === record.game} onClick={() => chooseGame(id.game)}>
              {profileOfGame(id).title}
            </button>
          ))}
        </div>
        {preferences.value.showTime && <Clock seconds={seconds} />}
      </header>
      <MatchStage match={match} hint={hint} />
      <aside>
        <div class="actions">
          {passMove !== undefined && (
            <button
              class={legal.length === 1 ? 'primary' : undefined}
              aria-disabled={legal.length === 0}
              {...once(() => match.play(passMove))}
            >
              Pass
            </button>
          )}
          <button aria-disabled={legal.length === 0} onClick={() => legal.length > 0 && setOverlay('hint')}>
            {view.hintLabel}
          </button>
          <button aria-disabled={!standing.canUndo} onClick={() => match.undo()}>
            Undo turn
          </button>
          <button onClick={() => propose({ ...setup, opening: [], notes: [] })}>New match</button>
          {opens('setup', 'Setup')}
          {opens('preferences', 'Preferences')}
          {opens('help', 'How to play')}
          {leave && <button onClick={() => stayInSequel(false)}>Back to the replay</button>}
        </div>
        {over && (
          <Aftermath
            match={match}
            replay={() => showReplay(true)}
            review={() => setOverlay('review')}
            propose={propose}
          />
        )}
        <Forfeits record={record} />
        {view.hasAids && <AidSwitches />}
        <section class="card" aria-label="Course of the game">
          {steps.length > 0 ? (
            <MoveList steps={steps} jewels={jewels} ply={steps.length} firstNumber={firstNumber} />
          ) : (
            <p class="muted">No moves yet.</p>
          )}
        </section>
      </aside>
      {overlay === 'setup' && <SetupDialog setup={setup} apply={applySetup} close={close} />}
      {overlay === 'preferences' && <PreferencesDialog close={close} />}
      {overlay === 'help' && <HelpDialog id={record} close={close} />}
      {overlay === 'hint' && (
        <Dialog
          title={`${view.hintLabel}?`}
          close={close}
          accept={{ label: 'OK', action: acceptHint, isHarmless: true }}
        >
          <p>A strong computer marks a move on the board. You are free to play another.</p>
        </Dialog>
      )}
      {overlay === 'review' && <ReviewDialog match={match} firstNumber={firstNumber} close={close} />}
      {question}
    </div>
  );
}
