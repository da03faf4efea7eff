// Each reason for waiting, as the operations behind the page, `top`, `status` and `why` give it.
import { stripVTControlCharacters } from 'node:util';
import { explain } from '@teamd/shared/states';
import { expect, test } from 'vitest';
import { taskRows } from '../../../packages/cli/src/top/view/tasks.ts';
import { attachTo } from '../../support/core/attaching.ts';
import { attemptingTeam } from '../../support/core/attempts.ts';
import { teamByHand } from '../../support/core/by-hand.ts';
import { joinAs } from '../../support/core/members.ts';
import { teamOnHosts } from '../../support/core/on-hosts.ts';
import { heldGates, repositoryOf } from '../../support/core/repository.ts';
import { teamWithNoLead } from '../../support/core/standing.ts';
import type { CoreWorld } from '../../support/core/world.ts';

const holding = (text = '') => expect.stringContaining(text);
const REFUSED = { outcome: 'failed', cause: 'login', detail: 'OAuth token has been revoked' } as const;

/** Fails unless every view is given the same, and what is held up is listed. */
async function stateOf(world: CoreWorld, id = 't1') {
  const { state } = await world.ask('why_task', { id });
  expect((await world.ask('task_states', { ids: [id] })).states[id]).toEqual(state);
  expect((await world.ask('task_detail', { id })).task.state).toEqual(state);
  const list = await world.ask('task_list');
  const [team] = (await world.ask('overview')).teams;
  const board = { ...list, ...(await world.ask('task_states', { ids: list.tasks.map((task) => task.id) })) };
  const inTop = stripVTControlCharacters(taskRows(board, team, { width: 2_000, isDetailed: true }).join('\n'));
  expect(inTop).toMatch(new RegExp(`${id} +. ${state.label}`));
  expect(inTop).toContain(explain(state));
  const listed = (await world.ask('holdups')).holdups.find(({ tasks }) => tasks.includes(id));
  expect(listed?.state.cause).toBe(state.cause);
  if (state.kind === 'stuck' || state.kind === 'needs_person') expect([listed, state.remedy]).not.toContain(undefined);
  return state;
}

async function memberOf(world: CoreWorld, name: string) {
  const member = (await world.ask('overview')).teams[0]?.members.find((one) => one.name === name);
  const { state = member?.state } = (await world.status()).teams[0]?.workers.find((one) => one.name === name) ?? {};
  expect(state).toEqual(member?.state);
  return member;
}

/** ann is in her turn on t1, and t2 waits for her. */
async function atWork(options = {}) {
  const team = await teamWithNoLead({ ann: {} }, options);
  await team.world.ask('task_create', { tasks: [{ title: 'one' }, { title: 'two' }] });
  return { ...team, run: await team.begin('ann') };
}

test('work that runs or waits its turn holds nothing up', async () => {
  const { world, run } = await atWork();
  await world.ask('task_create', { title: 'three', depends_on: ['t1'] });
  expect(await stateOf(world)).toEqual({ kind: 'running', label: 'in progress' });
  expect(await stateOf(world, 't2')).toEqual({
    kind: 'waiting',
    label: 'ready',
    reason: 'It waits for ann to be free.',
  });
  expect(await stateOf(world, 't3')).toEqual({ kind: 'waiting', label: 'after t1' });
  expect(await world.ask('holdups')).toEqual({ holdups: [], more: 0 });
  expect(await memberOf(world, 'ann')).toMatchObject({ controls: ['pause', 'interrupt', 'remove'] });
  await run.call('task_update', { action: 'complete', summary: 'S' });
  expect(await stateOf(world)).toEqual({ kind: 'done', label: 'done' });
  await world.ask('team_delete', { name: 't' });
  const team = (await world.ask('overview', { archived: true })).teams[0]?.id;
  expect((await world.ask('task_states', { team, ids: ['t3'] })).states.t3?.label).toBe('left open');
});

