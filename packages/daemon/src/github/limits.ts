// GitHub's rules for clients: docs.github.com/rest/using-the-rest-api/best-practices-for-using-the-rest-api
import { TeamdError } from '@teamd/shared/errors';
import pLimit from 'p-limit';
import { type Clock, sleep } from '../support/clock.ts';
import type { Response } from './response.ts';

const BETWEEN_WRITES_MS = 1_000;
/** For a secondary limit that names no time. It doubles while that goes on. */
const BACK_OFF_MS = { first: 60_000, longest: 3_600_000 };

/** The pace of all requests to one server. */
export class Limits {
  /** No request is made before this time. */
  closedUntil = 0;
  /** How seldom the server has asked to be polled. */
  pollMs = 0;
  readonly #inTurn = pLimit(1);
  #nextWrite = Number.NEGATIVE_INFINITY;
  #refusals = 0;

  constructor(private readonly clock: Clock) {}

  /** Requests go one after the other. Rejects with the code `limit` while the server wants none. */
  keep(isWrite: boolean, request: () => Promise<Response>): Promise<Response> {
    const { clock } = this;
    return this.#inTurn(async () => {
      if (clock.now() < this.closedUntil) throw this.#refusal();
      if (isWrite && clock.uptime() < this.#nextWrite) await sleep(clock, this.#nextWrite - clock.uptime());
      const response = await request();
      if (isWrite) this.#nextWrite = clock.uptime() + BETWEEN_WRITES_MS;
      if (this.#note(response)) throw this.#refusal();
      return response;
    });
  }

  /** Returns whether the request was refused for a limit. */
  #note({ status, headers, body }: Response): boolean {
    const now = this.clock.now();
    const ms = (header: string) => Number(headers.get(header)) * 1000 || 0;
    // By the server's clock, since this machine's may be wrong.
    const serversNow = Date.parse(headers.get('date') ?? '') || now;
    const untilReset = headers.get('x-ratelimit-remaining') === '0' ? ms('x-ratelimit-reset') - serversNow : 0;
    const named = Math.max(ms('retry-after'), untilReset);
    const isRefused = status === 429 || (status === 403 && (named > 0 || /rate limit/i.test(body)));
    const unnamed = isRefused ? Math.min(BACK_OFF_MS.first * 2 ** this.#refusals, BACK_OFF_MS.longest) : 0;
    this.#refusals = isRefused ? this.#refusals + 1 : 0;
    this.closedUntil = named || unnamed ? now + (named || unnamed) : 0;
    this.pollMs = ms('x-poll-interval') || this.pollMs;
    return isRefused;
  }

  #refusal(): TeamdError {
    const seconds = Math.ceil((this.closedUntil - this.clock.now()) / 1000);
    return new TeamdError('limit', `GitHub's rate limit is reached. Try again in ${seconds} s.`);
  }
}
