// `npm run reference` writes the manual's list of commands and flags.
import { writeFileSync } from 'node:fs';
import { REFERENCE_FILE, referenceText } from './lib/reference.ts';

writeFileSync(REFERENCE_FILE, await referenceText());