test('overlapping files, a role that nobody has and a cancelled dependency are named while other work goes on', async () => {
  const { world } = await teamWithNoLead({ ann: {}, ben: {} });
  const tasks = [
    { title: 'one', files: ['src/**'] },
    { title: 'two', files: ['src/a.ts'] },
    { title: 'three', role: 'qa' },
    { title: 'four', role: 'qa' },
    { title: 'five', depends_on: ['four'] },
    { title: 'six', role: 'qa' },
  ];
  await world.ask('task_create', { tasks });
  await world.ask('task_update', { id: 't4', action: 'cancel' });
  expect(await stateOf(world, 't2')).toMatchObject({ kind: 'waiting', label: 'shares files with t1' });
  expect(await stateOf(world, 't3')).toMatchObject({
    kind: 'stuck',
    label: 'nobody has its role',
    reason: holding('"qa"'),
  });
  expect(await stateOf(world, 't5')).toMatchObject({ kind: 'stuck', reason: 'It waits for t4 (cancelled).' });
  expect((await world.ask('holdups')).holdups.map(({ tasks }) => tasks)).toEqual([['t3', 't6'], ['t5'], ['t2']]);

  await joinAs(world, 'mia', 'qa');
  expect(await stateOf(world, 't3')).toMatchObject({ kind: 'waiting', label: 'offered to mia' });
  expect(await stateOf(world, 't6')).toMatchObject({ kind: 'waiting', reason: 'It waits for mia to be free.' });
  await world.clock.advance(901_000);
  expect(await stateOf(world, 't3')).toMatchObject({ kind: 'stuck', reason: holding('mia, who has gone silent') });
});

test('a pause, a stopped team, a budget and a terminal each reach the task in hand and the one that waits', async () => {
  const { world, run, end } = await atWork();
  const expectBoth = async (kind: string, label: string, remedy: string, controls: string[]) => {
    const state = await stateOf(world);
    expect(state).toMatchObject({ kind, label, remedy: holding(remedy) });
    expect(await stateOf(world, 't2')).toMatchObject({ kind, reason: holding(state.reason), remedy: state.remedy });
    const ann = await memberOf(world, 'ann');
    expect([ann?.state, ann?.controls.filter((one) => one !== 'interrupt')]).toEqual([state, controls]);
    // `teamd wait` says it in the same words.
    expect((await world.ask('standing')).text).toContain(`${state.reason} ${state.remedy}`);
    expect((await world.ask('holdups')).holdups).toMatchObject([{ workers: ['ann'], tasks: ['t1', 't2'] }]);
  };
  await world.ask('budget_set', { budget: { tokens: 100 } });
  run.emit({ type: 'usage', tokens: 200 });
  await world.settle();
  await end('ann', { outcome: 'interrupted' });
  await expectBoth('needs_person', 'budget spent', '`teamd budget`', ['pause', 'remove']);
  await world.ask('worker_pause', { name: 'ann' });
  await expectBoth('needs_person', 'paused', '`teamd resume ann`', ['resume', 'remove']);
  await world.during(world.ask('team_stop'));
  await expectBoth('needs_person', 'team stopped', '`teamd resume`', ['resume', 'remove']);
  await attachTo(world, 'ann').opened();
  await expectBoth('waiting', 'in a terminal', '`teamd attach`', []);
});

test('an approval, a question and giving up', async () => {
  const { world, run, end, turn, say } = await atWork();
  run.askApproval('rm -rf build');
  const [{ data }] = await world.events('approval.asked');
  expect(await stateOf(world)).toMatchObject({
    kind: 'needs_person',
    label: 'needs approval',
    reason: 'ann asks to run a command: "rm -rf build".',
    remedy: holding(`teamd approve ${data.id}`),
  });
  await world.ask('decide', { id: String(data.id), allow: true });
  expect((await stateOf(world)).kind).toBe('running');
  await end('ann', 'Which port?');
  expect(await stateOf(world)).toMatchObject({ label: 'has a question', reason: holding('"Which port?"') });
  await say('@ann 80');
  await turn('ann', 'I looked.');
  await turn('ann', 'It cannot be done.');
  expect(await stateOf(world)).toMatchObject({
    kind: 'stuck',
    label: 'given up',
    reason: holding('It cannot be done.'),
  });
  expect(await stateOf(world, 't2')).toMatchObject({ kind: 'stuck', label: 'no worker free' });
  await say('@ann Try again');
  expect((await stateOf(world)).kind).toBe('running');
});

