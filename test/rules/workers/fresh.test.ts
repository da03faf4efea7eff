import { join } from 'node:path';
import { expect, test } from 'vitest';
import { teamByHand } from '../../support/core/by-hand.ts';

const fresh = { fresh: true };

/** `read` begins a turn, and gives its conversation with all that it was sent. */
async function freshTeam(workers: Record<string, object> = { alice: fresh }, options = {}) {
  const team = await teamByHand(workers, options);
  const { world, begin, end, inputOf } = team;
  const read = async (name = 'alice') => {
    const text = await world.until(`mail for ${name}`, () => inputOf(name));
    return { text, conversation: (await begin(name)).conversation };
  };
  const finish = async (name: string, input: object) => {
    await world.worker(name).call('task_update', { action: 'complete', summary: 'Made', ...input });
    await end(name, 'Done.');
  };
  return { ...team, read, finish };
}

test('each task begins a conversation, with what it builds on, and mail between tasks goes to the latest', async () => {
  const { world, call, read, finish, job, end, heard } = await freshTeam({
    alice: { ...fresh, system_prompt: 'Role' },
  });
  await call('task_create', { tasks: [{ title: 'One' }, { title: 'Two', depends_on: ['One'] }] });
  const first = await read();
  await finish('alice', { summary: 'The first half' });
  const second = await read();
  expect(second.conversation).not.toBe(first.conversation);
  expect(second.text).toMatch(/Task t2: Two.*The first half/s);
  expect(second.text).not.toMatch(/lost|possible_repeat/);
  expect(world.worker('alice').launch.instructions).toContain('Role');
  // The process that worker_add started served the first task.
  expect(world.journal('start', 'alice')).toHaveLength(2);

  await finish('alice', {});
  await job('@alice Why so?');
  expect((await read()).conversation).toBe(second.conversation);
  await end('alice', 'Because');
  expect(await heard()).toContain('Because');
});

test('a rejection waits for the turn on another task, and finds each side in its earlier conversation', async () => {
  const { world, call, read, finish, end, inputOf, job } = await freshTeam({
    alice: fresh,
    rita: { ...fresh, access: 'read-only' },
  });
  await call('task_create', { tasks: ['One', 'Two'].map((title) => ({ title, reviewer: 'rita' })) });
  const one = await read();
  await finish('alice', {});
  const [two, review] = [await read(), await read('rita')];
  await finish('rita', { action: 'reject', summary: 'No tests' });
  expect(inputOf('alice')).toBe('');
  world.worker('alice').emit({ type: 'usage', tokens: 7 });
  await job('@alice Mind the name');
  expect((await read()).text).not.toContain('No tests');

  await world.crash();
  expect(await read()).toMatchObject({ conversation: two.conversation, text: expect.stringContaining('cut off') });
  await finish('alice', { id: 't2' });
  expect(await read()).toMatchObject({ conversation: one.conversation, text: expect.stringContaining('No tests') });
  world.worker('alice').emit({ type: 'usage', tokens: 20 });
  expect((await read('rita')).conversation).not.toBe(review.conversation);
  await finish('rita', { action: 'approve' });
  await finish('alice', {});
  expect((await read('rita')).conversation).toBe(review.conversation);
  await end('rita', '');
  const [{ tasks, workers }] = (await world.ask('usage')).teams;
  expect([...tasks, workers[0]].map(({ usage }) => usage.tokens)).toEqual([20, 7, 27]);
});

test('a task that it claims comes in a new conversation, and not at all if it was done meanwhile', async () => {
  const { world, call, read, job, end, finish, inputOf } = await freshTeam();
  await job('@alice Look at the board');
  const looking = await read();
  await call('task_create', { tasks: [{ title: 'One' }, { title: 'Two' }] });
  const claim = (id: string) => world.worker('alice').call('task_update', { id, action: 'claim' });
  await claim('t1');
  await world.worker('alice').call('task_update', { action: 'complete', summary: 'At once' });
  expect((await claim('t2')).hint).toContain('in a new conversation');
  await end('alice', 'Claimed');
  const { text, conversation } = await read();
  expect([text.match(/Task t\d/g), conversation === looking.conversation]).toEqual([['Task t2'], false]);
  await finish('alice', {});
  expect(inputOf('alice')).toBe('');
});

test('a budget counts all its conversations, and the context is that of the present one', async () => {
  const { world, call, read, finish } = await freshTeam({ alice: { ...fresh, budget: { tokens: 100 } } });
  const listed = async () => (await call('worker_list')).workers[0];
  await call('task_create', { tasks: [{ title: 'One' }, { title: 'Two' }] });
  await read();
  world.worker('alice').emit({ type: 'usage', tokens: 60 });
  world.worker('alice').emit({ type: 'context', used: 50, size: 1_000 });
  world.worker('alice').emit({ type: 'context', used: 60 });
  expect((await listed()).context).toEqual({ used: 60, size: 1_000 });
  await finish('alice', {});
  await read();
  expect((await listed()).context).toBeUndefined();
  world.worker('alice').emit({ type: 'usage', tokens: 60 });
  expect(await listed()).toMatchObject({ activity: 'paused', usage: { tokens: 120 } });
});

test('a task that is sent back after a fallback is given whole to a new conversation', async () => {
  const { world, call, read, finish, end } = await freshTeam({ alice: fresh }, {});
  world.addCli('codex');
  await call('worker_add', { name: 'alice', on_existing: 'reuse', fallback: 'codex' });
  await call('task_create', { tasks: [{ title: 'One', reviewer: 'lead' }, { title: 'Two' }] });
  await read();
  await finish('alice', {});
  await read();
  await end('alice', { outcome: 'failed', cause: 'usage_limit', detail: '' });
  expect((await read()).text).toContain('Task t2');
  await finish('alice', {});
  await call('task_update', { id: 't1', action: 'reject', summary: 'Again' });
  expect((await read()).text).toContain('Task t1: One');
  expect(world.worker('alice').launch).toMatchObject({ adapter: 'codex' });
  expect(world.worker('alice').launch.conversation).toBeUndefined();
});

test("each conversation of a template's fresh member is told the goal once", async () => {
  const { world, call, read, finish } = await freshTeam({});
  world.write(
    join(world.project, '.teamd/teams/pair.yaml'),
    'members: { ann: { fresh: true } }\ntasks: [{ title: One }, { title: Two }]\n',
  );
  await call('team_create', { name: 't', template: 'pair', goal: 'A bird guide' });
  for (const title of ['One', 'Two']) {
    expect((await read('ann')).text.match(/A bird guide|One|Two/g)).toEqual(['A bird guide', title]);
    await finish('ann', {});
  }
});
