// NumPy's archive: a zip with one .npy file for each array. Rows are spooled to disk, so memory stays flat.
import { appendFileSync, createReadStream, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { ZipFile } from 'yazl';
import { draftFolderFor, writeOutput } from './output.ts';
import { removeScratch } from './scratch.ts';

const TYPES = {
  bool: ['|b1', Uint8Array],
  int8: ['|i1', Int8Array],
  int32: ['<i4', Int32Array],
  float32: ['<f4', Float32Array],
} as const;
/** Fixed, so that the header can be written last, once the number of rows is known. */
const HEADER_BYTES = 128;
const BUFFERED_VALUES = 2 ** 18;
const ROWS_PER_TURN = 1000;

type Values = InstanceType<(typeof TYPES)[keyof typeof TYPES][1]>;

export interface ArraySpec<Row> {
  readonly type: keyof typeof TYPES;
  /** Without it, a row is one value. */
  readonly width?: number;
  /** Writes a row's values, from `at` on, over zeros. */
  readonly put: (row: Row, values: Values, at: number) => unknown;
}

class NpyFile<Row> {
  readonly #path: string;
  readonly #spec: ArraySpec<Row>;
  readonly #values: Values;
  #buffered = 0;

  constructor(path: string, spec: ArraySpec<Row>) {
    this.#path = path;
    this.#spec = spec;
    this.#values = new TYPES[spec.type][1](BUFFERED_VALUES + (spec.width ?? 1));
    writeFileSync(path, new Uint8Array(HEADER_BYTES));
  }

  add(row: Row): void {
    this.#spec.put(row, this.#values, this.#buffered);
    this.#buffered += this.#spec.width ?? 1;
    if (this.#buffered >= BUFFERED_VALUES) this.#flush();
  }

  finish(rows: number): void {
    this.#flush();
    const { type, width = '' } = this.#spec;
    const fields = `{'descr': '${TYPES[type][0]}', 'fortran_order': False, 'shape': (${rows}, ${width})}`;
    const start = `\x93NUMPY\x01\x00${String.fromCharCode(HEADER_BYTES - 10)}\x00`;
    writeFileSync(this.#path, `${(start + fields).padEnd(HEADER_BYTES - 1)}\n`, { flag: 'r+', encoding: 'latin1' });
  }

  #flush(): void {
    appendFileSync(this.#path, new Uint8Array(this.#values.buffer, 0, this.#buffered * this.#values.BYTES_PER_ELEMENT));
    this.#values.fill(0);
    this.#buffered = 0;
  }
}

/** Returns the number of rows. */
export async function writeNpz<Row>(
  path: string,
  arrays: Readonly<Record<string, ArraySpec<Row>>>,
  rows: Iterable<Row>,
): Promise<number> {
  let count = 0;
  async function* archive(spool: string): AsyncGenerator<string | Uint8Array> {
    const files = Object.entries(arrays).map(([name, spec]) => new NpyFile(join(spool, name), spec));
    for (const row of rows) {
      for (const file of files) file.add(row);
      // A signal is only seen between turns of the event loop.
      if (++count % ROWS_PER_TURN === 0) await setImmediate();
    }
    for (const file of files) file.finish(count);
    const zip = new ZipFile();
    for (const name of Object.keys(arrays)) {
      // Large pieces let one be compressed while the next is summed.
      const spooled = createReadStream(join(spool, name), { highWaterMark: 2 ** 20 });
      zip.addReadStream(spooled, `${name}.npy`, { compressionLevel: 1 });
    }
    zip.end();
    yield* zip.outputStream;
  }
  const spool = draftFolderFor(path);
  await writeOutput(path, archive(spool)).finally(() => removeScratch(spool));
  return count;
}
