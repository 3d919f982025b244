import type { JSX } from 'preact';
import { counted, signed } from '../../base/numerals.ts';
import { describeLimits } from '../../match/limits.ts';
import { shortHash } from '../../match/record.ts';
import type { Step } from '../../match/timeline.ts';
import { Badge, type Jewel } from '../board/jewels.tsx';
import type { ShownGame } from '../page-data.ts';
import { describeMove, milliseconds } from '../words.ts';

const ORIGINS = { opening: 'Part of the opening: no bot chose it.', referee: 'Made by the referee, after a forfeit.' };

/** On the move that is about to be made, so that one can play on and try the better one. */
export function Verdict({ next, names }: { next?: Step; names: readonly string[] }): JSX.Element | null {
  if (!next?.judgement) return null;
  const { ply, move, best, loss, proved } = next.judgement;
  const played = `Next, at ply ${ply}: ${describeMove(names[next.seat], move, 0)}`;
  if (loss === 0) {
    return (
      <p class="sound-move">{`${played} ${proved ? 'No move was better (proved).' : 'No move was clearly better (estimated).'}`}</p>
    );
  }
  return (
    <p class="blunder">
      {played} <b>{next.lostGame ? `This move ${proved ? 'lost' : 'seems to have lost'} the game.` : 'A mistake.'}</b>{' '}
      It gives up {counted(Number(loss.toPrecision(3)), 'point')} ({proved ? 'proved' : 'estimated'}). Better was{' '}
      <b class="better">{best}</b>, marked in gold.
    </p>
  );
}

/** What is known of the move that led to the shown position. */
export function Commentary({ step, names }: { step?: Step; names: readonly string[] }): JSX.Element {
  if (!step) return <p>The empty board. {names[0]} moves first.</p>;
  const { eval: value, nodes, ms, note } = step.note ?? {};
  const figures = [
    value !== undefined && `eval ${signed(value, 2)}`,
    nodes !== undefined && counted(Math.round(nodes), 'node'),
    ms !== undefined && milliseconds(ms),
  ].filter(Boolean);
  return (
    <>
      <p>{describeMove(names[step.seat], step.move, step.gain)}</p>
      {step.origin !== 'player' && <p class="muted">{ORIGINS[step.origin]}</p>}
      {figures.length > 0 && <p class="muted">{figures.join(' · ')}</p>}
      {note && <q>{note}</q>}
    </>
  );
}

export function Lineup({ record, jewels }: { record: ShownGame; jewels: readonly Jewel[] }): JSX.Element {
  const limits = record.limits && describeLimits(record.limits);
  return (
    <section class="card lineup" aria-label="Players">
      {record.seats.map((label, seat) => {
        const { hash, params = {}, limits: own } = record.bots?.[seat] ?? {};
        const settings = Object.entries(params).map(([name, value]) => `${name}=${value}`);
        return (
          <p key={seat}>
            <Badge jewel={jewels[seat]} /> <b>{label}</b> <small>seat {seat}</small>{' '}
            {hash && <code title={hash}>{shortHash(hash)}</code>}
            {settings.length > 0 && <code class="params">{settings.join(', ')}</code>}
            {own && <small> {describeLimits(own)}</small>}
          </p>
        );
      })}
      {limits && <p class="muted">Limits: {limits}.</p>}
    </section>
  );
}
