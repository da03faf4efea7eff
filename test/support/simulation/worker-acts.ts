// What a worker's model can do, and what the simulation then expects of the core.
import type { ArgumentsOf, OperationName, OutputOf } from '@teamd/shared/operations/table';
import type { Mail, WorkerRun } from '../core/worker-run.ts';
import type { Actor } from './actor.ts';
import type { Job } from './mail-ledger.ts';
import type { Scene } from './scene.ts';
import { taskAskedIn } from './task-ledger.ts';
import type { Debt } from './text-ledger.ts';

function learn(scene: Scene, actor: Actor, { id, text }: Mail): void {
  scene.mail.noteShown(id, actor.name);
  scene.tasks.checkNotClosed(text, `was shown to ${actor.name}`);
  const job = scene.mail.job(id, actor.name);
  if (job) actor.jobs.add(job);
  for (const cause of scene.causes.get(id) ?? []) actor.causes.add(cause);
  const asked = taskAskedIn(text);
  if (text.startsWith('Task ')) actor.task = asked;
  if (text.startsWith('Review ')) actor.review = asked;
  if (asked && asked === actor.task) actor.isOnTask = true;
  if (new RegExp(` ${actor.task} .*Do no more on it`).test(text)) actor.task = undefined;
}

export async function readMail(scene: Scene, actor: Actor, run: WorkerRun): Promise<void> {
  if (!run.isInTurn) run.beginTurn();
  // The core ends the process of a paused worker as its turn begins.
  await scene.world.settle();
  if (!run.ended.aborted) for (const mail of run.receive()) learn(scene, actor, mail);
}

/** The call may last for many steps, as one that waits for a gate does. */
export function callTool<Name extends OperationName>(
  scene: Scene,
  actor: Actor,
  [tool, args]: [Name, ArgumentsOf<Name>],
  onResult: (result: OutputOf<Name>) => void = () => {},
): void {
  const { run } = actor;
  if (!run) return;
  actor.callingRun = run;
  const call = run.call(tool, args).finally(() => {
    if (actor.callingRun === run) actor.callingRun = undefined;
  });
  scene.attempt(call.then(onResult), () => run.ended.aborted);
}

export function updateTask(scene: Scene, actor: Actor, input: ArgumentsOf<'task_update'>): void {
  const { id, action } = input;
  const held = scene.view.tasks.get(id ?? '');
  // It works no more on a task that it hands in, whatever the checks then say.
  if (action === 'complete' && id === actor.task && held?.assignee === actor.name) actor.task = undefined;
  if (id === actor.review) actor.review = undefined;
  callTool(scene, actor, ['task_update', input], ({ task }) => {
    if (action === 'claim' && task.assignee === actor.name) actor.task = task.id;
    else if (task.id === actor.task && action !== 'edit') actor.task = undefined;
    const known = scene.tasks.known.get(task.id);
    if (known && input.depends_on) known.needs = [input.depends_on].flat();
  });
}

const stands = ({ state, isCalledOff }: Job) => !isCalledOff && ['seen', 'answered', 'unanswered'].includes(state);

function creatorOwed({ view, tasks }: Scene, { name, task: id = '', isOnTask }: Actor): string | undefined {
  const task = view.tasks.get(id);
  const creator = tasks.known.get(id)?.creator ?? name;
  const isPlanning = view.member(name)?.access === 'read-only';
  const isOpen = isOnTask && task?.status === 'in_progress' && task.assignee === name;
  const canAnswer = creator === 'user' || (creator !== name && (view.member(creator)?.activity ?? 'dead') !== 'dead');
  if (!isOpen || isPlanning) return undefined;
  return canAnswer ? creator : 'lead';
}

/** Who must get the words with which this turn ends, and in whose report. */
function owedFor(scene: Scene, actor: Actor): Omit<Debt, 'text' | 'author'>[] {
  // A teammate's words go into a report only until that is sent. The worker's own go to the giver however late.
  const jobs = actor.allCauses.filter((job) => stands(job) && (job.to === actor.name || job.state === 'seen'));
  const creator = creatorOwed(scene, actor);
  return [
    ...jobs.map(({ id, giver, to }) => ({ to: giver, reporter: to, job: id })),
    ...(creator ? [{ to: creator, reporter: actor.name, job: String(actor.task) }] : []),
  ];
}

/** Words that occur once, and are too long to be taken for a sign-off. */
export function finalText(scene: Scene, actor: Actor, isQuestion: boolean): string {
  const finding = `Finding ${scene.nextNumber()} of ${actor.name} is something that nobody else has seen or will say again`;
  actor.lastText = `${finding}${isQuestion ? ', so shall I go on?' : '.'}`;
  scene.story.push(`    says "${actor.lastText}"`);
  for (const debt of owedFor(scene, actor)) scene.texts.owe({ ...debt, text: actor.lastText, author: actor.name });
  return actor.lastText;
}
