import type { Clock } from '../support/clock.ts';
import type { Database } from './database.ts';
import type { Member } from './members.ts';

export interface JoinedProfile {
  role: string;
  client: string | null;
  protocol: number | null;
}

/** A member that runs in a terminal of the person's. With a `leadId`, that process reads its mail through the relay. */
export interface Joined extends Member, JoinedProfile {
  joinedAt: number;
  seenAt: number;
  leftAt: number | null;
}

/** Finer times would cost a write for each tool call. */
const SEEN_STEP_MS = 1_000;

const SELECT = 'SELECT m.*, j.* FROM joined j JOIN members m USING (id)';

export class JoinedMembers {
  /** Those that wait in `teamd receive`. That ends with its connection, so it is not on disk. */
  readonly waiting = new Set<number>();

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
  ) {}

  add(teamId: string, name: string, profile: JoinedProfile): Joined {
    const id = this.db.insert('members', { teamId, name, kind: 'joined' });
    this.db.insert('joined', { id, ...profile, joinedAt: this.clock.now(), seenAt: this.clock.now() });
    return this.get(id) as Joined;
  }

  /** One that has left too. */
  get(id: number | null): Joined | undefined {
    return this.db.get(`${SELECT} WHERE j.id = ?`, id);
  }

  present(id: number | null): Joined | undefined {
    return this.db.get(`${SELECT} WHERE j.id = ? AND j.leftAt IS NULL`, id);
  }

  inTeam(teamId: string): Joined[] {
    return this.db.all(`${SELECT} WHERE m.teamId = ? AND j.leftAt IS NULL ORDER BY m.id`, teamId);
  }

  everIn(teamId: string): Joined[] {
    return this.db.all(`${SELECT} WHERE m.teamId = ? AND m.isCurrent ORDER BY m.id`, teamId);
  }

  /** What a process is in the teams that it has joined. */
  ofProcess(leadId: number): Joined[] {
    return this.db.all(
      `${SELECT} JOIN teams t ON t.id = m.teamId WHERE m.leadId = ? AND t.status = 'active' ORDER BY m.id`,
      leadId,
    );
  }

  update(id: number, changes: Partial<JoinedProfile & Pick<Joined, 'joinedAt' | 'seenAt' | 'leftAt'>>): void {
    this.db.update('joined', id, changes);
  }

  markSeen({ id, seenAt }: Joined): void {
    if (this.clock.now() - seenAt >= SEEN_STEP_MS) this.update(id, { seenAt: this.clock.now() });
  }
}
