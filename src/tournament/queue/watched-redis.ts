import { Redis, type RedisOptions } from 'ioredis';
import { waitMs } from '../waits.ts';

/**
 * A client that replaces a connection which was dropped without a word. It uses the socket's own timer, which counts
 * a slow upload as life and ends with its socket; ioredis's `socketTimeout` does neither.
 */
export class WatchedRedis extends Redis {
  readonly #url: string;

  constructor(url: string, options: RedisOptions) {
    super(url, options);
    this.#url = url;
    this.on('connect', () => {
      const { stream } = this;
      stream.setTimeout(waitMs('silence')).on('timeout', () => {
        if (this.commandQueue.length > 0) stream.destroy();
      });
    });
  }

  /** BullMQ makes its blocking connection this way. */
  override duplicate(override?: Partial<RedisOptions>): Redis {
    return new WatchedRedis(this.#url, { ...this.options, ...override });
  }
}
