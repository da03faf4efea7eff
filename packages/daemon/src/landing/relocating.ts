// Takes workers off a host that is gone, and gives them their workspaces on another.

import { counted, shortList } from '@teamd/shared/text';
import { LOCAL } from '../config/hosts.ts';
import { seatOfWorker } from '../hosts/remote/contract.ts';
import { postNotice } from '../mail/post-office.ts';
import { forModel, joinWords, type Wording, words } from '../mail/wording.ts';
import { publicId } from '../store/messages.ts';
import type { Store } from '../store/store.ts';
import { type Task, taskName } from '../store/tasks.ts';
import type { Team } from '../store/teams.ts';
import type { Worker } from '../store/workers.ts';
import { withNote } from '../tasks/steps.ts';
import { moveTask } from '../tasks/transitions.ts';
import { recordDeath, recordHostChange, recordStop } from '../workers/lifecycle.ts';
import { Slots, storedHost } from '../workers/placement.ts';
import { moveWorker } from '../workers/transitions.ts';
import type { Job } from './jobs.ts';
import { giveUpReviewFolder } from './reviews.ts';
import type { Uses } from './services.ts';
import type { TeamRepository } from './team-repository.ts';
import { provideWorkspace } from './workspaces/providing.ts';
import { retireWorkspace } from './workspaces/retiring.ts';

type Services = Uses<'store' | 'settings' | 'hosts' | 'paths' | 'repositories' | 'supervisor'>;

const LISTED = 20;

const some = (items: string[]) => shortList(items, LISTED);

/** What it has handed in goes on without it. */
function taskUnderWay(store: Store, { id, teamId }: Worker): Task | undefined {
  return store.board
    .involving(teamId, id)
    .find(
      ({ holderId, status, phase }) => holderId === id && status === 'in_progress' && (!phase || phase === 'preparing'),
    );
}

/** Whoever takes it next starts from the last save. Its worker's death puts it on the board. */
function passOnWork(store: Store, worker: Worker): void {
  const task = taskUnderWay(store, worker);
  const left = store.workspaces.lastOf(worker.id);
  if (!task || task.attemptOf !== null || left?.taskId !== task.id || !left.leftCommit) return;
  const saved = { base: left.base, commitId: left.leftCommit, files: [], heldBack: [], ignored: [] };
  moveTask(store, task.id, 'keep_work', {
    startsFrom: store.submissions.insert(task.id, saved, left.conflicts),
    needsWorkspace: true,
    ...withNote(task, `The host ${worker.host} is gone. What ${worker.name} did after its last turn's end is lost.`),
  });
}

function describeLoss(store: Store, team: Team, moved: [Worker, string][], stranded: Worker[]): Wording {
  const [{ host, hostTrouble } = { host: '', hostTrouble: '' }] = [...moved.map(([worker]) => worker), ...stranded];
  const tasks = stranded.flatMap((worker) => taskUnderWay(store, worker) ?? []);
  const listed = (isAttempt: boolean) =>
    some([...new Set(tasks.filter(({ attemptOf }) => isAttempt === (attemptOf !== null)).map(taskName))]);
  const jobs = stranded
    .flatMap(({ id }) => store.deliveries.owed(id))
    .filter((job) => job.owedTo === team.leadMemberId);
  const whereTo = moved.map(([{ name }, to]) => `${name} to ${to}`);
  const names = stranded.map(({ name }) => name);
  return joinWords(
    [
      `The host ${host} is gone: ${JSON.stringify(hostTrouble)}. Its workspaces are kept as of each worker's last turn's end.`,
      moved.length > 0 &&
        `${counted(moved.length, 'worker')} moved, to go on from there with a new conversation: ${some(whereTo)}.`,
      stranded.length > 0 &&
        words`Dead, with no free slot on another host of their own: ${some(names)}.${forModel(' worker_add with on_existing "reuse" and a `host` brings one back.')}`,
      listed(false) && `Back on the board, to start from the saved work: ${listed(false)}.`,
      listed(true) && `Their attempts have ended at: ${listed(true)}.`,
      jobs.length > 0 && `Left unanswered: ${some([...new Set(jobs.map((job) => publicId(job.messageId)))])}.`,
    ],
    '\n',
  );
}

