import type { JSX } from 'preact';
import { gameOf } from '../../games/index.ts';
import { endsGame } from '../../match/record.ts';
import type { ShownGame } from '../page-data.ts';
import { describeForfeit } from '../words.ts';
import { ProblemCard } from './problem-card.tsx';

export function Forfeits({ record }: { record: ShownGame }): JSX.Element[] {
  const standIn = `from then on the referee ${gameOf(record).standInRule} for it`;
  return record.forfeits.map((forfeit) => {
    const sequel = `It ranks last, and ${endsGame(record, forfeit) ? 'the game stops' : standIn}.`;
    return (
      <ProblemCard key={forfeit.seat} text={`${describeForfeit(record, forfeit)} ${sequel}`} detail={forfeit.detail} />
    );
  });
}
