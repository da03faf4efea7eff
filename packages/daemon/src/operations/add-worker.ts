import { resolve } from 'node:path';
import { codeOf, messageOf, TeamdError } from '@teamd/shared/errors';
import type { Environment } from '@teamd/shared/names';
import type { InputOf } from '@teamd/shared/operations/table';
import type { Settings } from '../config/settings.ts';
import type { Checkout } from '../git/checkout.ts';
import { recordDeparture } from '../mail/outcomes.ts';
import { checkText, send } from '../mail/sending.ts';
import { findRole } from '../roles/catalogue.ts';
import { publicId } from '../store/messages.ts';
import type { Team } from '../store/teams.ts';
import type { Worker, WorkerProfile } from '../store/workers.ts';
import { fileList } from '../tasks/wording.ts';
import { applyBudgets, budgetOf } from '../workers/budgets.ts';
import { gatesOf } from '../workers/gates.ts';
import { recordRemoval } from '../workers/lifecycle.ts';
import { checkFolder, chooseAdapter, locateProgram } from '../workers/programs.ts';
import { accessOf, optionsOf } from '../workers/rights.ts';
import type { Call, Handler } from './call.ts';
import { checkBudgetFits } from './controls.ts';
import { howToWait, joinHints } from './hints.ts';
import { checkNotReserved, checkNotUnderWorker, memberIn, teamOf } from './scope.ts';
import { hold } from './views/steering.ts';
import { profileOf } from './worker-profile.ts';
import { endWorker } from './workers.ts';

type Input = InputOf<'worker_add'>;
type Mode = 'create' | 'overwrite' | 'reuse';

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