test('a plan, a teammate, a background command and an interrupt', async () => {
  const { world, begin, end, turn, say } = await teamWithNoLead({ ann: {}, ben: {}, cy: { plan_approval: true } });
  await world.ask('task_create', { tasks: ['ann', 'cy'].map((assignee) => ({ title: assignee, assignee })) });
  await turn('cy', 'First this, then that.');
  expect(await stateOf(world, 't2')).toMatchObject({ kind: 'needs_person', label: 'has a plan' });
  await turn('ann', '@ben Look at this', 'I asked ben.');
  expect(await stateOf(world)).toMatchObject({ kind: 'waiting', label: 'waits for ben' });
  await turn('ben', '@ann Fine', 'Told her.');
  (await begin('ann')).emit({ type: 'background', commands: 1 });
  await end('ann', 'It builds.');
  expect(await stateOf(world)).toMatchObject({ kind: 'waiting', label: 'waits for a command' });
  await say('@ann Go on');
  await begin('ann');
  await world.ask('worker_interrupt', { name: 'ann' });
  await end('ann', { outcome: 'interrupted' });
  expect(await stateOf(world)).toMatchObject({ kind: 'stuck', label: 'interrupted' });
});

test("a refused login is given in the vendor's words, for the first worker and for those that wait", async () => {
  const { world, begin, end, finish, say } = await teamWithNoLead({ ann: {}, ben: {} });
  await world.ask('task_create', { tasks: [{ title: 'one' }, { title: 'two' }] });
  for (const name of ['ann', 'ben']) {
    await begin(name);
    await end(name, REFUSED);
  }
  const refused = { label: 'login refused', reason: holding('It said: "OAuth token has been revoked"') };
  for (const id of ['t1', 't2']) expect(await stateOf(world, id)).toMatchObject(refused);
  for (const name of ['ann', 'ben']) expect((await memberOf(world, name))?.state).toMatchObject(refused);
  await say('@ann I have logged in');
  await finish('ann');
  expect((await stateOf(world, 't2')).kind).toBe('running');
  expect((await world.ask('holdups')).holdups).toEqual([]);
});

test('a usage limit and an overload pass by themselves, and say so', async () => {
  const { world, begin, end } = await atWork();
  const resetsAt = world.clock.now() + 60_000;
  await end('ann', { outcome: 'failed', cause: 'usage_limit', detail: 'Limit', resetsAt });
  const at = new Date(resetsAt + 1_000).toISOString();
  expect(await stateOf(world)).toMatchObject({ kind: 'waiting', label: 'usage limit', reason: holding(at) });
  expect((await memberOf(world, 'ann'))?.controls).not.toContain('resume');
  await world.clock.advance(61_000);
  await begin('ann');
  await end('ann', { outcome: 'failed', cause: 'overloaded', detail: '529 Overloaded' });
  expect(await stateOf(world)).toMatchObject({ kind: 'waiting', label: 'API overloaded', reason: holding('529') });
  await begin('ann');
  expect((await stateOf(world)).kind).toBe('running');
});

test('a dead worker gives its cause to the tasks that only it could take, and can only be removed', async () => {
  const { world } = await atWork();
  await world.ask('worker_pause', { name: 'ann' });
  await world.ask('worker_resume', { name: 'ann' });
  for (let crashes = 0; crashes < 4; crashes++) {
    world.worker('ann').exit('status 1', 'out of memory');
    await world.clock.advance(1_000);
  }
  const dead = { kind: 'stuck', reason: holding('out of memory'), remedy: holding('--on_existing reuse') };
  const ann = await memberOf(world, 'ann');
  expect(ann).toMatchObject({ state: { ...dead, label: 'dead' }, controls: ['remove'] });
  expect(await stateOf(world)).toMatchObject({ ...dead, label: 'worker dead' });
  await world.ask('worker_add', { name: 'ann', on_existing: 'reuse' });
  expect(await stateOf(world)).toMatchObject({ kind: 'running' });
  await world.ask('worker_remove', { name: 'ann' });
  expect((await world.ask('overview')).teams).toMatchObject([
    { members: [], removed: [{ id: ann?.id, controls: [] }] },
  ]);
  expect(await stateOf(world)).toMatchObject({ kind: 'stuck', label: 'no worker for it' });
});

