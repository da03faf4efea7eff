// The state of a task that waits for one member, or that no worker may take.
import type { State } from '@teamd/shared/operations/state';
import { directs, type Member } from '../store/members.ts';
import type { Store } from '../store/store.ts';
import type { Task } from '../store/tasks.ts';
import type { Worker } from '../store/workers.ts';
import { suits } from '../tasks/handout.ts';
import { setbackOf } from '../tasks/setback.ts';
import type { TaskWait } from '../tasks/wait.ts';
import { causeOf, givenUp, quotedEnd, saying, states } from '../teams/worker-state.ts';
import { isBusyWith, type Wait } from '../workers/wait.ts';
import { decisionOn } from './board.ts';
import type { Scene } from './task-state.ts';

const { running, waiting, stuck } = states;

function underWay(store: Store, task: Task, { name }: Member): State {
  if (task.status === 'in_review') {
    const label = `review by ${name}`;
    return task.escalation === 'unasked' ? waiting(label, `It waits for ${name} to be free.`) : running(label);
  }
  const setback = setbackOf(store, task);
  return running(setback?.label ?? 'in progress', setback?.reason);
}

function withWorker(scene: Scene, task: Task, worker: Worker, wait: Wait | undefined): State {
  const own = scene.ofWorker(worker);
  if (task.status === 'pending' && wait?.for !== 'revival' && !suits(task, worker)) {
    const why = worker.isLeaving ? 'is leaving' : 'has no worktree of its own, which this task needs';
    return stuck('no worker for it', `It is meant for ${worker.name}, who ${why}.`, 'Assign it to another worker.');
  }
  if (wait?.for === 'revival' && own) return { ...own, kind: 'stuck', label: `worker ${own.label}` };
  const hasStopped = !isBusyWith(wait) && wait?.for !== 'resumption';
  if (hasStopped && task.escalation === 'lead_told')
    return { ...givenUp(scene.store, worker, task), cause: causeOf(worker) };
  const isItsTurn = task.escalation !== 'unasked';
  return own && (isItsTurn || own.cause) ? own : underWay(scene.store, task, worker);
}

export function withMember(scene: Scene, task: Task, wait: Extract<TaskWait, { for: 'member' }>): State {
  const { store } = scene;
  const { member, itsWait, isSilent } = wait;
  const { name } = member;
  if (directs(member)) {
    const state = decisionOn(store, task, member);
    const isLeadsTurn = member.kind === 'lead' && scene.mayLeadAct();
    if (!isLeadsTurn) return state;
    return { ...state, kind: 'waiting', label: task.status === 'in_review' ? 'review by lead' : 'with the lead' };
  }
  const worker = store.workers.get(member.id);
  if (worker) return withWorker(scene, task, worker, itsWait);
  if (isSilent) {
    const remedy = `Look at its terminal, write to it with ${saying(member)}, or requeue the task.`;
    return stuck('no answer', `It waits for ${name}, who has gone silent.`, remedy, causeOf(member));
  }
  if (task.status === 'pending') return waiting(`offered to ${name}`, `It waits for ${name} to claim it.`);
  return task.actorId === member.id
    ? underWay(store, task, member)
    : waiting(`waits for ${name}`, `It waits for ${name}'s answer.`);
}

export function withoutTaker({ store, team, view: { workers }, ofWorker }: Scene, task: Task, waits: string): State {
  const hasRole = ({ role }: { role: string | null }) => task.role !== null && role?.toLowerCase() === task.role;
  const joined = store.joined.inTeam(team.id).find((one) => hasRole(one) && !task.declinedBy.includes(one.id));
  if (joined) return waiting('ready', `It waits for ${joined.name} to be free.`);
  const absent = workers.find((worker) => suits(task, { ...worker, state: 'running' }));
  const itsState = absent && ofWorker(absent);
  if (itsState) return { ...itsState, label: `worker ${itsState.label}`, reason: `${waits} ${itsState.reason}` };
  const isUnknown = task.role !== null && !workers.some(hasRole);
  const declined =
    task.declinedBy.length > 0 && task.notes ? ` From earlier tries: ${quotedEnd(task.shownNotes ?? task.notes)}.` : '';
  return stuck(
    isUnknown ? 'nobody has its role' : 'no worker for it',
    `${waits} The team has none that can take it.${declined}`,
    'Have the lead add such a worker, or assign the task to one that the team has.',
    declined ? undefined : `role ${task.role} ${task.needsWorkspace}`,
  );
}
