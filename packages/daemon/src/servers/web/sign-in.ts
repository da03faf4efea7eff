import { createHash, randomBytes } from 'node:crypto';
import type { Store } from '../../store/store.ts';
import type { Clock } from '../../support/clock.ts';

const LINK_MS = 5 * 60_000;
export const SIGNED_IN_S = 30 * 24 * 3600;

/**
 * A browser sends a cookie to every port of a host, and so to whatever else serves on 127.0.0.1.
 * The key is kept by the page, where only its own port can read it.
 */
export interface Pass {
  cookie: string;
  key: string;
}

const secret = () => randomBytes(24).toString('base64url');
const digest = (text: string) => createHash('sha256').update(text).digest('base64url');

/** Sign-in links, which live in memory, and the browsers that have used one. */
export class SignIn {
  readonly #links = new Map<string, { expiresAt: number; pass?: Pass }>();

  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
  ) {}

  newToken(): string {
    for (const [old, { expiresAt }] of this.#links) if (expiresAt <= this.clock.now()) this.#links.delete(old);
    const token = secret();
    this.#links.set(token, { expiresAt: this.clock.now() + LINK_MS });
    return token;
  }

  /** A link admits one browser. That one may use it again, since browsers fetch links ahead of a click. */
  redeem(token: string, cookie: string | undefined): Pass | undefined {
    const link = this.#links.get(token);
    if (!link || link.expiresAt <= this.clock.now()) return undefined;
    if (link.pass) return link.pass.cookie === cookie ? link.pass : undefined;
    const pass = { cookie: secret(), key: secret() };
    const expiresAt = this.clock.now() + SIGNED_IN_S * 1000;
    this.store.web.addBrowser({ cookieDigest: digest(pass.cookie), keyDigest: digest(pass.key), expiresAt });
    link.pass = pass;
    return pass;
  }

  admits(cookie = '', key = ''): boolean {
    return this.store.web.browser(digest(cookie))?.keyDigest === digest(key);
  }
}