function checkRoom({ store }: Call, team: Team, name: string, { max_workers }: Settings): void {
  const others = store.workers.roster(team.id).filter((worker) => worker.name !== name);
  if (others.filter(({ state }) => state === 'running' || state === 'starting').length < max_workers) return;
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

/** Returns what the lead must know about the worktree. */
async function isolate(call: Call, team: Team, worker: Worker, checkout: Checkout): Promise<string | undefined> {
  const isNew = !call.store.worktrees.ofWorker(worker.id);
  await call.worktrees.provide(team, worker, checkout, memberIn(call, team).id);
  if (isNew && gatesOf(call, team).worktree_setup) call.store.workers.update(worker.id, { openGate: 'worktree_setup' });
  const unseen = await checkout.uncommittedFiles();
  return unseen.length > 0 ? `Its worktree lacks the uncommitted changes in: ${fileList(unseen)}.` : undefined;
}

/** Rejects with the reason, and leaves the worker as `fallback` says. */
async function start(
  call: Call,
  worker: Worker,
  fallback: Partial<Worker>,
  prepare: () => Promise<void>,
): Promise<void> {
  const { store, steps, supervisor } = call;
  const isWanted = () => ['starting', 'running'].includes(store.workers.get(worker.id)?.state ?? '');
  try {
    await prepare();
    if (isWanted()) await supervisor.runner(worker.id).start();
  } catch (error) {
    steps.run(() =>
      store.transaction(() => {
        if (!isWanted()) return;
        store.workers.update(worker.id, fallback);
        store.events.about(worker, 'worker.failed', { why: messageOf(error) });
        // A job that was sent while it started needs its outcome too.
        if (fallback.state === 'failed' && store.deliveries.owed(worker.id).length > 0) {
          recordDeparture(store, worker, { notice: `${worker.name} did not start.`, keepsMail: true });
        }
      }),
    );
    supervisor.runner(worker.id).reconcile();
    throw codeOf(error) === 'unavailable'
      ? new TeamdError('unavailable', `${worker.name} did not start: ${messageOf(error)}`)
      : error;
  }
  if (!isWanted()) throw new TeamdError('cancelled', `${worker.name} was removed as it started.`);
}

export const addWorker: Handler<'worker_add'> = async (input, call) => {
  const { store, caller, supervisor } = call;
  const { name, task } = input;
  checkNotUnderWorker(call);
  const team = teamOf(call, input.team);
  checkNotReserved(name);
  if (task !== undefined) checkText(task, 'task');
  if (input.system_prompt) checkText(input.system_prompt, 'system_prompt');
  if (caller.role === 'lead' || team.leadId === null) call.settings.supply(team.id, caller.env, 'owner');
  const env = call.settings.environment(team.id) ?? caller.env;
  const { settings, warnings } = call.reader.read(team.project, env);

  if (input.gather && task === undefined)
    throw new TeamdError('invalid', '`gather` holds the answer to `task`. Pass both.');
  // git is asked first, so that nothing is awaited between the checks below and the change.
  const kept = input.on_existing === 'reuse' ? store.workers.named(team.id, name) : undefined;
  const folder = checkFolder(resolve(team.cwd, input.cwd ?? kept?.cwd ?? '.'));
  const checkout = input.isolation || kept?.isIsolated ? await call.worktrees.checkoutFor(team, folder) : undefined;
  if (checkout) teamOf(call, team.name);

  const namesake = store.joined.get(store.members.named(team.id, name)?.id ?? null);
  if (namesake?.leftAt === null)
    throw new TeamdError('conflict', `${name} is a member that joined from a terminal. Choose another name.`);
  const existing = store.workers.named(team.id, name);
  const mode = modeOf(input, existing);
  const reused = mode === 'reuse' ? existing : undefined;
  const role = input.role === undefined ? undefined : findRole(input.role, team.project, env, call.paths);
  const profile = profileOf(call, team, settings, input, role, reused);
  checkRoom(call, team, name, settings);
  const adapter = chooseAdapter(profile.adapter, settings);
  locateProgram(adapter, settings, { ...env, ...(JSON.parse(profile.env) as Environment) });

  checkFallback(profile, settings, env);
  checkBudgetFits(call, team, [profile], budgetOf(profile), `${name}'s`);
  checkBudgetFits(call, team, [profile], budgetOf(team), "The team's");

  const access = accessOf(call, profile, team);
  const adder = memberIn(call, team);
  const worker = store.transaction(() => {
    if (reused) {
      store.workers.update(reused.id, {
        ...profile,
        isLeaving: 0,
        limitedUntil: null,
        state: reused.state === 'running' ? 'running' : 'starting',
      });
    } else if (existing) {
      if (existing.state !== 'removed') recordRemoval(store, existing, adder.id);
      store.members.retire(existing.id);
    }
    if (namesake) store.members.retire(namesake.id);
    const added = reused ?? store.workers.add(team.id, name, profile);
    store.events.about(added, 'worker.added', { adapter: profile.adapter, mode });
    // Adding or replacing a worker is no way around the person's halt.
    if (store.teams.get(team.id)?.isStopped || (existing?.isHeld && existing.state !== 'removed')) hold(store, added);
    return added;
  });
  const replaced = existing && !reused ? await endWorker(call, existing) : undefined;
  let unseen: string | undefined;
  const keys = Object.keys(profile) as (keyof WorkerProfile)[];
  if (reused?.state !== 'running' || keys.some((key) => reused[key] !== profile[key])) {
    const before = reused && { ...Object.fromEntries(keys.map((key) => [key, reused[key]])), state: reused.state };
    await start(call, worker, before ?? { state: 'failed' }, async () => {
      unseen = checkout && (await isolate(call, team, worker, checkout));
    });
  }

  try {
    return call.commit(() => {
      store.workers.update(worker.id, { state: 'running' });
      store.events.about(worker, 'worker.ready');
      applyBudgets(store, team.id);
      const sent =
        task === undefined
          ? undefined
          : send(store, settings, adder, { text: task, mentions: [name], gather: input.gather });
      return {
        team: team.name,
        name,
        sessionState: 'running' as const,
        mode,
        access,
        branch: store.worktrees.ofWorker(worker.id)?.branch ?? undefined,
        revived_from_dead: reused?.state === 'dead' || undefined,
        message_id: sent && publicId(sent.message.id),
        hint: joinHints(
          ...warnings,
          unseen,
          replaced?.kept && `The old ${name}'s unmerged work is kept: ${JSON.stringify(replaced.kept)}.`,
          ...(role?.notes ?? []),
          ...adapter.limitations(optionsOf(profile, access)),
          sent && howToWait(call),
        ),
      };
    });
  } catch (error) {
    if (reused?.state === 'running') throw error;
    await supervisor.end([worker]);
    call.steps.run(() => store.workers.update(worker.id, { state: reused?.state ?? 'failed' }));
    throw error;
  } finally {
    supervisor.runner(worker.id).reconcile();
  }
};
