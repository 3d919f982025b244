// What the server's error replies mean for the queue.
import { messageOf } from '../../base/errors.ts';

const TEMPORARY = [
  'BUSY',
  'LOADING',
  'MASTERDOWN',
  'MISCONF',
  'NOREPLICAS',
  'OOM',
  'READONLY',
  'TRYAGAIN',
  'UNBLOCKED',
  'ERR max number of clients',
];
/** Before version 7, Redis quotes an error from within a script after a hyphen. */
const TEMPORARY_REPLY = new RegExp(`(^| -)(${TEMPORARY.join('|')})\\b`);
const CLUSTER_REPLY = /^(CROSSSLOT|CLUSTERDOWN|MOVED)\b|in cluster mode/;

/** Whether the same command may succeed later: after a failover, a restart, or once there is room. */
export function isTemporary(refusal: Error): boolean {
  return TEMPORARY_REPLY.test(refusal.message);
}

/** Whether an error is the server's own reply. A connection retries after a temporary one, so callers see only permanent ones. */
export function isRefusal(error: Error): boolean {
  return error.name === 'ReplyError';
}

export function causeOf(error: unknown): string {
  const message = messageOf(error);
  if (CLUSTER_REPLY.test(message)) return 'it is in cluster mode, and the queue needs a server that is not.';
  // A server quotes the arguments of a command that it does not know, and those of AUTH hold the password.
  const cause = message.replace(/, with args beginning with.*/s, '');
  // A host with several addresses fails with a code alone.
  return cause || String((error as NodeJS.ErrnoException).code);
}
