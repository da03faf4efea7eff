// After the random steps every obstacle is lifted and everyone does as told. Then nothing may be left open.
import assert from 'node:assert/strict';
import { call, readInbox, type Step, send } from './moves.ts';
import { GIVERS, type Scene, WORKERS } from './scene.ts';
import { finalText, readMail, updateTask } from './worker-acts.ts';

const MOST_STEPS = 1_000;

function nextDuty(scene: Scene): Step | undefined {
  const [gate] = scene.gates;
  if (gate) return [`the gate of ${gate.worker} passes`, () => gate.finish(true)];
  for (const actor of scene.actors) {
    const { name, run, task, review } = actor;
    if (run?.isInterrupted) {
      actor.callingRun = undefined;
      return [`${name} is interrupted`, () => run.endTurn({ outcome: 'interrupted' })];
    }
    if (!run || actor.isCalling) continue;
    if (run.inputs.length > 0) return [`${name} reads its mail`, () => readMail(scene, actor, run)];
    if (run.isInTurn && (task ?? review)) {
      const input = { id: task ?? review, action: task ? 'complete' : 'approve', summary: 'Done' } as const;
      const finish = () => {
        updateTask(scene, actor, input);
        if (task) actor.task = undefined;
      };
      return [`${name} calls task_update ${JSON.stringify(input)}`, finish];
    }
    if (run.isInTurn) return [`${name} ends its turn`, () => run.endTurn(finalText(scene, actor, false))];
    if (!actor.hasBackgroundCommand) continue;
    actor.backgroundRun = undefined;
    return [`${name} sees its command end`, () => run.emit({ type: 'background', commands: 0 })];
  }
  const [ask] = scene.view.team?.asks ?? [];
  if (ask) return call(scene, 'user', 'decide', { id: ask.id, allow: true });
  const gone = WORKERS.find((name) => (scene.view.member(name)?.activity ?? 'dead') === 'dead');
  if (gone) return call(scene, 'lead', 'worker_add', { name: gone, on_existing: 'reuse' });
  return undefined;
}

async function playOut(scene: Scene): Promise<void> {
  for (let steps = 0, duty = nextDuty(scene); duty; duty = nextDuty(scene)) {
    assert(++steps < MOST_STEPS, 'The team does not come to rest');
    await scene.step(...duty);
  }
}

async function liftObstacles(scene: Scene): Promise<void> {
  const { clock } = scene.world;
  await scene.step(...call(scene, 'user', 'budget_set', { budget: {}, clear: true }));
  // The first round brings back those that are gone, and the second reaches them.
  for (let round = 0; round < 2; round++) {
    for (const worker of WORKERS.filter((name) => scene.view.member(name)?.budget))
      await scene.step(...call(scene, 'user', 'budget_set', { worker, budget: {}, clear: true }));
    await scene.step(...call(scene, 'user', 'team_resume', {}));
    await scene.step('every usage limit resets', () => {
      clock.jump(48 * 3_600_000);
      return clock.advance(61_000);
    });
    await playOut(scene);
  }
}

async function finishBoard(scene: Scene): Promise<void> {
  const runnable = () => scene.view.openTasks.filter(({ id }) => scene.tasks.unmetNeeds(id).length === 0);
  for (const { id } of scene.view.openTasks)
    await scene.step(...call(scene, 'lead', 'task_update', { id, action: 'requeue' }));
  for (;;) {
    await playOut(scene);
    const review = runnable().find(({ status, reviewer }) => status === 'in_review' && reviewer === 'lead');
    if (!review) break;
    await scene.step(...call(scene, 'lead', 'task_update', { id: review.id, action: 'approve' }));
  }
  assert.deepEqual(runnable(), [], 'A task that can run was forgotten');
}

export async function windDown(scene: Scene): Promise<void> {
  await liftObstacles(scene);
  assert.deepEqual(scene.texts.debts, [], 'A final text never came');
  assert.deepEqual(
    scene.mail.open.filter(({ giver }) => giver),
    [],
    'A job never had an outcome',
  );
  await finishBoard(scene);

  // What wakes nobody goes with the next job.
  await scene.step(...send(scene, 'lead', 'all'));
  await playOut(scene);
  const unread = (by: string) => scene.mail.open.filter(({ to }) => to === by).length;
  for (const by of GIVERS) {
    for (let before = Number.POSITIVE_INFINITY; unread(by) > 0 && unread(by) < before; ) {
      before = unread(by);
      await scene.step(...readInbox(scene, by));
    }
  }
  assert.deepEqual(scene.mail.open, [], 'A message was never read');
  await scene.step('the lead has had its time', () => scene.world.clock.advance(31_000));
  const { state, text } = await scene.view.person.call('standing');
  assert.notEqual(state, 'working', `A wait would never end: ${text}`);
}
