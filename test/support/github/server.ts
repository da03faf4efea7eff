// A stand-in for the parts of GitHub's API that teamd uses, written from its REST reference. gh reaches it as a proxy.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

export const SERVER = 'github.localhost';
export const TOKEN = 'gho_standInToken0123456789abcdefghijklmn';

export interface Seen {
  method: string;
  path: string;
  query: URLSearchParams;
  body: Record<string, string>;
  status?: number;
  at: number;
}

export interface Answer {
  status?: number;
  headers?: Record<string, string>;
  json?: unknown;
  text?: string;
  /** Served in pages, under the field `within` if there is one. */
  list?: unknown[];
  within?: string;
}

export type Route = [method: string, path: RegExp, answer: (match: string[], request: Seen) => Answer | undefined];

function paged({ list = [], within }: Answer, url: URL): Answer {
  const size = Math.min(Number(url.searchParams.get('per_page') ?? 30), 100);
  const page = Number(url.searchParams.get('page') ?? 1);
  const items = list.slice((page - 1) * size, page * size);
  const next = new URL(url);
  next.searchParams.set('page', String(page + 1));
  return {
    json: within ? { total_count: list.length, [within]: items } : items,
    headers: page * size < list.length ? { link: `<${next}>; rel="next"` } : {},
  };
}

/** The first route that answers is taken. */
export async function serve(routes: Route[], now: () => number) {
  const requests: Seen[] = [];
  const answerTo = (seen: Seen, url: URL, authorization = ''): Answer => {
    if (url.host === `api.${SERVER}` && !authorization.endsWith(TOKEN))
      return { status: 401, json: { message: 'Bad credentials' } };
    for (const [method, path, answer] of routes) {
      const match = method === seen.method && path.exec(seen.path);
      const found = match && answer(match.slice(1).map(decodeURIComponent), seen);
      if (found) return found.list ? paged(found, url) : found;
    }
    return { status: 404, json: { message: 'Not Found' } };
  };
  const server = createServer(async (request, response) => {
    const url = new URL(request.url ?? '');
    const body = JSON.parse((await text(request)) || '{}');
    const seen: Seen = { method: request.method ?? '', path: url.pathname, query: url.searchParams, body, at: now() };
    requests.push(seen);
    const answer = answerTo(seen, url, request.headers.authorization);
    const content = answer.text ?? JSON.stringify(answer.json ?? {});
    const etag = `W/"${createHash('sha1').update(`${content}${answer.headers?.link}`).digest('hex')}"`;
    seen.status = answer.status ?? (request.headers['if-none-match'] === etag ? 304 : 200);
    response.writeHead(seen.status, {
      'content-type': answer.text === undefined ? 'application/json; charset=utf-8' : 'text/plain',
      date: new Date(now()).toUTCString(),
      etag,
      ...answer.headers,
    });
    response.end(seen.status === 304 ? undefined : content);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as { port: number };
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { port, requests, close };
}
