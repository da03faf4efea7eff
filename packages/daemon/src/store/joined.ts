import * as z from 'zod';
import type { Clock } from '../support/clock.ts';
import type { Changes } from './changes.ts';
import { time } from './columns.ts';
import type { Database } from './database.ts';
import { member } from './members.ts';

const profile = z.object({ role: z.string(), client: z.string().nullable(), protocol: z.number().nullable() });
const joined = z.object({ ...member.shape, ...profile.shape, joinedAt: time, seenAt: time, leftAt: time.nullable() });

export type JoinedProfile = z.output<typeof profile>;
/** A member that runs in a terminal of the person's. With a `leadId`, that process reads its mail through the relay. */
export type Joined = z.output<typeof joined>;

/** Finer times would cost a write for each tool call. */
const SEEN_STEP_MS = 1_000;

const SELECT = 'SELECT m.*, j.* FROM joined j JOIN members m USING (id)';

export class JoinedMembers {
  /** Those that wait in `teamd receive`. That ends with its connection, so it is not on disk. */
  readonly waiting = new Set<number>();

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly changes: Changes,
  ) {}

  add(teamId: string, name: string, fields: JoinedProfile): Joined {
    const id = this.db.insert('members', { teamId, name, kind: 'joined' });
    this.db.insert('joined', { id, ...fields, joinedAt: this.clock.now(), seenAt: this.clock.now() });
    return this.require(id);
  }

  require(id: number): Joined {
    return this.db.require(joined, `${SELECT} WHERE j.id = ?`, id);
  }

  /** One that has left too. */
  get(id: number | null): Joined | undefined {
    return this.db.get(joined, `${SELECT} WHERE j.id = ?`, id);
  }

  present(id: number | null): Joined | undefined {
    return this.db.get(joined, `${SELECT} WHERE j.id = ? AND j.leftAt IS NULL`, id);
  }

  inTeam(teamId: string): Joined[] {
    return this.db.all(
      joined,
      `${SELECT} WHERE m.teamId = ? AND m.kind = 'joined' AND j.leftAt IS NULL ORDER BY m.id`,
      teamId,
    );
  }

  everIn(teamId: string): Joined[] {
    return this.db.all(joined, `${SELECT} WHERE m.teamId = ? AND m.isCurrent ORDER BY m.id`, teamId);
  }

  /** What a process is in the teams that it has joined. */
  ofProcess(leadId: number): Joined[] {
    return this.db.all(
      joined,
      `${SELECT} JOIN teams t ON t.id = m.teamId WHERE m.leadId = ? AND t.status = 'active' ORDER BY m.id`,
      leadId,
    );
  }

  update(id: number, changes: Partial<JoinedProfile & Pick<Joined, 'joinedAt' | 'seenAt' | 'leftAt'>>): void {
    this.db.update('joined', { id }, changes);
  }

  markSeen({ id, teamId, seenAt }: Joined): void {
    if (Math.abs(this.clock.now() - seenAt) < SEEN_STEP_MS) return;
    this.update(id, { seenAt: this.clock.now() });
    this.changes.note(teamId);
  }
}
