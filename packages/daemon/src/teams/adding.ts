// Adds a worker in three steps: it is entered as starting, its CLI is started, and it is admitted.

import { isDeepStrictEqual } from 'node:util';
import { codeOf, messageOf, TeamdError } from '@teamd/shared/errors';
import type { Environment } from '@teamd/shared/names';
import type { InputOf } from '@teamd/shared/operations/table';
import { namesOtherHost } from '../config/hosts.ts';
import type { Settings } from '../config/settings.ts';
import type { Project } from '../git/project.ts';
import { seatOfWorker } from '../hosts/remote/contract.ts';
import { followTarget } from '../landing/branch/following.ts';
import { describeKept } from '../landing/workspaces/keeping.ts';
import { provideWorkspace } from '../landing/workspaces/providing.ts';
import { modelText } from '../mail/wording.ts';
import type { Role } from '../roles/catalogue.ts';
import type { Member } from '../store/members.ts';
import type { Store } from '../store/store.ts';
import type { Team } from '../store/teams.ts';
import { isPresent, profileIn, type Worker, type WorkerProfile } from '../store/workers.ts';
import { fileList } from '../support/file-list.ts';
import { gatesOf } from '../workers/gates.ts';
import { recordFailedStart, recordRemoval } from '../workers/lifecycle.ts';
import { recordDeparture } from '../workers/outcomes.ts';
import { Slots } from '../workers/placement.ts';
import { chooseAdapter, locateProgram } from '../workers/programs.ts';
import { optionsOf } from '../workers/rights.ts';
import { enterWorker, moveWorker, pauseWorker, resumeFromVendor } from '../workers/transitions.ts';
import { checkNotAttached } from './attaching.ts';
import { checkBudgetFits } from './budgets.ts';
import { reachHost, type Unreachable } from './reaching.ts';
import type { Uses } from './services.ts';
import { profileOf } from './worker-profile.ts';

type Input = InputOf<'worker_add'>;
type Mode = 'create' | 'overwrite' | 'reuse';

export interface Request {
  team: Team;
  adder: Member;
  input: Input;
  role: Role | undefined;
  env: Environment;
  settings: Settings;
  /** Present if it is to have a workspace. */
  project: Project | undefined;
}

export interface Addition extends Request {
  mode: Mode;
  worker: Worker;
  /** The worker of that name as it was before. With `reuse` it is the same one. */
  earlier: Worker | undefined;
}

function modeOf({ name, on_existing }: Input, existing: Worker | undefined): Mode {
  if (existing?.state === 'starting')
    throw new TeamdError('conflict', `${name} is starting. Wait for that call's result.`);
  if (existing && (on_existing === 'overwrite' || on_existing === 'reuse')) return on_existing;
  // One that never started has nothing to lose.
  if (!existing || (existing.state === 'failed' && !existing.conversation)) return 'create';
  throw new TeamdError(
    'conflict',
    `A worker "${name}" already exists (${existing.state}). Pass on_existing: "reuse" to go on with its memory, or "overwrite" to start anew.`,
  );
}

function checkRoom(store: Store, team: Team, requests: Request[], { max_workers }: Settings): void {
  const replaced = requests.flatMap(({ input }) => store.crew.entryNamed(team.id, input.name) ?? []).filter(isPresent);
  const total = store.crew.presentCount(team.id) - replaced.length + requests.length;
  if (total <= max_workers) return;
  const limit =
    requests.length > 1
      ? `That makes ${total} workers, and the team's limit is ${max_workers}. Add fewer`
      : `The team has reached its limit of ${max_workers} workers. Remove one`;
  throw new TeamdError('limit', `${limit}, or raise max_workers in .teamd/config.yaml.`);
}

