import type { ReadonlySignal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { knownGames, profileOfGame, resolvePool } from '../../games/index.ts';
import { viewOf } from '../games/index.ts';
import { defaultOpponent, type Opponent, type ShownGame } from '../page-data.ts';
import { MoveList } from '../replay/move-list.tsx';
import { Replay } from '../replay/replay.tsx';
import { stepsOf, type Step } from '../replay/timeline.ts';
import { useArrival } from '../ui/arrival.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Forfeits } from '../ui/forfeits.tsx';
import { preferences } from '../ui/preferences.ts';
import { AidSwitches } from '../ui/switches.tsx';
import { describeMove } from '../words.ts';
import { useActiveSeconds } from './active-time.ts';
import { useHint } from './hint.ts';
import { MatchStage } from './match-stage.tsx';
import { LiveGame } from './live-game.ts';
import { HelpDialog, PreferencesDialog } from './menus.tsx';
import { SetupDialog } from './setup-dialog.tsx';
import { defaultSetup, isSameSetup, type Setup } from './setup.ts';
import { soundMove } from './sound.ts';

/** What covers the match. A Setup is one that waits for leave to replace the board. */
type Overlay = 'setup' | 'preferences' | 'help' | 'hint' | 'replay' | Setup;

function download(record: ShownGame): void {
  const href = `data:application/jsonl,${encodeURIComponent(`${JSON.stringify(record)}\n`)}`;
  Object.assign(document.createElement('a'), { href, download: `${record.game}-match.jsonl` }).click();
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

interface PlayProps {
  readonly setup: Setup;
  readonly opponents: readonly Opponent[];
  /** Further buttons. */
  readonly children?: ComponentChildren;
}

export function Play({ setup: firstSetup, opponents, children }: PlayProps): JSX.Element {
  const [match, setMatch] = useState(() => new LiveGame(firstSetup));
  const [overlay, setOverlay] = useState<Overlay>();
  const { setup, jewels } = match;
  if (match.fault.value) throw match.fault.value;
  const view = viewOf(setup.pool.game);
  const standing = match.standing.value;
  const { state, record, over, awaitsPerson } = standing;
  const steps = useMemo(() => stepsOf(record), [record]);
  const hint = useHint(standing, defaultOpponent(opponents, record.game));
  const seconds = useActiveSeconds(match, !over && !overlay);
  const heading = useArrival(overlay !== 'replay');
  useMoveSound(steps);
  useEffect(() => () => match.stop(), [match]);

  const close = (): void => setOverlay(undefined);
  function begin(next: Setup): void {
    setMatch(new LiveGame(next));
    close();
  }
  function acceptHint(): void {
    hint.ask();
    close();
  }
  const propose = (next: Setup): void => (standing.played ? setOverlay(next) : begin(next));
  const names = jewels.map((jewel) => jewel.name);

  if (overlay === 'replay') {
    const playOn = (ply: number): void => propose({ ...setup, opening: state.history.slice(0, ply) });
    return (
      <Replay record={record} jewels={jewels} names={names} playOn={playOn}>
        <button onClick={close}>Back to the match</button>
      </Replay>
    );
  }

  const last = steps.at(-1);
  const news = last ? describeMove(names[last.seat], last.move, last.gain) : view.invitation;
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
          {knownGames().map((id) => (
            <button
              key={id.game}
              aria-pressed={id.game === record.game}
              onClick={() => id.game !== record.game && propose(defaultSetup(opponents, resolvePool(id)))}
            >
              {profileOfGame(id).title}
            </button>
          ))}
        </div>
        {preferences.value.showTime && <Clock seconds={seconds} />}
      </header>
      <MatchStage match={match} hint={hint} news={news} />
      <aside>
        <div class="actions">
          {over ? (
            <>
              <button key="replay" class="primary" onClick={() => setOverlay('replay')}>
                Replay match
              </button>
              <button onClick={() => download(record)}>Download record</button>
            </>
          ) : (
            <>
              {view.Actions && (
                <view.Actions
                  state={state}
                  input={{ legal: awaitsPerson ? state.legalMoves() : [], play: (move) => match.play(move) }}
                />
              )}
              <button aria-disabled={!awaitsPerson} onClick={() => awaitsPerson && setOverlay('hint')}>
                {view.hintLabel}
              </button>
            </>
          )}
          <button aria-disabled={!standing.canUndo} onClick={() => match.undo()}>
            Undo turn
          </button>
          <button onClick={() => (over ? begin : propose)({ ...setup, opening: [] })}>New match</button>
          {opens('setup', 'Setup')}
          {opens('preferences', 'Preferences')}
          {opens('help', 'How to play')}
          {children}
        </div>
        <Forfeits record={record} />
        {view.hasAids && <AidSwitches />}
        <section class="card" aria-label="Course of the game">
          {last ? <MoveList steps={steps} jewels={jewels} ply={steps.length} /> : <p class="muted">No moves yet.</p>}
        </section>
      </aside>
      {overlay === 'setup' && (
        <SetupDialog
          setup={setup}
          opponents={opponents}
          apply={(next) => (isSameSetup(next, setup) ? close() : propose(next))}
          close={close}
        />
      )}
      {overlay === 'preferences' && <PreferencesDialog close={close} />}
      {overlay === 'help' && <HelpDialog id={record} close={close} />}
      {overlay === 'hint' && (
        <Dialog title={`${view.hintLabel}?`} close={close} accept={{ label: 'OK', action: acceptHint }}>
          <p>The computer marks a move on the board. You are free to play another.</p>
        </Dialog>
      )}
      {typeof overlay === 'object' && (
        <Dialog title="Replace this board?" close={close} accept={{ label: 'Replace', action: () => begin(overlay) }}>
          <p>The moves of this match will be lost.</p>
        </Dialog>
      )}
    </div>
  );
}
