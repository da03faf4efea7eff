// Random moves of a lead and three workers, on the daemon's own handlers, board and store. No process is started.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as settled } from 'node:timers/promises';
import { TeamdError } from '@teamd/shared/errors';
import { homePaths } from '@teamd/shared/paths';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { SettingsReader } from '../../../packages/daemon/src/config/settings.ts';
import { TeamSettings } from '../../../packages/daemon/src/config/team-settings.ts';
import { Mailboxes, newHandoverId } from '../../../packages/daemon/src/mail/handovers.ts';
import { createTasks } from '../../../packages/daemon/src/operations/create-tasks.ts';
import { updateTask } from '../../../packages/daemon/src/operations/update-task.ts';
import { openStore } from '../../../packages/daemon/src/store/store.ts';
import { systemClock } from '../../../packages/daemon/src/support/clock.ts';
import { RetryQueue } from '../../../packages/daemon/src/support/retry-queue.ts';
import { Board } from '../../../packages/daemon/src/tasks/board.ts';
import { recordDeath } from '../../../packages/daemon/src/workers/lifecycle.ts';
import { Supervisor } from '../../../packages/daemon/src/workers/supervisor.ts';
import { forAllAsync } from '../../support/seeded.ts';

const NAMES = ['ann', 'ben', 'cy'];
const MOST_TASKS = 7;

function startDaemonParts() {
  const home = mkdtempSync(join(tmpdir(), 'teamd-'));
  const paths = homePaths(home);
  const faults = [];
  const log = { write() {}, error: (what, error) => faults.push(`${what}: ${error.stack}`) };
  const store = openStore(paths.store, log, systemClock);
  const reader = new SettingsReader(paths);
  // With no lead's environment, the supervisor launches nothing.
  const context = {
    store,
    paths,
    log,
    reader,
    steps: new RetryQueue(log, systemClock),
    clock: systemClock,
    settings: new TeamSettings(reader, undefined),
  };
  const supervisor = new Supervisor(context);
  const board = new Board({ ...context, supervisor });
  onTestFinished(async () => {
    await Promise.all([board.stop(), supervisor.stop()]);
    store.close();
    rmSync(home, { recursive: true });
  });
  return { ...context, supervisor, board, faults };
}

/** One team. It keeps its own account of the graph, and of what each worker has been told to do. */
class Game {
  /** By id: `{needs, file, isDone, isCancelled}`. */
  tasks = new Map();

  constructor(parts, name) {
    const { store, paths } = parts;
    this.parts = parts;
    this.team = store.teams.create({ name, project: join(paths.home, name), cwd: paths.home, leadId: null });
    this.workers = NAMES.map((worker) => {
      const { id } = store.workers.add(this.team.id, worker, {
        adapter: 'claude-code',
        cwd: paths.home,
        env: '{}',
        access: 'edit',
      });
      store.workers.update(id, { state: 'running' });
      return { id, name: worker, job: undefined };
    });
  }

  /** Resolves with nothing if the call is refused. */
  async call(handler, input, worker) {
    const caller = { project: this.team.project, role: worker ? 'worker' : 'user', workerId: worker?.id };
    try {
      return await handler(input, { ...this.parts, caller, commit: this.parts.store.transaction });
    } catch (error) {
      if (!(error instanceof TeamdError) || error.code === 'store') throw error;
    }
  }

  async create(graph) {
    const known = [...this.tasks.keys()];
    const tasks = graph.map(({ needs, file, ...people }, index) => {
      // Later entries and earlier tasks, so that there is no cycle and the order of the entries is of no help.
      const candidates = [...known, ...graph.map((_, other) => `n${other}`).slice(index + 1)];
      const depends_on = candidates.length > 0 ? needs.map((pick) => candidates[pick % candidates.length]) : [];
      return { title: `n${index}`, depends_on, files: file && [file], ...people };
    });
    const made = (await this.call(createTasks, { tasks }))?.tasks ?? [];
    const idOf = (name) => made.find(({ title }) => title === name)?.id ?? name;
    for (const [index, { id }] of made.entries()) {
      this.tasks.set(id, { needs: tasks[index].depends_on.map(idOf), file: graph[index].file });
    }
  }

  async update(input, worker) {
    if (worker && !this.row(worker).inTurn) return;
    const { task } = (await this.call(updateTask, input, worker)) ?? {};
    if (!task) return;
    const known = this.tasks.get(task.id);
    known.needs = input.depends_on ?? known.needs;
    known.isCancelled = task.status === 'cancelled';
    known.isDone = task.status === 'completed';
    if (known.isDone) expect(this.unmetNeeds(task.id), `${task.id} was completed early`).toEqual([]);
    if (worker && input.action === 'claim') worker.job = task.id;
    else if (worker?.job === task.id) worker.job = undefined;
  }

  row = ({ id }) => this.parts.store.workers.get(id);
  unmetNeeds = (id) => this.tasks.get(id).needs.filter((needed) => !this.tasks.get(needed).isDone);

