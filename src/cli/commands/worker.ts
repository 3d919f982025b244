import type { Command } from 'commander';
import { SECRET_VARIABLE } from '../../base/defaults.ts';
import { runWorker, type WorkerOptions } from '../../tournament/queue/worker.ts';
import { addExamples, number } from '../flags.ts';
import { EXIT, warn } from '../output.ts';
import { interruptSignal } from '../playing.ts';

export default function worker(command: Command): void {
  command
    .requiredOption('--queue <url>', `a Redis or Valkey server; the secret is in ${SECRET_VARIABLE}`)
    .option('--workers <n>', 'games played at once (default: one for each usable core)', number)
    .option('--name <text>', 'how coordinators show this worker (default: the host name)')
    .option('--logs <dir>', 'write what each bot logs or prints to a file in this folder');
  addExamples(command, 'arena worker --queue redis://queue.example:6379');
  command.action(async (flags: WorkerOptions) => {
    await runWorker({ ...flags, signal: interruptSignal(), onNews: warn });
    process.exitCode = EXIT.interrupted;
  });
}
