import { CommanderError } from 'commander';
import { InputError, Interrupted, messageOf, OperationError } from '../base/errors.ts';
import { EXIT, warn } from './output.ts';

const BAD_PATH = new Set<string | undefined>(['ENOENT', 'ENOTDIR', 'EISDIR', 'EEXIST', 'EACCES', 'ENAMETOOLONG']);
/** esbuild's program is an optional dependency, and its error has no code. */
const NO_ESBUILD = /is needed by esbuild|installed esbuild for another platform/;

/** Tells the user what went wrong, and returns the exit status. Only a bug in the arena gets a stack. */
export function reportFailure(error: unknown): number {
  if (error instanceof Interrupted) return EXIT.interrupted;
  if (error instanceof CommanderError) {
    if (error.code !== 'commander.help') warn(`arena: ${error.message.replace(/^error: /, '')}`);
    return EXIT.badInput;
  }
  const { code, syscall, stack } = (error ?? {}) as NodeJS.ErrnoException;
  if (error instanceof InputError || error instanceof OperationError) warn(`arena: ${error.message}`);
  else if (code?.startsWith('SQLITE_')) warn(`arena: The database failed: ${messageOf(error)} (${code}).`);
  else if (NO_ESBUILD.test(messageOf(error)))
    warn(
      'arena: esbuild is missing, so install the arena again on this machine with its optional dependencies ' +
        '(with npm, add --include=optional).',
    );
  else warn(`arena: ${syscall ? messageOf(error) : `Internal error. ${stack ?? messageOf(error)}`}`);
  return error instanceof InputError || BAD_PATH.has(code) ? EXIT.badInput : EXIT.cannotGoOn;
}
