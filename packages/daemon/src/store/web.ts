import * as z from 'zod';
import type { Clock } from '../support/clock.ts';
import { time } from './columns.ts';
import type { Database } from './database.ts';

const browserRow = z.object({ cookieDigest: z.string(), keyDigest: z.string(), expiresAt: time });
const webPort = z.object({ wanted: z.number(), port: z.number() });

/** Only digests are stored, so that reading the store lets nobody in. */
export type Browser = z.output<typeof browserRow>;
/** `wanted` is the setting `web_port`. */
export type WebPort = z.output<typeof webPort>;

/** What lets an open web page go on after a restart. */
export class WebRecords {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
  ) {}

  addBrowser(browser: Browser): void {
    this.db.transaction(() => {
      this.db.run('DELETE FROM browsers WHERE expiresAt <= ?', this.clock.now());
      this.db.insert('browsers', browser);
    });
  }

  browser(cookieDigest: string): Browser | undefined {
    return this.db.get(
      browserRow,
      'SELECT * FROM browsers WHERE cookieDigest = ? AND expiresAt > ?',
      cookieDigest,
      this.clock.now(),
    );
  }

  hasBrowsers(): boolean {
    return this.db.exists('SELECT 1 FROM browsers WHERE expiresAt > ?', this.clock.now());
  }

  lastPort(): WebPort | undefined {
    return this.db.get(webPort, 'SELECT wanted, port FROM web_port');
  }

  setPort({ wanted, port }: WebPort): void {
    this.db.run('REPLACE INTO web_port (id, wanted, port) VALUES (1, ?, ?)', wanted, port);
  }
}
