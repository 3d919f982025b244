import type { JSX } from 'preact';
import type { BotForfeits } from '../../match/record.ts';
import { describeForfeits } from '../../text/forfeits.ts';
import { ProblemCard } from '../../web/ui/problem-card.tsx';

export function ForfeitList({ bots }: { bots: readonly BotForfeits[] }): JSX.Element[] {
  return bots.map((bot) => <ProblemCard key={bot.bot} text={describeForfeits(bot)} detail={bot.first.detail} />);
}