test('a review is said to run only once its reviewer has it, and a rejection gives its reason', async () => {
  const config = { max_rejections: 2 };
  const { world, begin, end, finish } = await teamWithNoLead({ ann: {}, rev: {} }, { config });
  const reject = async (summary: string) => {
    await (await begin('rev')).call('task_update', { id: 't1', action: 'reject', summary });
    await end('rev', 'Done.');
  };
  await world.ask('task_create', { title: 'one', assignee: 'ann', reviewer: 'rev' });
  await finish('ann');
  expect(await stateOf(world)).toEqual({ kind: 'running', label: 'review by rev' });
  await reject('It has no test');
  expect(await stateOf(world)).toEqual({
    kind: 'running',
    label: 'sent back',
    reason: 'rev rejected it: "It has no test".',
  });
  await finish('ann');
  await reject('Still none');
  expect(await stateOf(world)).toMatchObject({ label: 'rejected too often', reason: holding('Still none') });
});

test("a review is the person's once its lead has let it rest", async () => {
  const { world, heard, call, begin, end } = await teamByHand({ ann: {} });
  await call('task_create', { title: 'one', reviewer: 'lead' });
  await (await begin('ann')).call('task_update', { action: 'complete', summary: 'S' });
  await end('ann', 'Done.');
  expect(await stateOf(world)).toMatchObject({ kind: 'waiting', label: 'review by lead' });
  expect((await memberOf(world, 'lead'))?.state.lapses).toBe(true);
  await heard();
  expect((await world.ask('standing')).state).toBe('needs_person');
  expect(await stateOf(world)).toMatchObject({ kind: 'needs_person', label: 'needs your review' });
});

test("a question is the person's once the lead has let it rest, and until then views are told to look again", async () => {
  const { world, heard, call, turn } = await teamByHand({ ann: {} });
  await call('task_create', { title: 'one' });
  await turn('ann', 'Which port?');
  expect((await memberOf(world, 'ann'))?.state).toMatchObject({
    kind: 'waiting',
    label: 'asks the lead',
    lapses: true,
  });
  await heard();
  expect((await world.ask('standing')).state).toBe('needs_person');
  const state = await stateOf(world);
  expect(state).toMatchObject({ kind: 'needs_person', label: 'has a question' });
  expect(state.lapses).toBeUndefined();
  expect((await memberOf(world, 'ann'))?.state).toEqual(state);
});

test("a task is not ready while its only worker's workspace holds work that waits for the person", async () => {
  const { world, begin, handIn, endTurn, create } = await repositoryOf(['ann']);
  await begin('ann', 'echo ann > a.txt', { reviewer: 'user' });
  await handIn('ann');
  await endTurn('ann');
  await create({ title: 'two' });
  expect(await stateOf(world, 't2')).toMatchObject({
    kind: 'needs_person',
    label: 'no worker free',
    reason: holding('ann is not free before t1 is done.'),
    on_page: 'Open t1 to approve it or send it back.',
    cause: (await stateOf(world)).cause,
  });
});

test('the landing queue, a failed gate and a conflict', async () => {
  const { world, begin, handIn } = await repositoryOf(['ann', 'ben', 'cy'], { gates: { task_completed: 'gate' } });
  const gates = heldGates(world);
  await begin('ann', 'echo ann > shared.txt');
  await begin('ben', 'echo ben > shared.txt');
  await begin('cy', 'touch bad');
  const failing = handIn('cy').catch(() => {});
  await world.until('the gate of t3', () => gates.of('t3'));
  expect(await stateOf(world, 't3')).toMatchObject({ kind: 'running', label: 'landing', reason: holding('its gate') });
  await gates.of('t3').finish();
  await failing;
  expect(await stateOf(world, 't3')).toMatchObject({ label: 'sent back 1×', reason: holding('it is bad') });
  expect((await world.ask('why_task', { id: 't3' })).failure).toMatch(/Its output:\n.*it is bad/);

  const landing = handIn('ann');
  await world.until('the gate of t1', () => gates.of('t1'));
  const conflicting = handIn('ben').catch(() => {});
  await world.settle();
  await gates.of('t1').finish();
  await world.during(Promise.all([landing, conflicting]));
  expect(await stateOf(world, 't2')).toMatchObject({ label: 'sent back: conflict', reason: holding('shared.txt') });
});

