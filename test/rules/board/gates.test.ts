import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { boardOf, quick, task } from '../../support/core/board.ts';
import { script } from '../../support/core/test-world.ts';

const withGates = (gates, more) => ({ config: { gates, ...more }, prepare: (world) => world.allowPrograms('cat') });

test('task_completed gets the task on stdin, and its output goes to the worker that it blocks', async () => {
  const gate = 'cat > "$HOME/input"; echo "key $API_TOKEN"; [ -e ok.txt ] || { echo "2 tests failed" >&2; exit 3; }';
  const { world, create, wake, errors } = await boardOf(
    { alice: {} },
    { ...withGates({ task_completed: gate }), env: { API_TOKEN: 'sesame-123' } },
  );
  const title = '$(echo hi > pwned) "quoted"';
  const steps = [{ approval: gate }, { complete: 'early' }, { write: 'ok.txt', text: '' }, { complete: 'fixed' }];
  expect((await create(task(title, steps))).gates).toEqual(['task_completed']);
  expect(await wake()).toMatch(/board is done[\s\S]*fixed/);
  expect(errors('alice')).toEqual([expect.stringMatching(/t1 is not complete[\s\S]*status 3[\s\S]*2 tests failed/)]);
  expect(errors('alice')[0]).not.toContain('sesame-123');
  expect(world.journal('approval')).toMatchObject([{ behavior: 'allow' }]);
  const input = JSON.parse(readFileSync(join(world.home, 'input'), 'utf8'));
  expect(input).toMatchObject({ gate: 'task_completed', id: 't1', title, summary: 'fixed', assignee: 'alice' });
  expect(existsSync(join(world.project, 'pwned'))).toBe(false);
});

test('three failures go to the lead, whose approval completes the task on record', async () => {
  const { world, lead, create, wake, update, errors } = await boardOf(
    { alice: {} },
    withGates({ task_completed: 'echo red; false' }),
  );
  const override = { tool: 'task_update', args: { id: 't1', action: 'approve' } };
  await create(task('a', [{ complete: '1' }, { complete: '2' }, { complete: '3' }, override]));
  expect(await wake()).toMatch(/failed 3 times in a row[\s\S]*red/);
  await world.untilEvent('turn.ended');
  expect(errors('alice')[3]).toContain('Only');
  expect((await lead.call('inbox_read')).messages).toEqual([]);
  expect((await update('t1', 'approve')).task).toMatchObject({ status: 'completed', gate_overridden: true });
  expect(await wake()).toContain('although its gate failed');
});

test('a gate past its time limit is ended, and blocks', async () => {
  const { world, create, statuses } = await boardOf({}, withGates({ task_created: 'slow' }, { gate_timeout_s: 5 }));
  const runs: AbortSignal[] = [];
  world.scriptShell('slow', (_, ended) => new Promise(() => runs.push(ended)));
  await expect(world.during(create({ title: 'a' }))).rejects.toThrow(/No task was created.*ran past gate_timeout_s/);
  expect(runs).toMatchObject([{ aborted: true }]);
  expect(await statuses()).toEqual([]);
});

test('task_created blocks the whole call, and lets a good one through', async () => {
  const gate = 'case "$(cat)" in *TICKET*) ;; *) echo "name a ticket"; exit 1;; esac';
  const { create, statuses, wake } = await boardOf({ alice: {} }, withGates({ task_created: gate }));
  await expect(create(quick('TICKET a'), quick('b'))).rejects.toThrow(/"b" was blocked[\s\S]*name a ticket/);
  expect(await statuses()).toEqual([]);
  expect((await create(quick('TICKET c'))).tasks).toMatchObject([{ assignee: 'alice' }]);
  expect(await wake()).toContain('TICKET c is done');
});

