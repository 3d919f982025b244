import { once } from 'node:events';
import type { Command } from 'commander';
import { optionError, wholeNumber } from '../../options/errors.ts';
import { gameFromOptions } from '../../options/pool.ts';
import { startServer } from '../../server/server.ts';
import { addExamples, addJsonFlags, count, type OutputFlags } from '../flags.ts';
import { opponentsFrom } from '../opponents.ts';
import { EXIT, print, printJson, warn } from '../output.ts';
import { interruptSignal } from '../playing.ts';

type Flags = OutputFlags & { readonly host: string; readonly port: number; readonly game?: string };

export default function serve(command: Command): void {
  command
    .argument('[bots...]', 'modules to play against, beside the built-in bots')
    .option('--game <name|file>', 'a game module to play, beside the built-in games and the stored ones')
    .option('--port <n>', 'the port; 0 takes any free one', count, 3754)
    .option('--host <address>', 'the address to listen on; whoever can reach it sees your games and bots', '127.0.0.1');
  addJsonFlags(command);
  addExamples(command, 'arena serve', 'arena serve ./my-bot.ts mcts:playouts=200 --port 8080');
  command.action(async (specs: string[], { db, host, port, json, game: given }: Flags) => {
    wholeNumber('port', port, 0, 65_535);
    // To Node an empty address means every interface.
    if (host.trim() === '') throw optionError('host', 'needs an address, such as 127.0.0.1.');
    const game = given === undefined ? undefined : gameFromOptions({ game: given, db });
    const url = await startServer({ db, host, port, game, opponents: await opponentsFrom(specs, db) });
    const stopped = once(interruptSignal(), 'abort');
    if (json) printJson({ url });
    else print(url);
    warn(`Serving the report, the games and play (${url}play.html${game ? `#${game.game}` : ''}). Ctrl-C stops.`);
    await stopped;
    process.exitCode = EXIT.interrupted;
  });
}
