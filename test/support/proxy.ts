import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { onTestFinished } from 'vitest';

/** Stands for a poor network in front of the server at `url`, on loopback, until the test ends. */
export async function startProxy(url: string, bytesPerSecond = Infinity) {
  const sockets = new Set<Socket>();
  const dropped = new Set<Socket>();
  const forward = async (from: Socket, to: Socket) => {
    sockets.add(from.setNoDelay().on('error', () => {}));
    try {
      for await (const chunk of from) {
        if (bytesPerSecond < Infinity) await delay((1000 * chunk.length) / bytesPerSecond);
        if (!dropped.has(from)) to.write(chunk);
      }
    } catch {
      // A reset is passed on like any other end.
    }
    if (!dropped.has(from)) to.end();
  };
  const server = createServer((client) => {
    const upstream = connect(Number(new URL(url).port), '127.0.0.1');
    void forward(client, upstream);
    void forward(upstream, client);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return {
    url: url.replace(/\d+$/, `${(server.address() as AddressInfo).port}`),
    /** The present connections carry nothing more, and neither end is told. New ones work. */
    dropSilently: () => sockets.forEach((socket) => dropped.add(socket)),
  };
}
