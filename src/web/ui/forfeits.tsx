import type { JSX } from 'preact';
import type { ShownGame } from '../page-data.ts';
import { describeForfeit } from '../words.ts';

export function Forfeits({ record }: { record: ShownGame }): JSX.Element {
  return (
    <>
      {record.forfeits.map((forfeit) => (
        <div key={forfeit.seat} class="card forfeit" role="note">
          <p>{describeForfeit(record, forfeit, record.seats[forfeit.seat])}</p>
          {forfeit.detail && <pre>{forfeit.detail}</pre>}
        </div>
      ))}
    </>
  );
}
