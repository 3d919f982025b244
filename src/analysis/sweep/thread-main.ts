import { workerData } from 'node:worker_threads';
import { openSweeper, work, type Job } from './work.ts';

work(workerData as Job, await openSweeper());
