// The unchecked records in a file: JSON Lines or the arena's CSV, gzipped or not. "-" is standard input.
import { createReadStream } from 'node:fs';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { InputError, messageOf } from '../base/errors.ts';
import { isDatabaseFile, requireFile } from '../files/files.ts';
import { csvRows } from '../files/csv-rows.ts';
import { csvRecordReader } from './read-csv.ts';

const MAX_LINE_MB = 8;

function parseJson(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch (error) {
    throw new InputError(`Each line must be one JSON record, as "arena export" writes them. ${messageOf(error)}`);
  }
}

export class RecordSource {
  /** The number of the line that is being read, from 1. */
  line = 0;
  readonly #path: string;

  constructor(path: string) {
    if (path !== '-') requireFile(path, 'file');
    if (isDatabaseFile(path)) throw new InputError(`"${path}" is a database. Bring it in with "arena merge".`);
    this.#path = path;
  }

  records(): AsyncGenerator<unknown> {
    return /\.[ct]sv(\.gz)?$/i.test(this.#path) ? this.#csvRecords() : this.#jsonRecords();
  }

  async *#jsonRecords(): AsyncGenerator<unknown> {
    for await (const lines of this.#lines()) {
      for (const line of lines) {
        this.line++;
        if (line.trim() !== '') yield parseJson(line.trim());
      }
    }
  }

  async *#csvRecords(): AsyncGenerator<unknown> {
    const read = csvRecordReader();
    for await (const { line, cells, delimiter, problem } of csvRows(this.#lines(), MAX_LINE_MB)) {
      this.line = line;
      if (problem) throw new InputError(problem);
      const record = read(cells, delimiter);
      if (record) yield record;
    }
  }

  #bytes(): Readable {
    const bytes = this.#path === '-' ? process.stdin : createReadStream(this.#path);
    return /\.gz$/i.test(this.#path) ? pipeline(bytes, createGunzip(), () => {}) : bytes;
  }

  async *#lines(): AsyncGenerator<string[]> {
    const decoder = new TextDecoder('utf-8', { fatal: true });
    let rest = '';
    try {
      for await (const bytes of this.#bytes()) {
        const lines = (rest + decoder.decode(bytes as Buffer, { stream: true })).split(/\r\n|\r(?!$)|\n/);
        rest = lines.pop() as string;
        yield lines;
        if (rest.length > MAX_LINE_MB * 2 ** 20) throw new InputError(`The line is longer than ${MAX_LINE_MB} MB.`);
      }
      yield [rest + decoder.decode()];
    } catch (error) {
      this.line++;
      const { code } = error as NodeJS.ErrnoException;
      if (code === undefined) throw error;
      throw new InputError(
        `It cannot be read as ${code.startsWith('Z_') ? 'gzip' : 'UTF-8 text'}: ${messageOf(error)}`,
      );
    }
  }
}