function checkFallback(profile: WorkerProfile, settings: Settings, env: Environment): void {
  if (profile.fallback === null) return;
  if (profile.fallback === profile.adapter)
    throw new TeamdError('invalid', "`fallback` must be another adapter than the worker's own.");
  const fallback = chooseAdapter(profile.fallback, settings);
  if (profile.host === null) locateProgram(fallback, settings, env);
  const { access, tools } = optionsOf(profile, profile.access);
  const anyway = fallback.limitations({ access });
  const unmet = fallback.limitations({ access, tools }).filter((limitation) => !anyway.includes(limitation));
  if (unmet.length > 0)
    throw new TeamdError('invalid', `As a fallback, ${fallback.name} would have wider rights. ${unmet.join(' ')}`);
}

/** Makes every check that needs no process. Call within a transaction. */
export function enterAdditions(
  services: Uses<'store' | 'settings' | 'paths' | 'hosts'>,
  team: Team,
  settings: Settings,
  requests: Request[],
): Addition[] {
  checkRoom(services.store, team, requests, settings);
  return requests.map((request) => enterAddition(services, request));
}

/** What its row takes when a running worker's host changes. The pass makes the workspace there if the call cannot. */
function moveOf(worker: Worker, host: string | null) {
  if (worker.state !== 'running' || worker.host === host) return {};
  return { relocation: 'arriving', hostTrouble: null, stops: worker.stops + 1 } as const;
}

function enterAddition(services: Uses<'store' | 'settings' | 'paths' | 'hosts'>, request: Request): Addition {
  const { store } = services;
  const { team, adder, input, role, env, settings } = request;
  const { name } = input;
  const namesake = store.joined.get(store.members.named(team.id, name)?.id ?? null);
  if (namesake?.leftAt === null)
    throw new TeamdError('conflict', `${name} is a member that joined from a terminal. Choose another name.`);
  const earlier = store.workers.named(team.id, name);
  const mode = modeOf(input, earlier);
  if (earlier) checkNotAttached(earlier);
  const reused = mode === 'reuse' ? earlier : undefined;
  if (reused?.relocation === 'leaving')
    throw new TeamdError(
      'conflict',
      `${name} is being taken off ${reused.host}, which is gone. Try again in a moment.`,
    );
  const profile = profileOf(services, team, settings, input, role, reused);
  checkBudgetFits(services, team, [profile], profile.budget, `${name}'s`);
  checkBudgetFits(services, team, [profile], team.budget, "The team's");

  if (earlier && !reused) {
    if (earlier.state !== 'removed') recordRemoval(store, earlier, adder.id);
    store.members.retire(earlier.id);
  }
  if (namesake) store.members.retire(namesake.id);
  // Only now, since the worker that it replaces has held a slot.
  if (namesOtherHost(profile.hosts)) profile.host = new Slots(services, settings).place(profile.hosts, reused);
  if (profile.host === null)
    locateProgram(chooseAdapter(profile.adapter, settings), settings, { ...env, ...profile.env });
  checkFallback(profile, settings, env);
  const data = { adapter: profile.adapter, mode };
  const changes = reused && { ...profile, ...moveOf(reused, profile.host) };
  const worker = reused
    ? moveWorker(store, reused.id, reused.state === 'running' ? 'reconfigure' : 'revive', changes, data)
    : enterWorker(store, team.id, name, profile, data);
  resumeFromVendor(store, worker.id);
  // Its CLI names the login anew as it starts.
  if (reused && reused.adapter !== profile.adapter) moveWorker(store, worker.id, 'name_login', { paysWith: null });
  // Adding or replacing a worker is no way around the person's pause.
  const wasPaused = earlier && earlier.state !== 'removed' && earlier.pauses.includes('user');
  if (wasPaused || store.teams.require(team.id).isStopped) pauseWorker(store, worker.id, 'user');
  return { ...request, mode, worker, earlier };
}

export function isWanted(store: Store, { id }: Worker): boolean {
  const worker = store.workers.get(id);
  return worker !== undefined && isPresent(worker);
}

