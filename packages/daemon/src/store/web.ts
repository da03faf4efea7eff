import type { Clock } from '../support/clock.ts';
import type { Database } from './database.ts';

/** Only digests are stored, so that reading the store lets nobody in. */
export interface Browser {
  cookieDigest: string;
  keyDigest: string;
  expiresAt: number;
}

export interface WebPort {
  /** The setting `web_port`. */
  wanted: number;
  port: number;
}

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
      'SELECT * FROM browsers WHERE cookieDigest = ? AND expiresAt > ?',
      cookieDigest,
      this.clock.now(),
    );
  }

  hasBrowsers(): boolean {
    return this.db.get('SELECT 1 FROM browsers WHERE expiresAt > ?', this.clock.now()) !== undefined;
  }

  lastPort(): WebPort | undefined {
    return this.db.get('SELECT wanted, port FROM web_port');
  }

  setPort({ wanted, port }: WebPort): void {
    this.db.run('REPLACE INTO web_port (id, wanted, port) VALUES (1, ?, ?)', wanted, port);
  }
}
