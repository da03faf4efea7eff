import * as z from 'zod';
import { count, id } from './columns.ts';
import type { Database } from './database.ts';
import { type Message, message, shownText } from './messages.ts';

/** How much is indexed, or read, before the daemon serves its other callers again. */
const BATCH = { rows: 200, bytes: 32 * 1024 };
/** Indexing a longer text would hold everyone up. It gets this mark, which no folded text has, and every search reads it. */
const LONG = { chars: 32 * 1024, mark: 'BIG' };
/** The index only narrows the search, and more pieces would narrow it little further. */
const MOST_TRIGRAMS = 48;

const sized = z.object({ id, bytes: count });

/** A lone space is not matched, since replacing each would take most of the time. */
export const singleSpaced = (text: string) => text.replace(/[\s\p{Cc}]{2,}|[^\S ]|\p{Cc}/gu, ' ');

/** Text as it is compared: without case and accents, and with single spaces. */
export const folded = (text: string) =>
  singleSpaced(
    text
      .normalize('NFKD')
      .replace(/[\u0300-\u036f]/g, '')
      .normalize()
      .toLowerCase()
      .replaceAll('ς', 'σ'),
  );

export const searchedText = (message: Message) =>
  message.summary ? `${shownText(message)}\n${message.summary}` : shownText(message);

/** Each piece is in quotes, so nothing that was typed is read as FTS5's syntax. */
function matchExpression(terms: string[]): string {
  const trigrams = terms.flatMap((term) => {
    const characters = [...term];
    return characters.slice(2).map((_, index) => characters.slice(index, index + 3).join(''));
  });
  const all = [...new Set(trigrams)]
    .slice(0, MOST_TRIGRAMS)
    .map((trigram) => `"${trigram.replaceAll('"', '""')}"`)
    .join(' ');
  return all && `(${all}) OR "${LONG.mark}"`;
}

/**
 * Which messages hold which runs of three characters. That finds parts of identifiers, and words of scripts that have
 * no spaces. A send never writes to it: it catches up before a search. A trigger follows deletions.
 */
export class MessageIndex {
  constructor(private readonly db: Database) {}

  /** Indexes one batch. Returns whether there was any. */
  advance(): boolean {
    const last = this.db.count('SELECT rowid FROM message_index ORDER BY rowid DESC LIMIT 1');
    const batch = this.#batch('SELECT id, octet_length(text) AS bytes FROM messages WHERE id > @last ORDER BY id', {
      last,
    });
    if (batch.length === 0) return false;
    this.db.transaction(() => {
      for (const message of batch) {
        const text = message.text.length > LONG.chars ? LONG.mark : folded(searchedText(message));
        this.db.insert('message_index', { rowid: message.id, text });
      }
    });
    return true;
  }

  /** One batch of the messages that may hold these folded terms, newest first. */
  candidates(terms: string[], teamIds: string[], before: number): Message[] {
    const match = matchExpression(terms);
    const [source, id] = match
      ? ['message_index(@match) i CROSS JOIN messages m ON m.id = i.rowid', 'i.rowid']
      : ['messages m', 'm.id'];
    return this.#batch(
      `SELECT m.id, octet_length(m.text) AS bytes FROM ${source}
       WHERE ${id} < @before AND +m.teamId IN (SELECT value FROM json_each(@teamIds)) ORDER BY ${id} DESC`,
      { match, before, teamIds: JSON.stringify(teamIds) },
    );
  }

  /** Sizes are asked first, since one message may have 1 MiB. */
  #batch(sql: string, values: object): Message[] {
    const batch: Message[] = [];
    let total = 0;
    for (const { id, bytes } of this.db.all(sized, `${sql} LIMIT ${BATCH.rows}`, values)) {
      batch.push(this.db.require(message, 'SELECT * FROM messages WHERE id = ?', id));
      total += bytes;
      if (total > BATCH.bytes) break;
    }
    return batch;
  }
}
