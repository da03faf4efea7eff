// GitHub's REST API for one repository, through `gh api`.

import { codeOf, TeamdError } from '@teamd/shared/errors';
import * as z from 'zod';
import { BoundedMap } from '../support/bounded-map.ts';
import { type GhPlace, gh, noLogin, unreachable } from './gh.ts';
import { Limits } from './limits.ts';
import { complaintOf, nextPageOf, parseResponse, type Response } from './response.ts';

const KEPT_ANSWERS = 100;
/** Newer versions of gh print no text with colours unless they get this, and older ones do not know it. */
const RAW_TEXT = '--allow-escape-sequences';

interface Request {
  method?: 'POST' | 'PATCH';
  body?: object;
  flags?: string[];
}

interface ListOptions {
  /** The field that holds the list, if the answer is an object. */
  within?: string;
  /** No further page is read once there are more than this. */
  most?: number;
}

/** For what need not be there, or that the login may not read. */
export function unlessMissing(error: unknown): undefined {
  if (codeOf(error) === 'not_found' || codeOf(error) === 'forbidden') return undefined;
  throw error;
}

/** A path is under the repository's own, unless it starts with a slash. */
export class Api {
  /** Such as `github.com`. */
  readonly server: string;
  /** `OWNER/NAME`. */
  readonly name: string;
  /** An answer that has not changed does not count against the rate limit. */
  readonly #answers = new BoundedMap<Response>(KEPT_ANSWERS);

  constructor(
    private readonly place: GhPlace,
    readonly url: string,
    readonly limits: Limits,
  ) {
    const { host, pathname } = new URL(url);
    this.server = host;
    this.name = pathname.slice(1);
  }

  async get<Shape extends z.ZodType>(shape: Shape, path: string, cancelled?: AbortSignal): Promise<z.output<Shape>> {
    return shape.parse(JSON.parse((await this.#read(this.#whole(path), cancelled)).body));
  }

  /** All its pages. */
  async list<Item extends z.ZodType>(
    item: Item,
    path: string,
    cancelled?: AbortSignal,
    { within, most = Number.POSITIVE_INFINITY }: ListOptions = {},
  ): Promise<z.output<Item>[]> {
    const items: z.output<Item>[] = [];
    let next: string | undefined = `${this.#whole(path)}${path.includes('?') ? '&' : '?'}per_page=100`;
    while (next && items.length <= most) {
      const response = await this.#read(next, cancelled);
      const page = JSON.parse(response.body);
      items.push(...z.array(item).parse(within ? page[within] : page));
      next = nextPageOf(response);
    }
    return items;
  }

  async text(path: string, cancelled?: AbortSignal): Promise<string> {
    return this.#checked(await this.#request(this.#whole(path), { flags: [RAW_TEXT] }, cancelled)).body;
  }

  async send<Shape extends z.ZodType>(
    shape: Shape,
    method: 'POST' | 'PATCH',
    path: string,
    body: object,
    cancelled?: AbortSignal,
  ): Promise<z.output<Shape>> {
    const response = await this.#request(this.#whole(path), { method, body }, cancelled);
    return shape.parse(JSON.parse(this.#checked(response).body));
  }

  #whole(path: string): string {
    return path.startsWith('/') ? path.slice(1) : `repos/${this.name}/${path}`;
  }

  async #read(address: string, cancelled?: AbortSignal): Promise<Response> {
    const known = this.#answers.get(address);
    const flags = known ? ['--header', `If-None-Match: ${known.headers.get('etag')}`] : [];
    const response = await this.#request(address, { flags }, cancelled);
    const latest = known && response.status === 304 ? known : this.#checked(response);
    this.#answers.delete(address);
    if (latest.headers.has('etag')) this.#answers.set(address, latest);
    return latest;
  }

  #request(address: string, { method, body, flags = [] }: Request, cancelled?: AbortSignal): Promise<Response> {
    const sending = method ? ['--method', method, '--input', '-'] : [];
    const run = (more: string[]) =>
      gh(
        this.place,
        ['api', '--hostname', this.server, '--include', ...sending, ...more, address],
        cancelled,
        body && JSON.stringify(body),
      );
    return this.limits.keep(method !== undefined, async () => {
      const first = await run(flags);
      const { status, stdout, stderr } = first.stderr.includes(`unknown flag: ${RAW_TEXT}`) ? await run([]) : first;
      const response = parseResponse(stdout);
      if (!response && stderr.includes('gh auth login')) throw noLogin(this.server);
      // An answer that broke off has a good status too.
      if (!response || (status !== 0 && response.status < 300)) throw unreachable(stderr);
      return response;
    });
  }

  #checked(response: Response): Response {
    const { status } = response;
    if (status < 300) return response;
    if (status === 401) throw noLogin(this.server);
    if (status >= 500) throw unreachable(`HTTP ${status}`);
    const code = status === 404 || status === 410 ? 'not_found' : status === 403 ? 'forbidden' : 'invalid';
    throw new TeamdError(code, `GitHub refused a request about ${this.name} (${complaintOf(response)}).`);
  }
}

/** All teams share a server's limits. */
export class GitHub {
  readonly #limits = new Map<string, Limits>();

  /** When all of them take requests again. */
  get closedUntil(): number {
    return Math.max(0, ...[...this.#limits.values()].map(({ closedUntil }) => closedUntil));
  }

  /** `url` is a repository's, as `repositoryUrl` gives it. */
  api(place: GhPlace, url: string): Api {
    const { host } = new URL(url);
    const limits = this.#limits.get(host) ?? new Limits(place.clock);
    this.#limits.set(host, limits);
    return new Api(place, url, limits);
  }
}