  /** Starts a turn, or goes on with one, and shows the worker its mail. */
  wake(worker) {
    const { store } = this.parts;
    if (this.row(worker).state !== 'running') return;
    const mail = new Mailboxes(store, [this.row(worker)]);
    const letters = [...mail.waiting(1_000)];
    const handover = newHandoverId();
    store.transaction(() => mail.lease(letters, handover, worker.name));
    mail.see(handover);
    store.workers.update(worker.id, { inTurn: 1 });
    for (const { message } of letters) {
      worker.job = /^Task (t\d+):/.exec(message.text)?.[1] ?? worker.job;
      if (new RegExp(` ${worker.job} .*Do no more on it`).test(message.text)) worker.job = undefined;
    }
  }

  rest(worker) {
    const { store } = this.parts;
    store.transaction(() => {
      store.workers.update(worker.id, { inTurn: 0 });
      new Mailboxes(store, [this.row(worker)]).release();
      store.events.about(this.row(worker), 'turn.ended');
    });
  }

  die(worker) {
    recordDeath(this.parts.store, this.row(worker), 'it was killed');
    worker.job = undefined;
  }

  revive(worker) {
    this.parts.store.workers.update(worker.id, { state: 'running' });
    this.parts.store.events.about(this.row(worker), 'worker.ready');
  }

  async check() {
    await settled();
    const working = this.workers.filter((worker) => this.row(worker).inTurn);
    for (const worker of working) this.wake(worker);
    const jobs = working.flatMap(({ job }) => job ?? []);
    const files = jobs.flatMap((id) => this.tasks.get(id).file ?? []);
    expect(jobs, 'a task runs twice at once').toEqual([...new Set(jobs)]);
    expect(files, 'two tasks on one file run at once').toEqual([...new Set(files)]);
    for (const id of jobs) {
      expect(this.unmetNeeds(id), `${id} runs before its dependencies`).toEqual([]);
      expect(this.tasks.get(id), `${id} runs though it is over`).not.toMatchObject({ isDone: true });
      expect(this.tasks.get(id), `${id} runs though it is over`).not.toMatchObject({ isCancelled: true });
    }
    expect(this.parts.faults).toEqual([]);
    return jobs.length;
  }

  /** The lead takes everything back, and from then on everyone does as told. */
  async playOut() {
    for (const worker of this.workers) this.revive(worker);
    for (const id of this.tasks.keys()) await this.update({ id, action: 'requeue' });
    for (let round = 0; round <= this.tasks.size; round++) {
      for (const worker of this.workers) this.rest(worker);
      await settled();
      for (const worker of this.workers) this.wake(worker);
      await this.check();
      for (const worker of this.workers.filter(({ job }) => job)) {
        const id = worker.job;
        await this.update({ id, action: 'complete', summary: 'Done' }, worker);
        await this.update({ id, action: 'approve' });
      }
    }
  }
}

const name = fc.constantFrom(...NAMES);
const rarely = (arbitrary) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 2 }, arbitrary);
const id = fc.integer({ min: 1, max: MOST_TASKS }).map((number) => `t${number}`);
const entry = fc.record({
  needs: fc.array(fc.nat(20), { maxLength: 2 }),
  file: rarely(fc.constantFrom('a.ts', 'b.ts')),
  assignee: rarely(name),
  reviewer: rarely(name),
});
const graph = fc.array(entry, { minLength: 1, maxLength: MOST_TASKS });
const withSummary = (...actions) => fc.record({ action: fc.constantFrom(...actions), summary: fc.constant('Why') });
const change = fc.oneof(
  withSummary('complete', 'requeue', 'cancel', 'approve', 'reject'),
  fc.record({ action: fc.constantFrom('claim', 'requeue', 'edit'), assignee: name }),
  fc.record({ action: fc.constant('edit'), depends_on: fc.array(id, { maxLength: 2 }) }),
);
const move = fc.oneof(
  { weight: 6, arbitrary: fc.record({ by: name, does: fc.constantFrom('wake', 'wake', 'rest') }) },
  {
    weight: 4,
    arbitrary: fc.record({ by: name, toOwnTask: withSummary('complete', 'complete', 'requeue', 'approve', 'reject') }),
  },
  { weight: 2, arbitrary: fc.record({ by: name, id: rarely(id), input: fc.constant({ action: 'claim' }) }) },
  { weight: 4, arbitrary: fc.record({ by: rarely(name), id, input: change }) },
  fc.record({ by: name, does: fc.constantFrom('die', 'revive', 'revive') }),
  fc.record({ graph: fc.array(entry, { minLength: 1, maxLength: 2 }) }),
);

test('no task runs before its dependencies or twice at once, and every task that can run is completed', async () => {
  const parts = startDaemonParts();
  let games = 0;
  let sideBySide = 0;
  await forAllAsync(
    [graph, fc.array(move, { maxLength: 60, size: 'max' })],
    async (first, moves) => {
      const game = new Game(parts, `team${++games}`);
      await game.create(first);
      for (const { by, does, id, input, toOwnTask, graph } of moves) {
        const worker = game.workers.find((one) => one.name === by);
        if (graph) await game.create(graph);
        else if (does) game[does](worker);
        else await game.update(toOwnTask ?? { id, ...input }, worker);
        if ((await game.check()) > 1) sideBySide++;
      }
      await game.playOut();
      const forgotten = [...game.tasks].filter(
        ([id, task]) => !task.isDone && !task.isCancelled && game.unmetNeeds(id).length === 0,
      );
      expect(forgotten).toEqual([]);
    },
    150,
  );
  expect(sideBySide).toBeGreaterThan(0);
}, 180_000);
