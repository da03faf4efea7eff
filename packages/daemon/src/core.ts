import { version } from '@teamd/shared/installation';
import type { Environment } from '@teamd/shared/names';
import type { HomePaths } from '@teamd/shared/paths';
import { SettingsReader } from './config/settings.ts';
import { TeamSecrets } from './config/team-secrets.ts';
import { TeamSettings } from './config/team-settings.ts';
import { GitHub } from './github/api.ts';
import { announceDamage } from './history/damage.ts';
import { startHousekeeping } from './history/housekeeping.ts';
import { recoverOneOffs } from './history/one-offs.ts';
import type { Host } from './hosts/contract.ts';
import type { Routes } from './hosts/remote/contract.ts';
import { RemoteHosts } from './hosts/remote/hosts.ts';
import { isSeatNeeded } from './hosts/remote/kubernetes/needed.ts';
import { HeldGates } from './landing/checks/held-gates.ts';
import { LiveGates } from './landing/checks/live-gates.ts';
import { Jobs } from './landing/jobs.ts';
import { clearLeftovers } from './landing/leftovers.ts';
import { TeamRepositories } from './landing/repositories.ts';
import { Verdicts } from './landing/verdicts.ts';
import { Reach } from './leads/reach.ts';
import { LeadRegistry } from './leads/registry.ts';
import type { Services, WebPage } from './operations/call.ts';
import { Notifier } from './progress/notifier.ts';
import { Reconciler } from './reconcile/reconciler.ts';
import { type KeepAwake, Wakefulness } from './reconcile/wakefulness.ts';
import { openStore } from './store/store.ts';
import type { SyncFile } from './store/sync.ts';
import type { Clock } from './support/clock.ts';
import { untilSettled } from './support/deadline.ts';
import type { Log } from './support/log.ts';
import type { Processes } from './support/processes.ts';
import { RetryQueue } from './support/retry-queue.ts';
import { holdAttempts } from './tasks/attempts/deadlines.ts';
import { discardHalfEntered } from './tasks/create.ts';
import { ApprovalRouter } from './teams/approval-router.ts';
import { SharedEdits } from './workers/shared-edits.ts';
import { Supervisor } from './workers/supervisor.ts';

/** A host that is silent does not hold up a stop for longer. It ends its runs by itself. */
const HOSTS_STOP_MS = 5_000;

/** All that the core takes from the machine, besides its files. */
export interface Surroundings {
  paths: HomePaths;
  log: Log;
  clock: Clock;
  host: Host;
  /** The ways to other machines. */
  routes: Routes;
  processes: Processes;
  web: WebPage;
  keepAwake: KeepAwake;
  /** The daemon's own environment. */
  env?: Environment;
  /** For a test that stands in for the disk. */
  syncFile?: SyncFile;
  /** What the daemon before this one passed on. */
  handoffState?: string;
}

/** The daemon without its process and its servers. A client speaks to it through a `Peer`. */
export class Core {
  readonly services: Services;
  readonly #hosts: RemoteHosts;
  readonly #reconciler: Reconciler;
  readonly #wakefulness: Wakefulness;
  readonly #notifier: Notifier;

  constructor({ handoffState, syncFile, keepAwake, routes, env = {}, ...surroundings }: Surroundings) {
    const { paths, log, clock } = surroundings;
    const reader = new SettingsReader(paths);
    const settings = new TeamSettings(reader, handoffState);
    const secrets: TeamSecrets = new TeamSecrets(settings, (teamId) => store.members.givenVariables(teamId));
    const store = openStore(paths.store, log, clock, (teamId, standIn) => secrets.of(teamId, standIn), syncFile);
    log.redact = secrets.hideAll;
    this.#hosts = new RemoteHosts({
      paths,
      clock,
      log,
      routes,
      env,
      settingsOf: (id) => settings.of(store.teams.get(id) ?? { id, project: paths.home }),
      environmentOf: (teamId) => settings.environment(teamId),
      isNeeded: (seat) => isSeatNeeded(store, seat),
    });
    const forWorkers = {
      ...surroundings,
      hosts: this.#hosts,
      store,
      settings,
      retryQueue: new RetryQueue(log, clock),
      edits: new SharedEdits(store),
    };
    const verdicts = new Verdicts(store);
    const heldGates = new HeldGates();
    const liveGates = new LiveGates(store.events, clock);
    const github = new GitHub();
    const supervisor = new Supervisor(forWorkers);
    const reach = new Reach(forWorkers);
    this.services = {
      ...forWorkers,
      reader,
      supervisor,
      reach,
      approvalRouter: new ApprovalRouter({ ...forWorkers, supervisor, reach }),
      leads: new LeadRegistry(forWorkers, paths),
      repositories: new TeamRepositories({ ...forWorkers, verdicts, heldGates, liveGates, github }),
      verdicts,
      heldGates,
      liveGates,
      github,
      jobs: new Jobs(forWorkers),
    };
    this.#reconciler = new Reconciler(this.services);
    this.#wakefulness = new Wakefulness(this.services, keepAwake);
    this.#notifier = new Notifier(this.services, env);
  }

  /** Every start is a recovery: what the last daemon left running is ended, and what it left open goes on. */
  async start(): Promise<void> {
    const { host, log, leads, supervisor, retryQueue, store, paths } = this.services;
    retryQueue.run(() => store.events.append('daemon.started', {}, { pid: process.pid, version: version() }));
    await host.endSurvivors().catch((error: unknown) => log.error('ending what the last daemon left', error));
    this.#hosts.start();
    this.services.reach.recover();
    leads.recover();
    supervisor.recover();
    clearLeftovers(this.services);
    discardHalfEntered(this.services);
    retryQueue.run(() => announceDamage(store, paths));
    recoverOneOffs(this.services);
    this.#reconciler.start();
    startHousekeeping(this.services);
  }

  /** Resolves when the workers and commands have ended. The store stays open. */
  async stop(): Promise<void> {
    this.#reconciler.stop();
    this.#wakefulness.stop();
    this.#notifier.stop();
    const { store, retryQueue, supervisor, jobs, repositories } = this.services;
    retryQueue.run(() => holdAttempts(store));
    const stopped = Promise.all([supervisor.stop(), jobs.stop()]);
    repositories.stop();
    await untilSettled(this.services.clock, HOSTS_STOP_MS, stopped).finally(() => this.#hosts.stop());
    await stopped;
  }
}
