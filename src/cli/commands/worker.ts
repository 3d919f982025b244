import { SECRET_VARIABLE } from '../../base/defaults.ts';
import { SESSION_OPTIONS } from '../../options/table.ts';
import { runWorker } from '../../tournament/queue/worker.ts';
import { defineCommand } from '../define.ts';
import { EXIT, warn } from '../output.ts';
import { interruptSignal } from '../playing.ts';

export default defineCommand({
  flags: {
    queue: {
      kind: 'text',
      value: 'url',
      help: `a Redis or Valkey server; the secret is in ${SECRET_VARIABLE}`,
      refine: (option) => option.makeOptionMandatory(),
    },
    workers: SESSION_OPTIONS.workers,
    name: { kind: 'text', value: 'text', help: 'how coordinators show this worker', usual: 'the host name' },
    logs: SESSION_OPTIONS.logs,
  },
  examples: ['arena worker --queue redis://queue.example:6379'],
  async action(flags) {
    await runWorker({ ...flags, queue: flags.queue!, signal: interruptSignal(), onNews: warn });
    process.exitCode = EXIT.interrupted;
  },
});
