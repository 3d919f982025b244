import { counted, firstFew } from '../../base/numerals.ts';
import { HEARTBEAT_MS, type Greeting } from './protocol.ts';

/** Counted in heartbeats and not in time, so that a pause of the coordinator is not blamed on its workers. */
const SILENCE_UNTIL_GONE = 5;
const WAIT_BEFORE_NOTICE = 2000 / HEARTBEAT_MS;
const SHOWN_NAMES = 3;

/** The workers that a coordinator has heard from lately. */
export class KnownWorkers {
  readonly #members = new Map<string, { cores: number; silence: number }>();
  readonly #tell: (news: string) => void;
  readonly #toldOnce = new Set<string>();
  #beatsAlone = 0;

  constructor(tell: (news: string) => void) {
    this.#tell = tell;
  }

  get cores(): number {
    return [...this.#members.values()].reduce((sum, { cores }) => sum + cores, 0);
  }

  /** For the progress line. */
  get status(): string {
    const names = [...this.#members.keys()];
    return names.length === 0 ? 'no workers' : `${counted(this.cores, 'core')}: ${firstFew(names, SHOWN_NAMES)}`;
  }

  hear({ worker, cores, refusal }: Greeting): void {
    if (refusal !== undefined) this.tellOnce(`Worker ${worker} refuses the work: ${refusal}`);
    if (cores === 0) return this.#remove(worker, 'left');
    if (!this.#members.has(worker)) this.#tell(`Worker ${worker} joined with ${counted(cores, 'core')}.`);
    this.#members.set(worker, { cores, silence: 0 });
  }

  beat(): void {
    for (const [worker, member] of this.#members)
      if (++member.silence > SILENCE_UNTIL_GONE) this.#remove(worker, 'fell silent');
    this.#beatsAlone = this.#members.size === 0 ? this.#beatsAlone + 1 : 0;
    if (this.#beatsAlone === WAIT_BEFORE_NOTICE) {
      this.#tell('There are no workers, so no games are being played. Start one with "arena worker --queue URL".');
    }
  }

  tellOnce(news: string): void {
    if (!this.#toldOnce.has(news)) this.#tell(news);
    this.#toldOnce.add(news);
  }

  #remove(worker: string, how: string): void {
    if (this.#members.delete(worker)) this.#tell(`Worker ${worker} ${how}.`);
  }
}
