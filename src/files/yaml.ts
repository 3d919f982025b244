import { isMap, isNode, isScalar, LineCounter, parseDocument, visit } from 'yaml';
import { InputError, messageOf } from '../base/errors.ts';
import { readText } from './files.ts';

const MAX_MB = 1;

export type KeyPath = readonly PropertyKey[];

/** A YAML or JSON file that holds a mapping. */
export interface YamlFile {
  /** Numbers and switches are text here, as they were typed: a revision 1.10 is not 1.1. */
  readonly data: Readonly<Record<string, unknown>>;
  /** The value as YAML reads it. */
  readonly valueAt: (keys: KeyPath) => unknown;
  /** "file:line:column" of the value at `keys`, or of the nearest value around it. */
  placeOf(keys: KeyPath): string;
  /** The same for the last key itself. */
  placeOfKey(keys: KeyPath): string;
}

export function readYaml(path: string, kind: string): YamlFile {
  const lineCounter = new LineCounter();
  const document = parseDocument(readText(path, kind, MAX_MB), { lineCounter, prettyErrors: false, logLevel: 'error' });
  const place = (offset = 0): string => {
    const { line, col } = lineCounter.linePos(offset);
    return `${path}:${line}:${col}`;
  };
  const [problem] = document.errors;
  if (problem) {
    const cause = problem.code === 'RESOURCE_EXHAUSTION' ? 'It is nested too deeply' : problem.message;
    throw new InputError(
      `${place(problem.pos[0])}: This is not valid ${/\.json$/i.test(path) ? 'JSON' : 'YAML'}. ${cause}.`,
    );
  }
  if (!isMap(document.contents)) throw new InputError(`${place()}: A ${kind} is a list of "key: value" lines.`);

  const placeOf = (keys: KeyPath): string => {
    const node = document.getIn(keys, true);
    return isNode(node) ? place(node.range?.[0]) : placeOf(keys.slice(0, -1));
  };
  const placeOfKey = (keys: KeyPath): string => {
    const parent = document.getIn(keys.slice(0, -1), true);
    const keyNodes = isMap(parent) ? parent.items.map(({ key }) => key).filter(isScalar) : [];
    const key = keyNodes.find(({ value }) => String(value) === keys.at(-1));
    return key ? place(key.range?.[0]) : placeOf(keys);
  };
  try {
    const values: unknown = document.toJS();
    const valueAt = (keys: KeyPath): unknown =>
      keys.reduce((value, key) => (value as Record<PropertyKey, unknown> | undefined)?.[key], values);
    visit(document, {
      Scalar(_, scalar) {
        if (['number', 'boolean'].includes(typeof scalar.value)) scalar.value = scalar.source;
      },
    });
    return { data: document.toJS() as YamlFile['data'], valueAt, placeOf, placeOfKey };
  } catch (error) {
    throw new InputError(`${place()}: ${messageOf(error)}.`);
  }
}
