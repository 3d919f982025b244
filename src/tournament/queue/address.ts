import { isIP } from 'node:net';
import type { ConnectionOptions } from 'node:tls';
import { InputError } from '../../base/errors.ts';

export interface Address {
  /** Holds the password, so it is never shown. */
  readonly url: string;
  /** For messages. */
  readonly name: string;
  readonly tls?: ConnectionOptions;
}

function isServerUrl({ protocol, host, pathname, search, hash }: URL): boolean {
  // A bare "?" or "#" in a password would make its start pass for the port, which messages show.
  return /^rediss?:$/.test(protocol) && host !== '' && /^\/?\d*$/.test(pathname) && !(search + hash).includes('@');
}

/** Reads the value of `--queue`. */
export function addressOf(text: string): Address {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !isServerUrl(url)) {
    throw new InputError(
      '--queue must be redis://[USER:PASSWORD@]HOST[:PORT][/DB], or rediss:// for TLS. Percent-encode the password.',
    );
  }
  try {
    decodeURIComponent(`${url.username}:${url.password}`);
  } catch {
    throw new InputError('The user or password in --queue has a "%" that is not percent-encoded. Write it as %25.');
  }
  // Node sends no server name unless told to, and hosted servers route by it. TLS allows no IP address there.
  const servername = isIP(url.hostname.replaceAll(/[[\]]/g, '')) ? undefined : url.hostname;
  const tls = url.protocol === 'rediss:' ? { servername } : undefined;
  return { url: url.href, name: `${url.protocol}//${url.host}`, tls };
}
