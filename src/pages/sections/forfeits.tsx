import type { JSX } from 'preact';
import type { BotForfeits } from '../../match/record.ts';
import { describeForfeits } from '../../text/forfeits.ts';

export function ForfeitList({ bots }: { bots: readonly BotForfeits[] }): JSX.Element {
  return (
    <>
      {bots.map((bot) => (
        <div key={bot.bot} class="card forfeit" role="note">
          <p>{describeForfeits(bot)}</p>
          <pre>{bot.first.detail}</pre>
        </div>
      ))}
    </>
  );
}
