import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { isIPv6, type AddressInfo } from 'node:net';
import { createAdaptorServer, type HttpBindings } from '@hono/node-server';
import { Hono, type Context } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { getMimeType } from 'hono/utils/mime';
import { InputError, messageOf, orRefusal } from '../base/errors.ts';
import type { GameId } from '../games/index.ts';
import { presentationOf } from '../library/procedures.ts';
import type { BundledOpponent } from '../pages/opponents.ts';
import { overviewPage } from '../pages/overview.tsx';
import type { Report } from '../pages/report.ts';
import { failureOf } from '../pages/runs/findings.tsx';
import { runListPage } from '../pages/runs/list.tsx';
import { runPage } from '../pages/runs/page.tsx';
import {
  assembleSite,
  GAMES_LINK,
  orProblem,
  PLAY_LINK,
  REPORT_LINK,
  RUNS_LINK,
  scriptWith,
  type Site,
} from '../pages/site.ts';
import { emptyPage, messagePage } from '../pages/text-page.tsx';
import { codeOfGame, type GameCode } from '../sdk/game-code.ts';
import { openDatabase, withDatabase, type Database } from '../store/database.ts';
import { storedGames } from '../store/game-modules.ts';
import { stateOfRuns } from '../store/listing.ts';
import { readRecord } from '../store/records.ts';
import { getRun } from '../store/runs.ts';
import { LIVE_GAME_FILE } from '../web/page-data.ts';
import { gamesPage } from './game-browser.tsx';
import { recordedBot, recordedOpponents } from './recorded-bots.ts';

export interface ServerOptions {
  readonly db: string;
  readonly host: string;
  /** 0 takes any free port. */
  readonly port: number;
  readonly opponents: readonly BundledOpponent[];
  /** Loads a game to play, beside the built-in games and the stored ones, as its file is now. */
  readonly loadGame?: () => GameId;
}

type Exchange = Context<{ Bindings: HttpBindings }>;

const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];
const SCRIPT = { 'Content-Type': 'text/javascript; charset=utf-8' };

function numbersIn({ req }: Exchange): number[] {
  return Array.from(req.path.matchAll(/\d+/g), Number);
}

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
const reading = <T>(path: string, read: (db: Database) => T): T => withDatabase(path, read, 'readonly');

/** Play needs no database, so one that is missing or cannot be read just has no games to offer. */
function gamesToPlay(path: string): GameId[] {
  const games = orRefusal(() => reading(path, storedGames));
  return games instanceof Error ? [] : games;
}

function routes(site: Site, { db: path, host, loadGame }: ServerOptions): Hono<{ Bindings: HttpBindings }> {
  const live = site.surroundings;
  const livePage = (title: string, render: (db: Database) => string): string => {
    const page = existsSync(path) ? orRefusal(() => reading(path, render)) : emptyPage(live, title);
    // Such as a file that a run is just creating: the page will ask again.
    return page instanceof Error ? messagePage(live, title, page.message) : page;
  };
  let latest = { runs: '', pages: new Map<string, string>() };
  /** Drawn again only when a run has changed. One transaction, so that all sections tell of the same games. */
  const reportPage = (title: string, render: (report: Report) => string): string =>
    livePage(title, (db) => {
      const runs = stateOfRuns(db);
      if (runs !== latest.runs) latest = { runs, pages: new Map() };
      const report: Report = {
        db,
        filter: {},
        anchors: [],
        presentationOf,
        surroundings: live,
        hasPage: () => true,
        replayAt: (file) => file,
      };
      const page = latest.pages.get(title) ?? db.transaction(render)(report);
      latest.pages.set(title, page);
      return page;
    });

  /** The last version that loaded. */
  let game = loadGame?.();
  const reloadGame = (): GameCode | undefined => loadGame && codeOfGame((game = loadGame()));

  const app = new Hono<{ Bindings: HttpBindings }>();
  app.use(secureHeaders({ strictTransportSecurity: false }));
  app.use(async (c, next) => {
    if (!isAddressedToUs(c, host)) return c.text('This server answers only to its own address.', 403);
    c.header('Cache-Control', 'no-cache');
    return next();
  });
  app.on('GET', ['/', `/${REPORT_LINK.href}`], (c) => c.html(reportPage(REPORT_LINK.label, overviewPage)));
  app.get(`/${GAMES_LINK.href}`, (c) => c.html(livePage(GAMES_LINK.label, (db) => gamesPage(live, db, c.req.query()))));
  app.get(`/${PLAY_LINK.href}`, async (c) => {
    await Promise.all([site.refresh(), orProblem(reloadGame)]);
    const liveGame = game?.gameHash && game.game;
    return c.html(site.playPage([...gamesToPlay(path), ...(game ? [game] : [])], liveGame));
  });
  app.get(`/${LIVE_GAME_FILE}`, async (c) => {
    const code = await orProblem(reloadGame);
    return code ? c.body(scriptWith(code), 200, SCRIPT) : c.notFound();
  });
  app.get(`/${RUNS_LINK.href}`, (c) => c.html(reportPage(RUNS_LINK.label, runListPage)));
  app.get('/:file{run-\\d+\\.html}', (c) => {
    const run = reading(path, (db) => getRun(db, numbersIn(c)[0]));
    return c.html(reportPage(`Run ${run.id}`, (report) => runPage(report, getRun(report.db, run.id))));
  });
  app.get('/:file{run-\\d+-failure-\\d+-\\d+\\.html}', (c) => {
    const [run, check, failure] = numbersIn(c);
    return c.html(site.replayPage(reading(path, (db) => failureOf(db, getRun(db, run), check, failure))));
  });
  app.get('/:file{game-\\d+\\.html}', (c) =>
    reading(path, (db) => {
      const record = readRecord(db, numbersIn(c)[0]);
      return c.html(site.replayPage(record, recordedOpponents(db, record, site.files)));
    }),
  );
  // No path from a request ever reaches the disk.
  for (const [file, text] of site.files) {
    app.get(`/${file}`, (c) => c.body(text, 200, { 'Content-Type': getMimeType(file) as string }));
  }
  for (const [file, load] of site.liveFiles) app.get(`/${file}`, async (c) => c.body(await load(), 200, SCRIPT));
  app.get('/assets/:file{bot-[0-9a-f]+\\.js}', (c) => {
    const bot = reading(path, (db) => recordedBot(db, c.req.param('file').slice('bot-'.length, -'.js'.length)));
    return bot ? c.body(scriptWith({ code: bot.code, sourceMap: bot.sourceMap }), 200, SCRIPT) : c.notFound();
  });
  app.notFound((c) => c.text('There is no such page.', 404));
  app.onError((error, c) => {
    const [title, status] = error instanceof InputError ? (['Not found', 404] as const) : (['Failure', 500] as const);
    return c.html(messagePage({ ...live, live: false }, title, error.message), status);
  });
  return app;
}

/** Listens until the process ends, and returns the site's address. */
export async function startServer(options: ServerOptions): Promise<string> {
  const { db, host, port, opponents } = options;
  // The one time that it may write: a file of an earlier release is brought up to date.
  if (existsSync(db)) openDatabase(db, 'open').close();
  const site = assembleSite([REPORT_LINK, RUNS_LINK, GAMES_LINK, PLAY_LINK], opponents, true);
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
