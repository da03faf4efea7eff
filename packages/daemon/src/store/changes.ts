import { EventEmitter } from 'node:events';
import type { Clock } from '../support/clock.ts';

/** What has happened in a team since its last reconcile pass. */
export interface TeamChanges {
  /** Whom it concerns. */
  memberIds: Set<number>;
  /** The tasks that have moved. */
  taskIds: Set<number>;
  /** Any member may be concerned, as after a restart or at a deadline. */
  isAnyone: boolean;
  /** Mail was queued and nothing else, so no report or task has become due. */
  isOnlyMail: boolean;
}

const nothing = (): TeamChanges => ({ memberIds: new Set(), taskIds: new Set(), isAnyone: false, isOnlyMail: true });

/** Notes which teams need a pass. A note that a rollback leaves behind costs one idle pass. */
export class Changes extends EventEmitter<{ noted: [teamId: string]; settled: [teamId: string] }> {
  readonly #byTeam = new Map<string, TeamChanges>();
  readonly #postponed = new Set<string>();

  constructor(private readonly clock: Clock) {
    super();
    // Each team's landing queue listens.
    this.setMaxListeners(0);
  }

  of(teamId: string): TeamChanges | undefined {
    return this.#byTeam.get(teamId);
  }

  teamIds(): string[] {
    return [...this.#byTeam.keys()];
  }

  noteMail(teamId: string, memberId: number): void {
    this.#open(teamId).memberIds.add(memberId);
  }

  note(teamId: string, memberId?: number): void {
    const changes = this.#open(teamId);
    changes.isOnlyMail = false;
    if (memberId !== undefined) changes.memberIds.add(memberId);
  }

  noteTask(teamId: string, taskId: number): void {
    this.note(teamId);
    this.#open(teamId).taskIds.add(taskId);
  }

  noteAnyone(teamId: string): void {
    Object.assign(this.#open(teamId), { isAnyone: true, isOnlyMail: false });
  }

  /** Calls for a pass in a later turn of the event loop, so that other teams are served first. */
  postponeBoard(teamId: string): void {
    this.#postponed.add(teamId);
    this.clock.soon(() => {
      this.#postponed.delete(teamId);
      this.note(teamId);
    });
  }

  isBoardPostponed(teamId: string): boolean {
    return this.#postponed.has(teamId);
  }

  /** Runs a pass on a team's changes. What it changes itself calls for another, and if it throws they all stay. */
  take(teamId: string, pass: (changes: TeamChanges) => void): void {
    const changes = this.#byTeam.get(teamId);
    if (!changes) return;
    this.#byTeam.delete(teamId);
    try {
      pass(changes);
    } catch (error) {
      this.#byTeam.set(teamId, { ...nothing(), isAnyone: true, isOnlyMail: false });
      throw error;
    }
    if (!this.#byTeam.has(teamId)) this.emit('settled', teamId);
  }

  #open(teamId: string): TeamChanges {
    const changes = this.#byTeam.get(teamId) ?? nothing();
    this.#byTeam.set(teamId, changes);
    this.emit('noted', teamId);
    return changes;
  }
}