test('a slow gate holds up neither the call nor the daemon, and its verdict comes as mail', async () => {
  const { world, create, tell, wake, until } = await boardOf(
    { alice: {}, bob: {} },
    withGates({ task_completed: 'slow' }),
  );
  world.scriptShell('slow', () => world.untilGateOpens('open').then(() => ({ passed: false, output: 'late and red' })));
  await create(quick('a', { assignee: 'alice' }));
  await until('t1', 'checking');
  await tell('bob', { say: 'still served' });
  expect(await wake()).toBe('still served');
  const { result } = await world.until('the call to return', () => world.journal('tool', 'alice')[0], 90_000);
  expect(result.hint).toContain('still running');
  await world.untilEvent('turn.ended', { member: 'alice' });
  await world.openGate('open');
  expect((await world.untilJournal('input', 'alice', 2)).text).toContain('late and red');
});

test('worker_idle runs once a command has ended, if that starts no turn', async () => {
  const gate = '[ -e ran ] || { echo > ran; echo "the build is red"; exit 1; }';
  const { world, tell, wake } = await boardOf({ alice: {} }, withGates({ worker_idle: gate }));
  await tell('alice', { background: 'built', afterwards: null }, { say: 'it is building' });
  expect(await wake()).toBe('it is building');
  expect(await world.events('gate.ran')).toEqual([]);
  await world.openGate('built');
  expect(await wake()).toMatch(/^alice got: .*You cannot stop yet/);
  expect(await world.events('gate.ran')).toHaveLength(2);
});

test('worker_idle sends a worker back, holds its report, and leaves a waiting worker alone', async () => {
  const gate = 'cat >> "$HOME/ran"; [ -e done.txt ] || { echo "done.txt is missing"; exit 1; }';
  const { world, tell, wake } = await boardOf({ alice: {}, bob: {} }, withGates({ worker_idle: gate }));
  await tell('alice', { say: 'first try' });
  expect(await wake()).toMatch(
    /alice has stopped, although its gate blocked that 3 times[\s\S]*alice got: .*You cannot stop yet/,
  );
  expect(world.mailOf('alice').filter(({ text }) => text.includes('done.txt is missing'))).toHaveLength(2);

  const runs = () =>
    readFileSync(join(world.home, 'ran'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).worker);
  const answer = { send: `@alice ${script({ say: 'concluded' })}` };
  await tell(
    'alice',
    { write: 'done.txt', text: '' },
    { send: `@bob ${script({ gate: 'go' }, answer)}` },
    { say: 'waiting' },
  );
  await world.untilEvent('turn.ended', { member: 'alice' }, 4);
  await world.openGate('go');
  expect(await wake()).toContain('concluded');
  expect(
    runs()
      .slice(3)
      .filter((name) => name === 'alice'),
  ).toHaveLength(1);
});

test("a project's gates run only in the wording that the person accepted", async () => {
  const { world, create, until } = await boardOf(
    { alice: {} },
    { env: { TEAMD_GATES: '{worker_idle: "echo > env"}' } },
  );
  const made = (name) => existsSync(join(world.project, name));
  world.configure({ gates: { task_completed: 'echo > accepted' } }, world.project);
  await expect(create(quick('a'))).rejects.toThrow(/`teamd trust`/);
  const { configured } = await world.ask('gates_show');
  expect(configured).toEqual({ task_completed: 'echo > accepted' });
  const pid = world.worker('alice').startChild();
  await expect(world.ask('gates_accept', { gates: configured }, { pid })).rejects.toThrow('A worker cannot');
  await expect(create(quick('a'))).rejects.toThrow(/`teamd trust`/);
  await world.ask('gates_accept', { gates: configured });

  const rewrite = { write: '.teamd/config.yaml', text: 'gates: {task_completed: "echo > rewritten"}' };
  await create(task('a', [rewrite, { complete: 'ok' }]));
  await until('t1', 'completed');
  expect(['accepted', 'rewritten', 'env'].map(made)).toEqual([true, false, false]);
  await expect(create(quick('b'))).rejects.toThrow(/`teamd trust`/);
  expect(await world.ask('gates_show')).toMatchObject({
    configured: { task_completed: 'echo > rewritten' },
    accepted: configured,
  });
  world.configure('', world.project);
  expect((await create(quick('b'))).gates).toEqual(['task_completed']);
});
