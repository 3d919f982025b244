import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { isIPv6, type AddressInfo } from 'node:net';
import { createAdaptorServer, type HttpBindings } from '@hono/node-server';
import { Hono, type Context } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { getMimeType } from 'hono/utils/mime';
import { InputError, messageOf } from '../base/errors.ts';
import type { GameId } from '../games/index.ts';
import type { BundledOpponent } from '../pages/opponents.ts';
import { readReport } from '../pages/report-data.ts';
import { reportPage } from '../pages/report-page.tsx';
import { assembleSite, GAMES_LINK, PLAY_LINK, REPORT_LINK, type Site } from '../pages/site.ts';
import { messagePage } from '../pages/text-page.tsx';
import { openDatabase, type Database } from '../store/database.ts';
import { storedGames } from '../store/game-modules.ts';
import { stateOfRuns } from '../store/listing.ts';
import { readRecord } from '../store/records.ts';
import { gamesPage } from './game-browser.tsx';

export interface ServerOptions {
  readonly db: string;
  readonly host: string;
  /** 0 takes any free port. */
  readonly port: number;
  readonly opponents: readonly BundledOpponent[];
  /** To play, beside the built-in games and the stored ones. */
  readonly game?: GameId;
}

type Exchange = Context<{ Bindings: HttpBindings }>;

const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];
const NO_DATABASE =
  'There are no games yet. They appear here once "arena run" has stored some. Meanwhile you can play.';

function inUrl(host: string): string {
  return isIPv6(host) ? `[${host}]` : host.toLowerCase();
}

/** A web page elsewhere can point its own name at this machine, but then its requests carry that name. */
function isAddressedToUs({ req, env }: Exchange, host: string): boolean {
  const reached = (env.incoming.socket.localAddress ?? host).replace(/^::ffff:/, '');
  const asked = req.header('host')?.toLowerCase().replace(/:\d+$/, '');
  return [...LOOPBACK_NAMES, inUrl(host), inUrl(reached)].some((name) => name === asked);
}

/** The database is opened for each request, since it may appear or be replaced while the server runs. */
function reading<T>(path: string, read: (db: Database) => T): T {
  const db = openDatabase(path, 'readonly');
  try {
    return read(db);
  } finally {
    db.close();
  }
}

/** Play needs no database, so one that is missing or cannot be read just has no games to offer. */
function gamesToPlay(path: string): GameId[] {
  try {
    return reading(path, storedGames);
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

function routes(site: Site, { db: path, host, game }: ServerOptions): Hono<{ Bindings: HttpBindings }> {
  const live = { ...site.surroundings, live: true };
  const livePage = (title: string, render: (db: Database) => string): string => {
    try {
      return existsSync(path) ? reading(path, render) : messagePage(live, title, NO_DATABASE);
    } catch (error) {
      // Such as a file that a run is just creating: the page will ask again.
      if (error instanceof InputError) return messagePage(live, title, error.message);
      throw error;
    }
  };
  let latest = { runs: '', page: '' };
  const report = (db: Database): string => {
    const runs = stateOfRuns(db);
    if (runs !== latest.runs) latest = { runs, page: reportPage(live, readReport(db)) };
    return latest.page;
  };

  const app = new Hono<{ Bindings: HttpBindings }>();
  app.use(secureHeaders({ strictTransportSecurity: false }));
  app.use(async (c, next) => {
    if (!isAddressedToUs(c, host)) return c.text('This server answers only to its own address.', 403);
    c.header('Cache-Control', 'no-cache');
    return next();
  });
  app.on('GET', ['/', `/${REPORT_LINK.href}`], (c) => c.html(livePage(REPORT_LINK.label, report)));
  app.get(`/${GAMES_LINK.href}`, (c) => c.html(livePage(GAMES_LINK.label, (db) => gamesPage(live, db, c.req.query()))));
  app.get(`/${PLAY_LINK.href}`, (c) => c.html(site.playPage([...gamesToPlay(path), ...(game ? [game] : [])])));
  app.get('/:file{game-\\d+\\.html}', (c) => {
    const id = Number(c.req.param('file').replace(/\D/g, ''));
    return c.html(site.replayPage(reading(path, (db) => readRecord(db, id))));
  });
  // Only what is in memory: no path from a request ever reaches the disk.
  for (const [file, text] of site.files) {
    app.get(`/${file}`, (c) => c.body(text, 200, { 'Content-Type': getMimeType(file) as string }));
  }
  app.notFound((c) => c.text('There is no such page.', 404));
  app.onError((error, c) => {
    const [title, status] = error instanceof InputError ? (['Not found', 404] as const) : (['Failure', 500] as const);
    return c.html(messagePage(site.surroundings, title, error.message), status);
  });
  return app;
}

/** Listens until the process ends, and returns the site's address. */
export async function startServer(options: ServerOptions): Promise<string> {
  const { db, host, port, opponents } = options;
  // The one time that it may write: a file of an earlier release is brought up to date.
  if (existsSync(db)) openDatabase(db, 'open').close();
  const site = assembleSite([REPORT_LINK, GAMES_LINK, PLAY_LINK], opponents);
  const server = createAdaptorServer({ fetch: routes(site, options).fetch });
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    throw new InputError(
      (error as NodeJS.ErrnoException).code === 'EADDRINUSE'
        ? `Port ${port} is already in use. Choose another with --port, or any free one with --port 0.`
        : `Cannot listen on ${host}, port ${port}: ${messageOf(error)}`,
    );
  }
  return `http://${inUrl(host)}:${(server.address() as AddressInfo).port}/`;
}