/** `failure` is why their workspaces could not be put away. Call within a transaction. */
function recordLoss(services: Services, team: Team, known: Worker[], failure?: string): void {
  const { store, settings, hosts } = services;
  const workers = known.flatMap(({ id }) => store.workers.get(id) ?? []).filter((one) => one.relocation === 'leaving');
  if (workers.length === 0) return;
  const slots = new Slots(services, settings.of(team));
  const [moved, stranded]: [[Worker, string][], Worker[]] = [[], []];
  for (const worker of workers) {
    const others = worker.hosts.filter(
      (name) => name === LOCAL || (name !== worker.host && hosts.stateOf(name) !== 'gone'),
    );
    const to = failure === undefined ? slots.take(others) : undefined;
    if (to === undefined) stranded.push(worker);
    else moved.push([worker, to]);
  }
  const text = describeLoss(store, team, moved, stranded);
  const notice = postNotice(store, team.id, failure ? words`${text}\nNot all could be kept: ${failure}` : text);
  for (const [worker, to] of moved) recordHostChange(store, worker, storedHost(to));
  for (const worker of stranded) {
    passOnWork(store, worker);
    recordDeath(store, worker, `its host ${worker.host} is gone.`, { to: team.leadMemberId, messageId: notice.id });
  }
}

/** One job serves all of a team's workers on one host, so that the lead hears of it once. */
function leavingJob(services: Services, team: Team, workers: Worker[]): Job {
  const { store, repositories, supervisor } = services;
  return {
    key: `leaving ${workers.map(({ id }) => id).join(' ')}`,
    fail: (why) => recordLoss(services, team, workers, why),
    async run() {
      const home = await repositories.open(team.id);
      await Promise.all(
        workers.map(async ({ id }) => {
          await supervisor.runner(id).predecessorEnded;
          for (const workspace of store.workspaces.allOf(id)) await retireWorkspace(home, workspace);
        }),
      );
      return { record: () => recordLoss(services, team, workers) };
    },
  };
}

function arrivingJob({ store, repositories, supervisor }: Services, team: Team, worker: Worker): Job {
  const { id, host } = worker;
  const current = () => [store.workers.get(id)].find((one) => one?.relocation === 'arriving' && one.host === host);
  return {
    key: `arriving ${id} ${host}`,
    fail(why) {
      const latest = current();
      if (!latest) return;
      passOnWork(store, latest);
      recordDeath(store, latest, `its workspace could not be made on ${host ?? 'this machine'}. ${why}`);
    },
    async run(cancelled) {
      const home = await repositories.open(team.id);
      await supervisor.runner(id).predecessorEnded;
      // Its old workspace stays where it is until the new host has answered.
      await reach(home, worker);
      cancelled.throwIfAborted();
      if (worker.isIsolated) await provideWorkspace(home, worker, team.leadMemberId);
      return { record: () => void (current() && moveWorker(store, id, 'arrive')) };
    },
  };
}

async function reach({ services }: TeamRepository, worker: Worker): Promise<void> {
  if (worker.host !== null) await services.hosts.at(seatOfWorker(worker.host, worker)).link();
}

export function relocationJobs(services: Services, team: Team, workers: Worker[]): Job[] {
  const leaving = workers.filter(({ relocation }) => relocation === 'leaving');
  const onHost = (name: string | null) => leaving.filter(({ host }) => host === name);
  return [
    ...[...new Set(leaving.map(({ host }) => host))].map((host) => leavingJob(services, team, onHost(host))),
    ...workers.filter(({ relocation }) => relocation === 'arriving').map((one) => arrivingJob(services, team, one)),
  ];
}

/** What an absent worker must not hold up. Call within a transaction. */
export function relieveAbsent(store: Store, worker: Worker): void {
  if (worker.hostTrouble !== null) takeBackUnbegunTask(store, worker);
  // The folder of its review does not come along, and is made anew when that is asked for again.
  if (worker.relocation !== 'arriving' || worker.reviewId === null) return;
  if (worker.inTurn) recordStop(store, worker, { notice: `${worker.name} was stopped as it moved to another host.` });
  giveUpReviewFolder(store, store.workers.require(worker.id));
}

function takeBackUnbegunTask(store: Store, { id, teamId }: Worker): void {
  const task = store.board.heldBy(teamId, id);
  if (task?.phase !== 'preparing' || task.assigneeId !== null || task.attemptOf !== null) return;
  if (store.workspaces.lastOf(id)?.taskId !== task.id) moveTask(store, task.id, 'requeue');
}
