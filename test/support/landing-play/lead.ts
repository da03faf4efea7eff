// What the lead does.
import { pickWeighted } from './dice.ts';
import { TARGET } from './person.ts';
import type { Scene } from './scene.ts';
import type { Worker } from './worker.ts';

/** It is not waited for, since it may wait for a gate that the play holds. */
export function call(scene: Scene, name, input) {
  scene.tell(`the lead calls ${name} ${JSON.stringify(input)}`);
  const answer = scene.lead.relay.call(name, input);
  scene.expectAnswer('the lead', answer);
  return answer;
}

const update = (scene: Scene, id: string | undefined, action: string, more = {}) =>
  void (id && call(scene, 'task_update', { id, action, ...more }));

const present = (scene: Scene) => scene.workers.filter((worker) => !scene.removed.has(worker));
const anyOpen = (scene: Scene) => scene.random.pick(scene.openTasks)?.id;

export function createTask(scene: Scene): void {
  const { random } = scene;
  const reviewer = random.chance(0.15) && random.pick(['lead', ...present(scene).map(({ name }) => name)]);
  call(scene, 'task_create', { title: `Work ${scene.story.length}`, ...(reviewer && { reviewer }) });
}

export function merge(scene: Scene, input: { into?: string; squash?: boolean; dry_run?: boolean }) {
  const answer = call(scene, 'work_merge', input);
  if (!input.dry_run) scene.belongings.allowMerge(input.into ?? TARGET, answer);
  return answer;
}

export function removeWorker(scene: Scene, worker: Worker): void {
  scene.removed.add(worker);
  worker.leave();
  call(scene, 'worker_remove', { name: worker.name });
}

export function reuseWorker(scene: Scene, worker: Worker): void {
  scene.removed.delete(worker);
  call(scene, 'worker_add', { name: worker.name, on_existing: 'reuse' });
}

const acts = {
  cancel: (scene) => update(scene, anyOpen(scene), 'cancel'),
  requeue(scene) {
    const assignee = scene.random.chance(0.5) && scene.random.pick(present(scene)).name;
    update(scene, anyOpen(scene), 'requeue', assignee ? { assignee } : {});
  },
  remove(scene) {
    if (present(scene).length > 1) removeWorker(scene, scene.random.pick(present(scene)));
  },
  merge: (scene) => void merge(scene, { squash: scene.random.chance(0.3) }),
  mergeInto(scene) {
    const into = scene.random.pick([TARGET, 'side', `new-${scene.story.length}`]);
    merge(scene, { into, squash: scene.random.chance(0.3) });
  },
  dryRun: (scene) => void merge(scene, { dry_run: true, squash: scene.random.chance(0.3) }),
} satisfies Record<string, (scene: Scene) => void>;

export function leadActs(scene: Scene): void {
  const name = pickWeighted(scene.random, { cancel: 3, requeue: 3, remove: 2, merge: 4, mergeInto: 2, dryRun: 1 });
  scene.count(`lead ${name}`);
  acts[name](scene);
}

export function override(scene: Scene, id: string): void {
  scene.count('lead override');
  scene.ledger.overridden.add(id);
  update(scene, id, 'approve');
}

/** What the lead has been asked for, and the team waits for. */
export function dutiesOf(scene: Scene): (() => void)[] {
  const { random, stuck, isWindingDown } = scene;
  const reviews = scene.openTasks.filter(
    ({ status, reviewer, waits_for }) =>
      status === 'in_review' &&
      (reviewer === 'lead' || waits_for?.includes('max_rejections')) &&
      !/queue|gate/.test(waits_for ?? ''),
  );
  return [
    ...reviews.map(
      ({ id }) =>
        () =>
          update(scene, id, isWindingDown || random.chance(0.7) ? 'approve' : 'reject', { summary: 'Seen' }),
    ),
    ...[...stuck].map((id) => () => {
      stuck.delete(id);
      update(scene, id, 'requeue');
    }),
  ];
}
