#!/usr/bin/env node
import { runCommand } from './commands.ts';

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // The reader has seen enough, as in "arena export | head".
  if (error.code === 'EPIPE') process.exit(0);
  process.stderr.write(`arena: Cannot write the output: ${error.message}\n`);
  process.exit(4);
});
process.stderr.on('error', () => {});

await runCommand(process.argv.slice(2));

// A bot that ran in this thread may have left a timer behind.
process.stdout.write('', () => process.stderr.write('', () => process.exit()));