test('attempts show what holds one of them up, and then wait for a pick', async () => {
  const { world, create, read, handIn, end } = await attemptingTeam(['ann', 'ben']);
  await create({ attempts: 2, reviewer: 'user' });
  for (const name of ['ann', 'ben']) await read(name);
  expect(await stateOf(world)).toEqual({ kind: 'running', label: '2 attempts' });
  world.worker('ben').askApproval('make');
  expect(await stateOf(world)).toMatchObject({ label: 'needs approval', reason: holding('ben asks') });
  await world.ask('decide', { id: String((await world.events('approval.asked'))[0]?.data.id), allow: true });
  for (const name of ['ann', 'ben']) {
    await handIn(name, `echo ${name} > a.txt`);
    await end(name);
  }
  expect(await stateOf(world)).toMatchObject({ kind: 'needs_person', label: 'needs a pick' });
});

test('held gates and a lost host are in the event log, so that an open view learns of them', async () => {
  const { world, run } = await atWork({ config: { gates: { task_completed: 'true' } } });
  world.host.sandbox = { obstacle: { detail: 'There is none.', fix: 'Install it.' } };
  const completing = run.call('task_update', { action: 'complete', summary: 'S' });
  await world.untilEvent('gates.held');
  expect(await stateOf(world)).toMatchObject({
    kind: 'needs_person',
    label: 'gates held',
    remedy: holding('teamd trust'),
  });
  await world.ask('gates_accept', { gates: {}, without_sandbox: true });
  await Promise.all([completing, world.untilEvent('gates.released')]);

  const far = await teamOnHosts({ big: {} }, { ann: { isolation: 'worktree', host: 'big' } });
  await far.begin('ann');
  await far.unplug('big');
  await far.world.untilEvent('worker.host_changed');
  expect(await stateOf(far.world)).toMatchObject({
    kind: 'waiting',
    label: 'host out of reach',
    reason: holding('big'),
  });
});

test('a task is not said to be prepared on a host that is out of reach', async () => {
  const { world, create, unplug } = await teamOnHosts({ big: {} }, { ann: { isolation: 'worktree', host: 'big' } });
  await Promise.all([create({ title: 'one', assignee: 'ann' }), unplug('big')]);
  await world.untilEvent('worker.host_changed');
  expect((await world.ask('task_detail', { id: 't1' })).task.phase).toBe('preparing');
  expect(await stateOf(world)).toMatchObject({ kind: 'waiting', label: 'host out of reach' });
});

test('a task is not said to land while the host for its gate is out of reach, and open views hear of that', async () => {
  const options = { gates: { task_completed: 'true' }, config: { gate_host: 'checks' } };
  const { world, begin, handIn, unplug, hosts } = await teamOnHosts(
    { checks: {} },
    { ann: { isolation: 'worktree' } },
    options,
  );
  await begin('ann', 'echo a > a.txt');
  await unplug('checks');
  const announced: string[] = [];
  world.services.store.events.on('announced', ({ type }) => announced.push(type));
  const landing = handIn('ann').catch(() => {});
  await world.until('the loss', () => announced.includes('gates.host_changed'));
  expect(await stateOf(world)).toMatchObject({
    kind: 'waiting',
    label: 'host out of reach',
    reason: holding('checks'),
  });
  hosts.checks.restore();
  await world.clock.advance(60_000);
  await Promise.all([landing, world.untilEvent('task.changed', { what: 'completed' })]);
  expect((await stateOf(world)).kind).toBe('done');
});

test('after a crash, work that lacks its environment is not said to run', async () => {
  const { world } = await atWork();
  const team = (await world.status()).teams[0]?.id;
  await world.crash();
  const { states } = await world.ask('task_states', { team, ids: ['t1'] }, { cwd: world.scratch });
  expect(states.t1).toMatchObject({ kind: 'needs_person', label: 'cannot start' });
});

test('what is stuck with no task and no failed worker is listed too', async () => {
  const { world, say, turn } = await teamWithNoLead({ ann: {} });
  expect((await world.ask('holdups')).holdups).toEqual([]);
  await say('@ann Set up the server');
  await turn('ann', 'Which port?');
  expect((await world.ask('holdups')).holdups).toMatchObject([{ state: { reason: holding('"Which port?"') } }]);
});
