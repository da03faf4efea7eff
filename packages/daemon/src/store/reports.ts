import * as z from 'zod';
import { flag, id } from './columns.ts';
import type { Database } from './database.ts';

const report = z.object({
  id,
  teamId: z.string(),
  workerId: id,
  recipientId: id,
  /** The running turn works on it. */
  inTurn: flag,
  /** What it says next is a plan to approve. */
  isPlan: flag,
  replyTo: id.nullable(),
});
const finalText = z.object({
  id,
  authorId: id,
  author: z.string(),
  text: z.string(),
  shownText: z.string().nullable(),
});

/** What a worker will tell whoever gave it a job. It is open from the job's receipt until nothing more can come of it. */
export type Report = z.output<typeof report>;
/** Words with which a turn ended, that have not been sent yet. They are the worker's own, or a peer's. */
export type FinalText = z.output<typeof finalText>;

export class Reports {
  constructor(private readonly db: Database) {}

  open(fields: Omit<Report, 'id'>): Report {
    return { id: this.db.insert('reports', fields), ...fields };
  }

  get(reportId: number | null): Report | undefined {
    return this.db.get(report, 'SELECT * FROM reports WHERE id = ?', reportId);
  }

  ofWorker(workerId: number): Report[] {
    return this.db.all(report, 'SELECT * FROM reports WHERE workerId = ? ORDER BY id', workerId);
  }

  /** Those whose turn has ended, or that have words to send. */
  waitingIn(teamId: string): Report[] {
    const sql = `SELECT * FROM reports r WHERE teamId = ?
      AND (NOT inTurn OR EXISTS (SELECT 1 FROM final_texts WHERE reportId = r.id)) ORDER BY id`;
    return this.db.all(report, sql, teamId);
  }

  dependingOn(peerId: number): Report[] {
    const sql = 'SELECT r.* FROM reports r JOIN report_peers p ON p.reportId = r.id WHERE p.peerId = ? ORDER BY r.id';
    return this.db.all(report, sql, peerId);
  }

  update(reportId: number, changes: Partial<Pick<Report, 'isPlan' | 'replyTo'>>): void {
    this.db.update('reports', { id: reportId }, changes);
  }

  endTurn(workerId: number): void {
    this.db.update('reports', { workerId }, { inTurn: false });
  }

  /** Moves all that one report holds and owes into another, and closes it. */
  merge(from: Report, into: Report): void {
    this.db.run('UPDATE final_texts SET reportId = ? WHERE reportId = ?', into.id, from.id);
    this.db.run('UPDATE OR IGNORE report_peers SET reportId = ? WHERE reportId = ?', into.id, from.id);
    const dispatches = 'UPDATE deliveries SET reportId = ? WHERE memberId = ? AND owedTo IS NOT NULL AND reportId = ?';
    this.db.run(dispatches, into.id, from.workerId, from.id);
    this.close(from.id);
  }

  /** Throws if it still holds words, so that no path can drop them. */
  close(reportId: number): void {
    if (this.db.exists('SELECT 1 FROM final_texts WHERE reportId = ?', reportId))
      throw new Error(`Report ${reportId} was closed with words unsent.`);
    this.db.run('DELETE FROM reports WHERE id = ?', reportId);
  }

  addPeers({ id: reportId, workerId }: Report, peerIds: number[]): void {
    const sql =
      'INSERT OR IGNORE INTO report_peers (reportId, peerId) SELECT ?, value FROM json_each(?) WHERE value != ?';
    this.db.run(sql, reportId, JSON.stringify(peerIds), workerId);
  }

  /** The teammates that the work for it has drawn in. */
  peerIds(reportId: number): number[] {
    return this.db.column(id, 'SELECT peerId FROM report_peers WHERE reportId = ?', reportId);
  }

  /** Words that repeat their author's last are kept once. */
  addText(reportId: number, authorId: number, text: string, shownText: string | null = null): void {
    const last = 'SELECT text FROM final_texts WHERE reportId = ? AND authorId = ? ORDER BY id DESC LIMIT 1';
    if (this.db.value(z.string(), last, reportId, authorId) !== text)
      this.db.insert('final_texts', { reportId, authorId, text, shownText });
  }

  /** Removes them, oldest first. The caller sends them in the same transaction. */
  takeTexts(reportId: number): FinalText[] {
    const sql = `SELECT t.id, t.authorId, t.text, t.shownText, m.name AS author
      FROM final_texts t JOIN members m ON m.id = t.authorId
      WHERE t.reportId = ? ORDER BY t.id`;
    const texts = this.db.all(finalText, sql, reportId);
    if (texts.length > 0) this.db.run('DELETE FROM final_texts WHERE reportId = ?', reportId);
    return texts;
  }

  hasOwnText({ id: reportId, workerId }: Report): boolean {
    return this.db.exists('SELECT 1 FROM final_texts WHERE reportId = ? AND authorId = ?', reportId, workerId);
  }
}
