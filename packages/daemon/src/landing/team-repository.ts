import { EventEmitter, setMaxListeners } from 'node:events';
import { TeamdError } from '@teamd/shared/errors';
import type { Settings } from '../config/settings.ts';
import type { Folder } from '../folders/contract.ts';
import { LocalFolder } from '../folders/local.ts';
import { placesOf } from '../folders/places.ts';
import { RemoteFolder } from '../folders/remote/folder.ts';
import { Clone } from '../git/clone.ts';
import type { GitPlace } from '../git/git.ts';
import { Project } from '../git/project.ts';
import { Repository } from '../git/repository.ts';
import { type Seat, seatOfWorker } from '../hosts/remote/contract.ts';
import { postNotice } from '../mail/post-office.ts';
import { modelText, type Wording } from '../mail/wording.ts';
import type { TeamBranch } from '../store/team-branches.ts';
import type { Team } from '../store/teams.ts';
import type { Workspace } from '../store/workspaces.ts';
import { Queues } from '../support/queues.ts';
import { Checkouts } from './checks/checkouts.ts';
import type { Ports } from './ports.ts';
import type { Uses } from './services.ts';

export type RepositoryServices = Uses<
  | 'store'
  | 'settings'
  | 'host'
  | 'hosts'
  | 'clock'
  | 'paths'
  | 'retryQueue'
  | 'verdicts'
  | 'heldGates'
  | 'liveGates'
  | 'github'
> & {
  ports: Ports;
};

/** After a restart, a team's own environment may be missing, and the daemon's serves to save its work. */
export function gitPlaceOf({ host, clock, settings }: Uses<'host' | 'clock' | 'settings'>, teamId: string): GitPlace {
  return { host, clock, env: () => settings.environment(teamId) ?? process.env };
}

/** A team's own copy of the person's repository, and the turns that are taken at it. */
export class TeamRepository extends EventEmitter<{ replaying: []; roomForGates: [] }> {
  readonly places: ReturnType<typeof placesOf>;
  readonly project: Project;
  readonly repository: Repository;
  readonly checkouts: Checkouts;
  readonly #life = new AbortController();
  readonly #turns = new Queues();

  constructor(
    readonly services: RepositoryServices,
    readonly teamId: string,
    checkout: string,
  ) {
    super();
    const place = gitPlaceOf(services, teamId);
    this.places = placesOf(services.paths, teamId);
    this.project = new Project(checkout, place);
    this.repository = new Repository(this.places.repository, this.project, place);
    this.checkouts = new Checkouts(this);
    setMaxListeners(0, this.ended);
  }

  get team(): Team {
    return this.services.store.teams.require(this.teamId);
  }

  /** Also for a team that has been erased, whose work is still to be saved. */
  get settings(): Settings {
    const { store, settings } = this.services;
    return settings.of(store.teams.get(this.teamId) ?? { id: this.teamId, project: this.project.path });
  }

  get branch(): TeamBranch {
    const branch = this.services.store.teamBranches.get(this.teamId);
    if (!branch) throw new TeamdError('cancelled', 'The team has ended.');
    return branch;
  }

  /** Aborts when the team ends or the daemon stops. */
  get ended(): AbortSignal {
    return this.#life.signal;
  }

  end(): void {
    this.#life.abort(new TeamdError('cancelled', 'The team has ended, or the daemon is stopping.'));
  }

  cloneOf({ path, purpose, workerId }: Pick<Workspace, 'path' | 'purpose' | 'workerId'>): Clone {
    return new Clone(this.repository, path, `${purpose}-${workerId}`);
  }

  seatOf({ host, workerId }: Pick<Workspace, 'host' | 'workerId'>): Seat | undefined {
    return host === null ? undefined : seatOfWorker(host, { teamId: this.teamId, id: workerId });
  }

  folderOf(workspace: Pick<Workspace, 'path' | 'purpose' | 'workerId' | 'host'>): Folder {
    return this.folderAt(this.cloneOf(workspace), this.seatOf(workspace));
  }

  /** With a seat, the clone stands for the same one on that host. */
  folderAt(clone: Clone, seat: Seat | undefined): Folder {
    return seat ? new RemoteFolder(this.services, seat, clone) : new LocalFolder(clone, this.places.kept);
  }

  /** Whether the person's ignored files may go there. */
  mayHaveLocalFiles(host: string | null): boolean {
    return host === null || this.settings.hosts[host]?.copy_ignored === true;
  }

  /** For what reads and then moves the team's branch. It may go on to take a workspace's turn, and never the reverse. */
  onBranch<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#turns.run('branch', work);
  }

  /** For what asks or changes the remote. It may go on to take the branch's turn, and never the reverse. */
  onPullRequest<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#turns.run('pull request', work);
  }

  /** `work` gets the row as it is when its turn has come. */
  inWorkspace<Result>(
    { path }: Pick<Workspace, 'path'>,
    work: (workspace: Workspace) => Promise<Result>,
  ): Promise<Result> {
    return this.inFolder(path, () => work(this.services.store.workspaces.at(path)));
  }

  inFolder<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
    return this.#turns.run(path, work);
  }

  /** News that wakes nobody. */
  notify(text: Wording, to?: number): void {
    const { store, retryQueue } = this.services;
    retryQueue.run(
      () =>
        store.teams.get(this.teamId)?.status === 'active' &&
        postNotice(store, this.teamId, text, { to, wake: 'never' }),
    );
  }

  /** For trouble that lasts, of which the lead is told once. Null says that it is over. */
  remark(wording: Wording | null): void {
    const remark = wording === null ? null : modelText(wording);
    if (remark === this.branch.remark) return;
    this.services.store.teamBranches.update(this.teamId, { remark });
    if (wording) this.notify(wording);
  }
}
