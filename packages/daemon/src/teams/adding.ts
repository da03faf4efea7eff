// Adds a worker in three steps: it is entered as starting, its CLI is started, and it is admitted.
import { isDeepStrictEqual } from 'node:util';
import { codeOf, messageOf, TeamdError } from '@teamd/shared/errors';
import type { Environment } from '@teamd/shared/names';
import type { InputOf } from '@teamd/shared/operations/table';
import type { Settings } from '../config/settings.ts';
import type { Project } from '../git/project.ts';
import { followTarget } from '../landing/branch/following.ts';
import { describeKept } from '../landing/workspaces/keeping.ts';
import { provideWorkspace } from '../landing/workspaces/providing.ts';
import type { Role } from '../roles/catalogue.ts';
import type { Member } from '../store/members.ts';
import type { Message } from '../store/messages.ts';
import type { Store } from '../store/store.ts';
import type { Team } from '../store/teams.ts';
import { isPresent, profileIn, type Worker, type WorkerProfile } from '../store/workers.ts';
import { fileList } from '../support/file-list.ts';
import { applyBudgets } from '../workers/budgets.ts';
import { gatesOf } from '../workers/gates.ts';
import { recordFailedStart, recordRemoval } from '../workers/lifecycle.ts';
import { recordDeparture } from '../workers/outcomes.ts';
import { chooseAdapter, locateProgram } from '../workers/programs.ts';
import { optionsOf } from '../workers/rights.ts';
import { enterWorker, moveWorker, pauseWorker, resumeFromVendor } from '../workers/transitions.ts';
import { checkNotAttached } from './attaching.ts';
import { checkBudgetFits } from './budgets.ts';
import { send } from './sending.ts';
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

function checkRoom(store: Store, team: Team, name: string, { max_workers }: Settings): void {
  if (store.crew.presentCount(team.id, name) < max_workers) return;
  throw new TeamdError(
    'limit',
    `The team has reached its limit of ${max_workers} workers. Remove one, or raise max_workers in .teamd/config.yaml.`,
  );
}

function checkFallback(profile: WorkerProfile, settings: Settings, env: Environment): void {
  if (profile.fallback === null) return;
  if (profile.fallback === profile.adapter)
    throw new TeamdError('invalid', "`fallback` must be another adapter than the worker's own.");
  const fallback = chooseAdapter(profile.fallback, settings);
  locateProgram(fallback, settings, env);
  const { access, tools } = optionsOf(profile, profile.access);
  const anyway = fallback.limitations({ access });
  const unmet = fallback.limitations({ access, tools }).filter((limitation) => !anyway.includes(limitation));
  if (unmet.length > 0)
    throw new TeamdError('invalid', `As a fallback, ${fallback.name} would have wider rights. ${unmet.join(' ')}`);
}

/** Makes every check that needs no process. Call within a transaction. */
export function enterAddition(services: Uses<'store' | 'settings' | 'paths'>, request: Request): Addition {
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
  const profile = profileOf(services, team, settings, input, role, reused);
  checkRoom(store, team, name, settings);
  locateProgram(chooseAdapter(profile.adapter, settings), settings, { ...env, ...profile.env });
  checkFallback(profile, settings, env);
  checkBudgetFits(services, team, [profile], profile.budget, `${name}'s`);
  checkBudgetFits(services, team, [profile], team.budget, "The team's");

  if (earlier && !reused) {
    if (earlier.state !== 'removed') recordRemoval(store, earlier, adder.id);
    store.members.retire(earlier.id);
  }
  if (namesake) store.members.retire(namesake.id);
  const data = { adapter: profile.adapter, mode };
  const worker = reused
    ? moveWorker(store, reused.id, reused.state === 'running' ? 'reconfigure' : 'revive', profile, data)
    : enterWorker(store, team.id, name, profile, data);
  resumeFromVendor(store, worker.id);
  // Its CLI names the login anew as it starts.
  if (reused && reused.adapter !== profile.adapter) moveWorker(store, worker.id, 'name_login', { paysWith: null });
  // Adding or replacing a worker is no way around the person's pause.
  const wasPaused = earlier && earlier.state !== 'removed' && earlier.pauses.includes('user');
  if (wasPaused || store.teams.require(team.id).isStopped) pauseWorker(store, worker.id, 'user');
  return { ...request, mode, worker, earlier };
}

const isWanted = (store: Store, { id }: Worker) =>
  [store.workers.get(id)].some((worker) => worker && isPresent(worker));

/** A reused worker is again what it was, and a new one has failed. */
function undoAddition(
  { store, retryQueue }: Uses<'store' | 'retryQueue'>,
  { worker, earlier, mode }: Addition,
  why: string,
): void {
  const undo = () => {
    if (!isWanted(store, worker)) return;
    if (mode !== 'reuse' || !earlier) return recordFailedStart(store, store.workers.require(worker.id), why);
    const reverted = moveWorker(store, worker.id, 'revert', { ...profileIn(earlier), state: earlier.state }, { why });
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
    kept.length > 0 && describeKept(worker.name, kept),
  ];
  return remarks.filter(Boolean).join(' ') || undefined;
}

/** Resolves with what the lead must know about its workspace, or rejects with why it did not start. */
export async function startAddition(
  services: Uses<'store' | 'settings' | 'repositories' | 'retryQueue' | 'supervisor'>,
  addition: Addition,
  project: Project | undefined,
): Promise<string | undefined> {
  const { store, supervisor } = services;
  const { worker, earlier } = addition;
  if (worker.state === 'running' && earlier && isDeepStrictEqual(profileIn(earlier), profileIn(worker)))
    return undefined;
  let remark: string | undefined;
  try {
    remark = project && (await isolate(services, addition, project));
    if (isWanted(store, worker)) await supervisor.runner(worker.id).start();
  } catch (error) {
    undoAddition(services, addition, messageOf(error));
    throw codeOf(error) === 'unavailable'
      ? new TeamdError('unavailable', `${worker.name} did not start: ${messageOf(error)}`)
      : error;
  }
  return remark;
}

/** Returns its first job, if it is given one. Call within a transaction. */
export function admitAddition(store: Store, { team, worker, adder, input, settings }: Addition): Message | undefined {
  if (!isWanted(store, worker)) throw new TeamdError('cancelled', `${worker.name} was removed as it started.`);
  moveWorker(store, worker.id, 'become_ready');
  applyBudgets(store, team.id, worker.id);
  const { task: text, gather } = input;
  return text === undefined
    ? undefined
    : send(store, settings, adder, { text, mentions: [worker.name], gather }).message;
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
