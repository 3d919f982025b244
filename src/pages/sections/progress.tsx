import type { JSX } from 'preact';
import { counted } from '../../base/numerals.ts';
import { statusOf } from '../../store/listing.ts';
import type { Run } from '../../store/runs.ts';
import type { Report } from '../report.ts';

/** A bar for each of the runs that is being played. */
export function Progress({
  report: { db, surroundings },
  runs,
}: {
  report: Report;
  runs: readonly Run[];
}): JSX.Element[] {
  const running = runs.filter((run) => run.config.games > 0 && statusOf(db, run) === 'running');
  return running.map(({ id, played, config }) => (
    <label key={id} id={`progress-${id}`} class="card ongoing">
      Run {id} {surroundings.live ? 'is in progress' : 'was in progress when this was written'}:{' '}
      {played.toLocaleString('en')} of {(config.sprt || config.precision) && 'at most '}
      {counted(config.games, 'game')}
      <progress value={played} max={config.games} />
    </label>
  ));
}
