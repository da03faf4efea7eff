import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { upgradeWebSocket } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { digest } from '@teamd/shared/digest';
import { type ErrorCode, TeamdError } from '@teamd/shared/errors';
import { pageFolder } from '@teamd/shared/installation';
import { limits } from '@teamd/shared/limits';
import { KEY_HEADER, PAGE_OPERATIONS, REQUEST_ID_HEADER } from '@teamd/shared/web';
import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { getCookie, setCookie } from 'hono/cookie';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { WebSocket } from 'ws';
import type { Caller, Services } from '../../operations/call.ts';
import { dispatch } from '../../operations/dispatcher.ts';
import { failureOf } from '../failure.ts';
import { pushChanges } from './changes.ts';
import { ownPageOnly, strictHeaders } from './guards.ts';
import { SIGNED_IN_S, type SignIn } from './sign-in.ts';

const STATUSES: Partial<Record<ErrorCode, ContentfulStatusCode>> = {
  invalid: 400,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  limit: 413,
  store: 503,
  unavailable: 503,
};

const NOT_SIGNED_IN = `This browser is not signed in. Run \`teamd ui\`. A script sends its link's cookie, and its key in ${KEY_HEADER}.`;

const unknownBrowser = (c: Context) => c.json({ error: { code: 'forbidden', message: NOT_SIGNED_IN } }, 401);

const keyOf = ({ req }: Context) =>
  req.header(KEY_HEADER) ?? req.header('sec-websocket-protocol')?.split(',')[1]?.trim();

const tooLarge = () => {
  throw new TeamdError('limit', 'The request is larger than the limit of 8 MiB. Send less at a time.');
};
const notJson = () => {
  throw new TeamdError('invalid', "The request's body is not JSON. Send the arguments as one JSON object.");
};

export function routes(services: Services, signIn: SignIn): Hono {
  const { paths, store } = services;
  // One browser may be signed in to several daemons, as to this one and to one behind an ssh forward.
  const cookieName = `teamd-${digest(`${hostname()} ${paths.home}`, 8)}`;
  const cookieOf = (c: Context) => getCookie(c, cookieName);
  const caller: Caller = { role: 'user', pid: process.pid, cwd: paths.home, project: paths.home, env: {} };
  const answer = async (c: Context, name: string, args: unknown) => {
    const requestId = `web ${c.req.header(REQUEST_ID_HEADER) ?? randomUUID()}`;
    const context = { ...services, caller, cancelled: c.req.raw.signal, progress() {}, handOver() {} };
    return c.json(await dispatch({ name, args, requestId }, context));
  };

  const app = new Hono().use(strictHeaders, ownPageOnly, (c, next) => {
    c.header('Cache-Control', 'no-store');
    return next();
  });

  app.get('/sign-in', (c) => {
    const pass = signIn.redeem(c.req.query('token') ?? '', cookieOf(c));
    if (!pass) return c.redirect('/#expired');
    setCookie(c, cookieName, pass.cookie, { httpOnly: true, sameSite: 'Strict', maxAge: SIGNED_IN_S });
    return c.redirect(`/#key=${pass.key}`);
  });

  app.use('/api/*', async (c, next) => (signIn.admits(cookieOf(c), keyOf(c)) ? next() : unknownBrowser(c)));
  app.get('/api/teams', (c) => answer(c, 'overview', { archived: c.req.query('active') === undefined }));
  app.get(
    '/api/changes',
    upgradeWebSocket(() => ({
      onOpen(_, { raw }) {
        const socket = raw as WebSocket;
        pushChanges(store.events, socket, services.clock);
        socket.once('close', services.reach.addView());
      },
    })),
  );
  for (const name of PAGE_OPERATIONS) {
    app.post(`/api/${name}`, bodyLimit({ maxSize: limits.frameBytes, onError: tooLarge }), async (c) =>
      answer(c, name, await c.req.json().catch(notJson)),
    );
  }
  app.get('*', serveStatic({ root: pageFolder() }));

  app.notFound(() => {
    throw new TeamdError('not_found', 'There is nothing at this address. The page is at /.');
  });
  return app.onError((thrown, c) => {
    const error = failureOf(services, 'serving the web page', thrown);
    return c.json({ error }, STATUSES[error.code] ?? 500);
  });
}
