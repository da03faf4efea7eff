// What is done between a worker's turns.

import { HostLost } from '../hosts/remote/contract.ts';
import { postNotice } from '../mail/post-office.ts';
import { forModel, words } from '../mail/wording.ts';
import type { Team } from '../store/teams.ts';
import type { Worker } from '../store/workers.ts';
import type { Workspace } from '../store/workspaces.ts';
import { tellLead } from '../tasks/summaries.ts';
import { gatesOf } from '../workers/gates.ts';
import { recordDeath } from '../workers/lifecycle.ts';
import { reopenReport } from '../workers/reports.ts';
import { moveWorker } from '../workers/transitions.ts';
import { checkCommit } from './checks/check.ts';
import { type GateServices, MAX_FAILURES, runGate } from './checks/gate-runs.ts';
import type { Job } from './jobs.ts';
import type { Uses } from './services.ts';
import { notSetUp, setUpWorkspace } from './workspaces/providing.ts';
import { retireWorkspace } from './workspaces/retiring.ts';
import { putInOrder, reset } from './workspaces/showing.ts';
import { commitSnapshot, takeSnapshot } from './workspaces/snapshot.ts';

type Services = GateServices & Uses<'repositories'>;

/** A workspace's files are checked in a checkout, so that nothing which the gate does there can land. */
async function runIdleGate(
  services: Services,
  team: Team,
  worker: Worker,
  cancelled: AbortSignal,
): Promise<string | undefined> {
  const { store, repositories } = services;
  const task = store.tasks.get(worker.chargedTaskId);
  const known = store.workspaces.ofWorker(worker.id);
  if (!known || !gatesOf(services, team).worker_idle)
    return runGate(services, 'worker_idle', { team, worker, task }, cancelled);
  const home = await repositories.open(team.id);
  const commit = await home.inWorkspace(known, async (latest) => {
    const workspace = await putInOrder(home, latest);
    return commitSnapshot(home, workspace, await takeSnapshot(home, workspace), `Work of ${worker.name}`);
  });
  return (
    await checkCommit(
      home,
      { commit, worker, task, gate: 'worker_idle', what: `the files of ${worker.name}` },
      cancelled,
    )
  ).failure;
}

export function idleGateJob(services: Services, team: Team, worker: Worker): Job {
  const { store } = services;
  const conclude = (failure: string | undefined) => {
    const latest = store.workers.get(worker.id);
    if (latest?.openGate !== 'worker_idle') return;
    const idleFailures = failure ? latest.idleFailures + 1 : 0;
    moveWorker(store, worker.id, 'close_gate', { idleFailures });
    if (idleFailures >= MAX_FAILURES) {
      tellLead(
        store,
        team.id,
        `${worker.name} has stopped, although its gate blocked that ${idleFailures} times in a row. ${failure}`,
      );
    } else if (failure) {
      reopenReport(store, latest);
      postNotice(
        store,
        team.id,
        words`${forModel('You cannot stop yet. Fix this, and give your report again.', `${worker.name} cannot stop yet.`)} ${failure}`,
        {
          to: worker.id,
          taskId: latest.chargedTaskId,
        },
      );
    }
  };
  return {
    key: `worker_idle ${worker.id}`,
    fail: conclude,
    async run(cancelled) {
      const failure = await runIdleGate(services, team, worker, cancelled);
      return { record: () => conclude(failure) };
    },
  };
}

export function setUpJob({ store, repositories }: Services, { id, name, teamId }: Worker): Job {
  const conclude = (failure: string | undefined) => {
    if (store.workers.get(id)?.openGate !== 'worktree_setup') return;
    moveWorker(store, id, 'close_gate', { idleFailures: 0 });
    if (!failure) return;
    postNotice(
      store,
      teamId,
      forModel(
        `Your workspace may not be ready to use. ${failure}`,
        `${name} was warned that its workspace may not be ready.`,
      ),
      { to: id, wake: 'never' },
    );
    postNotice(store, teamId, notSetUp(name, failure));
  };
  return {
    key: `worktree_setup ${id}`,
    fail: conclude,
    async run(cancelled) {
      const home = await repositories.open(teamId);
      const known = store.workspaces.ofWorker(id);
      const failure =
        known &&
        (await home.inWorkspace(known, async (latest) =>
          setUpWorkspace(home, await putInOrder(home, latest), cancelled),
        ));
      return { record: () => conclude(failure) };
    },
  };
}

/** Moves what a workspace holds of an unfinished task onto a branch of its own. */
export function settingAsideJob(
  { store, repositories, supervisor }: Services & Uses<'supervisor'>,
  worker: Worker,
  asideBranch: string,
): Job {
  const done = () => {
    if (store.workers.get(worker.id)?.asideBranch === asideBranch)
      moveWorker(store, worker.id, 'set_work_aside', { asideBranch: null });
  };
  return {
    key: `aside ${worker.id} ${asideBranch}`,
    // Its next task begins with the same step.
    fail: done,
    async run() {
      const home = await repositories.open(worker.teamId);
      await supervisor.runner(worker.id).predecessorEnded;
      const known = store.workspaces.ofWorker(worker.id);
      if (known) {
        const resetting = home.inWorkspace(known, async (workspace) => {
          const { tip } = home.branch;
          if (workspace.keptAs === asideBranch && workspace.state !== 'removed')
            await reset(home, workspace, { base: tip, start: tip });
        });
        // Nothing keeps up the link of a dead worker, so its last save has to do.
        await resetting.catch((error: unknown) => {
          if (!(error instanceof HostLost) || store.workers.get(worker.id)?.state !== 'dead') throw error;
          return retireWorkspace(home, known);
        });
      }
      return { record: done };
    },
  };
}

/** For a workspace that a crash, a host or an upgrade has left to be put in order. */
export function orderingJob({ store, repositories }: Services, known: Workspace): Job {
  return {
    key: `ordering ${known.path}`,
    fail(why) {
      const worker = store.workers.get(known.workerId);
      if (worker?.state === 'running') recordDeath(store, worker, `its workspace cannot be used. ${why}`);
    },
    async run() {
      const home = await repositories.open(known.teamId);
      await home.inWorkspace(known, async (workspace) => workspace.state !== 'removed' && putInOrder(home, workspace));
      return { record: () => store.changes.note(known.teamId, known.workerId) };
    },
  };
}

/** Brings a workspace's files home from its host at the end of a turn. Its worker does not wait for that. */
export function savingJob({ store, repositories }: Services, known: Workspace): Job {
  const { path, teamId, workerId, unsavedTurns } = known;
  const done = () => {
    if (store.workspaces.ofWorker(workerId)?.unsavedTurns === unsavedTurns)
      store.workspaces.update(path, { unsavedTurns: 0 });
  };
  return {
    key: `saving ${path} ${unsavedTurns}`,
    fail(why) {
      done();
      repositories.find(teamId)?.notify(`The files of ${store.members.nameOf(workerId)} are only on its host. ${why}`);
    },
    async run(cancelled) {
      const home = await repositories.open(teamId);
      await home.inWorkspace(known, async (workspace) => {
        if (workspace.state === 'ready' && !cancelled.aborted)
          await takeSnapshot(home, await putInOrder(home, workspace));
      });
      return { record: done };
    },
  };
}
