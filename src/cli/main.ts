#!/usr/bin/env node
import { startSpareHost } from '../running/host/fork.ts';
import { playsGames } from './command-table.ts';

const CANNOT_GO_ON = 4;

/** A reader that has seen enough, as in "arena export | head", is no failure. */
const isFailure = (error: NodeJS.ErrnoException | null | undefined): boolean =>
  Boolean(error) && error?.code !== 'EPIPE';
let hasLostMessages = false;

process.stdout.on('error', (error) => {
  if (isFailure(error)) process.stderr.write(`arena: Cannot write the output: ${error.message}\n`);
  process.exit(isFailure(error) ? CANNOT_GO_ON : 0);
});
process.stderr.on('error', (error) => (hasLostMessages ||= isFailure(error)));

const words = process.argv.slice(2);
if (playsGames(words[0])) startSpareHost();
await (await import('./dispatch.ts')).runCommand(words);

// A stream tells of a failed write only in a later turn.
for (const stream of [process.stdout, process.stderr]) {
  if (stream.writableLength > 0) await new Promise((written) => stream.write('', written));
  await new Promise(setImmediate);
}
// A bot that ran in this thread may have left a timer behind.
process.exit(hasLostMessages ? CANNOT_GO_ON : process.exitCode);
