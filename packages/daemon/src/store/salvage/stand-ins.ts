// A row that others refer to gets a stand-in when it is lost. `mend.ts` fills in what other tables know of it.
import { NOTICE_MARK } from '../messages.ts';
import type { Row } from './damaged-table.ts';

const LOST_TEXT = `${NOTICE_MARK}This text was lost when the store was damaged. Ask its sender for it.`;

/** Nothing is guessed that would let work run: a worker whose rights are unknown is removed, and such a task cancelled. */
export function standInFor(table: string, known: Row, now: number): Row | undefined {
  const times = { createdAt: now, updatedAt: now };
  switch (table) {
    case 'teams':
      return known.id ? { cwd: known.project, status: 'archived', ...times, ...known } : undefined;
    case 'members':
      return { name: 'unknown', isCurrent: 0, ...known };
    case 'messages':
      return { sender: '', kind: 'message', preempt: 0, createdAt: now, text: LOST_TEXT, ...known };
    case 'deliveries':
      return { state: 'seen', wake: 'now', isOwed: 0, isCopy: 0, ...known };
    case 'reports':
      return { recipientId: 0, ...known };
    case 'approvals':
      return { workerId: 0, subject: '', request: LOST_TEXT, ...known, ending: known.ending ?? 'lost' };
    case 'final_texts':
      return { text: LOST_TEXT, ...known };
    case 'task_bodies':
      return { body: LOST_TEXT, ...known };
    case 'task_files':
      return { files: '["."]', ...known };
    case 'tasks': {
      const { id, teamId, number, title = '(lost)', status } = known;
      const closed = status === 'completed' ? status : 'cancelled';
      return { id, teamId, number, title, status: closed, creatorId: 0, files: '[]', ...times };
    }
    case 'dependencies':
    case 'draws':
    case 'report_peers':
      return known;
    default:
      return undefined;
  }
}
