import { once } from 'node:events';
import type { GameId } from '../../games/index.ts';
import { optionError, wholeNumber } from '../../options/errors.ts';
import { gameFromOptions } from '../../options/pool.ts';
import { startServer } from '../../server/server.ts';
import { defineCommand } from '../define.ts';
import { JSON_FLAGS } from '../flags.ts';
import { opponentsFrom } from '../opponents.ts';
import { EXIT, printResult, warn } from '../output.ts';
import { interruptSignal } from '../playing.ts';

export default defineCommand({
  argument: ['[bots...]', 'modules to play against, beside the built-in bots'],
  flags: {
    game: {
      kind: 'text',
      value: 'name|file',
      help: 'a game module to play, beside the built-in games and the stored ones',
    },
    port: { kind: 'count', value: 'n', help: 'the port; 0 takes any free one', default: 3754 },
    host: {
      kind: 'text',
      value: 'address',
      help: 'the address to listen on; whoever can reach it sees your games and bots',
      default: '127.0.0.1',
    },
    ...JSON_FLAGS,
  },
  examples: ['arena serve', 'arena serve ./my-bot.ts mcts:playouts=200 --port 8080'],
  async action({ db, host, port, json, game: given }, specs: string[]) {
    wholeNumber('port', port, 0, 65_535);
    // To Node an empty address means every interface.
    if (host.trim() === '') throw optionError('host', 'needs an address, such as 127.0.0.1.');
    const loadGame = given === undefined ? undefined : (): GameId => gameFromOptions({ game: given, db });
    const game = loadGame?.();
    const url = await startServer({ db, host, port, loadGame, opponents: await opponentsFrom(specs, db) });
    const stopped = once(interruptSignal(), 'abort');
    printResult({ json }, { url }, () => url);
    warn(`Serving the report, the games and play (${url}play.html${game ? `#${game.game}` : ''}). Ctrl-C stops.`);
    await stopped;
    process.exitCode = EXIT.interrupted;
  },
});
