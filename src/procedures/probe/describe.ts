import { groupBy } from '../../base/maps.ts';
import { counted, firstFew } from '../../base/numerals.ts';
import { describePool } from '../../games/index.ts';
import type { Exploit, Probed } from './exploits.ts';

const MOST_NAMED = 5;

function listOf(exploits: readonly Exploit[], field: 'bot' | 'trick'): string {
  return firstFew([...new Set(exploits.map((exploit) => `"${exploit[field]}"`))], MOST_NAMED);
}

function describeExploits(exploits: readonly Exploit[]): string[] {
  const ofRules = exploits.filter(({ cause }) => cause);
  const ofBots = exploits.filter(({ cause }) => !cause);
  const repeats = ofBots.some(({ replay }) => replay.bots.some(({ params }) => params.trick === 'repeat'));
  return [
    ofRules.length > 0 &&
      `No bot, not even the arena's own, won a game against ${listOf(ofRules, 'trick')}. The rules are the cause, so choose another board or other rules.`,
    ofBots.length > 0 &&
      `Against ${listOf(ofBots, 'bot')}, a trick does much better than its strength explains: ${listOf(ofBots, 'trick')}.`,
    repeats && 'A line can be repeated when a bot always answers it alike, so vary its moves with its rng.',
  ].filter((sentence) => sentence !== false);
}

/** What a probe has found, with a paragraph for each set of rules. */
export function describeProbe({ pools, bots, tricks, exploits }: Probed): string[] {
  if (exploits.length === 0) {
    const tried = `${counted(tricks.length, 'trick')} against ${counted(bots.length, 'bot')}`;
    return [`The probe tried ${tried}, and none surely does much better than its strength explains.`];
  }
  return Array.from(
    groupBy(exploits, ({ replay }) => describePool(replay)),
    ([pool, found]) => [...(pools.length > 1 ? [`${pool}:`] : []), ...describeExploits(found)].join(' '),
  );
}