/** A reused worker is again what it was, and a new one has failed. */
function undoAddition(
  { store, retryQueue }: Uses<'store' | 'retryQueue'>,
  { worker, earlier, mode }: Addition,
  why: string,
): void {
  const undo = () => {
    if (!isWanted(store, worker)) return;
    if (mode !== 'reuse' || !earlier) return recordFailedStart(store, store.workers.require(worker.id), why);
    const before = {
      ...profileIn(earlier),
      state: earlier.state,
      ...moveOf(store.workers.require(worker.id), earlier.host),
    };
    const reverted = moveWorker(store, worker.id, 'revert', before, { why });
    // A job that was sent while it started needs its outcome too.
    if (earlier.state !== 'dead' && !isPresent(earlier))
      recordDeparture(store, reverted, { notice: `${worker.name} did not start.` });
  };
  retryQueue.run(() => store.transaction(undo));
}

/** Returns what the lead must know about the workspace. */
async function isolate(
  services: Uses<'store' | 'settings' | 'repositories'>,
  { team, worker, adder }: Addition,
  project: Project,
): Promise<string | undefined> {
  const { store, repositories } = services;
  const isNew = !store.workspaces.ofWorker(worker.id);
  const home = await repositories.provide(team, project);
  // With work on the team's branch, that could take a gate's time. The worker's first task does it then.
  if (!store.landings.latest(team.id) && home.checkouts.running.length === 0) await followTarget(home);
  const [kept, unseen] = await Promise.all([provideWorkspace(home, worker, adder.id), home.project.uncommittedFiles()]);
  if (isNew && gatesOf(services, team).worktree_setup && isWanted(store, worker)) {
    moveWorker(store, worker.id, 'open_gate', { openGate: 'worktree_setup' });
  }
  const remarks = [
    unseen.length > 0 && `Its workspace lacks the uncommitted changes in: ${fileList(unseen)}.`,
    kept.length > 0 && modelText(describeKept(worker.name, kept)),
  ];
  return remarks.filter(Boolean).join(' ') || undefined;
}

/** Resolves with what the lead must know about its host and workspace, or rejects with why it did not start. */
export async function startAddition(
  services: Uses<'store' | 'settings' | 'repositories' | 'retryQueue' | 'supervisor' | 'hosts' | 'paths'>,
  addition: Addition,
  unreachable: Unreachable,
): Promise<{ worker: Worker; remarks: (string | undefined)[] }> {
  const { store, supervisor, hosts } = services;
  const { earlier, project, mode } = addition;
  let { worker } = addition;
  if (worker.state === 'running' && earlier && isDeepStrictEqual(profileIn(earlier), profileIn(worker)))
    return { worker, remarks: [] };
  try {
    const reached = await reachHost(services, addition, unreachable);
    worker = reached.worker;
    // Its files must stand still while they are taken from the host that it leaves.
    if (worker.relocation) await supervisor.runner(worker.id).end();
    const remark =
      project && isWanted(store, worker) ? await isolate(services, { ...addition, worker }, project) : undefined;
    if (store.workers.get(worker.id)?.relocation === 'arriving')
      store.transaction(() => moveWorker(store, worker.id, 'arrive'));
    if (isWanted(store, worker)) await supervisor.runner(worker.id).start();
    return { worker, remarks: [...reached.failures.map((why) => `One host was passed over. ${why}`), remark] };
  } catch (error) {
    undoAddition(services, addition, messageOf(error));
    if (worker.host !== null && mode !== 'reuse') await hosts.release(seatOfWorker(worker.host, worker));
    throw codeOf(error) === 'unavailable'
      ? new TeamdError('unavailable', `${worker.name} did not start: ${messageOf(error)}`)
      : error;
  }
}

/** For one that started, and could not be admitted. */
export async function abandonAddition(
  services: Uses<'store' | 'retryQueue' | 'supervisor'>,
  addition: Addition,
  why: string,
): Promise<void> {
  if (addition.worker.state === 'running') return;
  await services.supervisor.end([addition.worker]);
  undoAddition(services, addition, why);
}
