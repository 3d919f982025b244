import { pathToFileURL } from 'node:url';
import { packagePath } from '../../src/files/package.ts';

/** Imports a file of dist, which the type checker must not need. */
export const built = (name: string) => import(pathToFileURL(packagePath(`dist/${name}.js`)).href);
