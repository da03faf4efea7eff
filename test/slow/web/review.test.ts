// What the person decides on the page, and what the workers and the lead get of it.
import { expect, test } from 'vitest';
import { attemptingTeam } from '../../support/core/attempts.ts';
import { isolated } from '../../support/core/repository.ts';

async function reviewedTeam(workers, options) {
  const team = await attemptingTeam(workers, options);
  const { world } = team;
  const detail = (id = 't1') => world.ask('task_detail', { id });
  const ask = (name, args) => world.ask(name, { id: 't1', ...args }).finally(world.settle);
  return {
    ...team,
    detail,
    ask,
    decide: async (verdict, args = {}) => ask('task_review', { verdict, seen: (await detail()).seen, ...args }),
    told: async (id = 't1') => (await detail(id)).history.map(({ who, did }) => [who, did].filter(Boolean).join(' ')),
    landed: (id = 't1') => world.untilEvent('task.changed', { id, what: 'completed' }),
  };
}

const on = (path, line, text, comment, more = {}) => ({ path, side: 'new', line, text, comment, ...more });

test('a long review reaches the worker whole, and the person never trips max_rejections', async () => {
  const team = await reviewedTeam(['alice'], { config: { max_rejections: 1 } });
  const { world, create, work, detail, decide, told } = team;
  await create({ reviewer: 'user' });
  await work('alice', 'echo one > a.txt');
  expect(await world.ask('standing')).toMatchObject({
    reasons: expect.arrayContaining([expect.objectContaining({ state: 'needs_person' })]),
  });
  expect((await world.ask('overview')).teams[0].reviews).toMatchObject([{ id: 't1', title: 'Add it', pick: false }]);
  expect((await detail()).task.state.kind).toBe('needs_person');

  await expect(decide('reject', { text: ' ' })).rejects.toThrow('Say what is to change');
  await expect(decide('reject', { text: 'x'.repeat(60_001) })).rejects.toThrow('Nothing was sent');
  const many = Array.from({ length: 150 }, (_, n) =>
    on('z.txt', n + 1, `code ${n}`, `Remark ${n}. ${'So. '.repeat(50)}`),
  );
  const comments = [
    ...many,
    on('a.txt', 1, '@bob one\r', 'Say "two"', { earlier: true }),
    on('b.txt', 4, 'y'.repeat(400), 'Keep it', { side: 'old' }),
  ];
  await decide('reject', { text: 'Nearly.', comments });
  const mail = await work('alice', 'echo two > a.txt');
  expect(mail).toContain(
    'user rejected it:\nNearly.\n\n152 comments on lines:\n\n1. a.txt, line 1 (of an earlier version, so find it by the quote):\n> @bob one\n\nSay "two"\n\n2. b.txt, line 4 before the change:\n',
  );
  expect(mail).toContain('y [the line goes on]\n\nKeep it');
  expect(many.filter(({ comment }) => !mail.includes(comment.trim()))).toEqual([]);

  await decide('reject', { text: 'Once more.' });
  expect(await work('alice', 'echo three > a.txt')).toMatch(
    /\[Earlier notes are cut\.\].*user rejected it: "Once more\."/s,
  );
  await decide('approve');
  await team.landed();
  expect(team.show('a.txt')).toBe('three');
  const round = ['alice handed it in', 'Ready for review'];
  expect(await told()).toEqual([
    ...['Created', 'alice got it', ...round, 'user sent it back', ...round, 'user sent it back', ...round],
    ...['user approved it', "Landed on the team's branch", 'Completed'],
  ]);
  expect((await world.ask('overview')).teams[0].reviews).toEqual([]);
});

test('a long review of work whose worker has gone reaches the next worker whole', async () => {
  const { create, work, call, decide, read } = await reviewedTeam(['alice', 'bob']);
  await create({ assignee: 'alice', reviewer: 'user' });
  await work('alice', 'touch a');
  await call('worker_remove', { name: 'alice' });
  const text = `First.\n${'More. '.repeat(3_000)}\nLast.`;
  await decide('reject', { text });
  expect(await read('bob')).toContain(text);
});

test.each([
  ['a workspace', isolated],
  ['a shared folder', {}],
])('a decision on work that has been replaced is refused, in %s', async (_, profile) => {
  const { create, work, update, detail, decide, shown } = await reviewedTeam({ alice: profile });
  await create({ reviewer: 'lead' });
  await work('alice', 'echo one > a.txt');
  const { seen } = await detail();
  await update('reject', { summary: 'Not yet' });
  await work('alice', 'echo two > a.txt');
  for (const verdict of ['approve', 'reject'])
    await expect(decide(verdict, { seen, text: 'No' })).rejects.toThrow('t1 has changed since the page showed it');
  expect((await shown()).status).toBe('in_review');
  expect((await detail()).history.filter(({ why }) => why)).toMatchObject([{ who: 'lead', why: 'Not yet' }]);
});

test('an approval never becomes an override, and the history says whether a gate or a conflict sent it back', async () => {
  const gates = { task_completed: 'if [ -e a ] && [ -e b ]; then echo a and b clash; exit 1; fi' };
  const team = await reviewedTeam(['alice', 'bob', 'carl'], { gates });
  const { world, create, work, read, handIn, detail, decide, call } = team;
  await create({ assignee: 'alice', reviewer: 'lead' });
  await create({ assignee: 'bob' });
  await create({ assignee: 'carl' });
  await work('alice', 'touch a');
  await read('carl');
  await work('bob', 'touch b; echo bob > shared.txt', { id: 't2' });
  await expect(handIn('carl', 'echo carl > shared.txt', { id: 't3' })).rejects.toThrow('conflict');
  expect(await detail('t3')).toMatchObject({ can: { comments: 'message' } });
  expect((await detail('t3')).can.approve).toBeUndefined();
  expect((await detail('t3')).history.at(-1)).toMatchObject({
    did: 'Sent back for a conflict',
    why: expect.stringContaining('shared.txt'),
  });

  const { seen } = await detail();
  await call('task_update', { id: 't1', action: 'approve' });
  await world.untilEvent('task.changed', { id: 't1', what: 'blocked' });
  await expect(decide('approve', { seen })).rejects.toThrow('has changed');
  const { can, history } = await detail();
  expect(can.approve).toBe('over_gate');
  expect(history.at(-1)).toMatchObject({
    did: 'Sent back by its checks',
    why: expect.stringContaining('a and b clash'),
  });
  await decide('approve');
  await team.landed();
  expect((await detail()).task.gate_overridden).toBe(true);
});

test('a reviewer in whose place the person decides is stopped, or told', async () => {
  const team = await reviewedTeam({ alice: isolated, rita: { ...isolated, access: 'read-only' } });
  const { world, create, work, read, decide, detail, ask } = team;
  await create({ assignee: 'alice', reviewer: 'rita' });
  await work('alice', 'touch a');
  await read('rita');
  const run = world.worker('rita');
  await decide('approve');
  await team.landed();
  await expect(run.call('task_update', { id: 't1', action: 'reject', summary: 'No' })).rejects.toThrow();
  expect((await world.ask('overview')).teams[0].members.find(({ name }) => name === 'rita').activity).not.toBe(
    'working',
  );

  await create({ assignee: 'alice', reviewer: 'lead' });
  await work('alice', 'touch b', { id: 't2' });
  await team.wakes();
  await ask('task_review', { id: 't2', verdict: 'approve', seen: (await detail('t2')).seen });
  await team.landed('t2');
  expect((await team.wakes()).join('\n')).toContain('The user approved t2 "Add it". Do no more on it.');
});

test('comments are a message while the task is under way, and a follow-up task once it has landed', async () => {
  const team = await reviewedTeam(['alice', 'bob']);
  const { create, read, handIn, end, decide, detail } = team;
  await create({ assignee: 'bob' });
  await read('bob');
  await expect(decide('reject', { text: 'No' })).rejects.toThrow('has changed');
  await decide('message', { text: '@alice knows this.' });
  expect(await read('bob')).toContain('About your work on t1 "Add it":\n\n@alice knows this.');
  await handIn('bob', 'echo one > a.txt');
  await end('bob');

  expect((await detail()).can).toEqual({ comments: 'follow_up', actions: ['revert'] });
  const { task } = await decide('follow_up', { comments: [on('a.txt', 1, 'one', 'Two')] });
  expect(await read('bob')).toMatch(/Task t2: Follow up on t1: Add it.*1\. a\.txt, line 1:\n> one\n\nTwo/s);
  expect((await detail(task.id)).task).toMatchObject({ reviewer: 'user', depends_on: ['t1'] });
});

test('a pick names the work that was shown, and may be made while others are still at it', async () => {
  const team = await reviewedTeam(['alice', 'bob']);
  const { world, create, read, handIn, end, work, detail, decide } = team;
  await create({ attempts: ['alice', 'bob'], reviewer: 'user' });
  await read('alice');
  await world.clock.advance(65_000);
  await handIn('alice', 'echo alice > a.txt');
  await end('alice');
  await work('bob', 'echo bob > a.txt');
  const [first] = (await detail()).attempts;
  expect(first).toMatchObject({
    assignee: 'alice',
    gate: 'passed',
    size: { files: 1, added: 1 },
    usage: { tokens: 100 },
    can_pick: true,
  });
  expect(Math.floor((first.ended_at - first.begun_at) / 1000)).toBe(65);
  expect((await world.ask('overview')).teams[0].reviews).toMatchObject([{ id: 't1', pick: true }]);
  await expect(decide('approve')).rejects.toThrow('has changed');

  await decide('reject', { text: 'Both again' });
  expect(await work('alice', 'echo better > a.txt')).toContain('Both again');
  await expect(decide('pick', { attempt: 'alice', seen: first.work.mark })).rejects.toThrow('has changed');
  const { attempts } = await detail();
  expect(attempts.map(({ can_pick }) => can_pick)).toEqual([true, false]);
  await decide('pick', { attempt: 'alice', seen: attempts[0].work.mark });
  await team.landed();
  expect(team.show('a.txt')).toBe('better');
  expect(await team.told()).toEqual(
    expect.arrayContaining(['user sent all attempts back', 'user picked the attempt of alice']),
  );
});

test('an edit starts from the whole text, is refused if that has changed, and reaches the worker', async () => {
  const team = await reviewedTeam(['alice']);
  const { create, read, update, detail, ask, handIn } = team;
  const body = 'Long. '.repeat(5_000);
  await create({ body });
  await read('alice');
  const first = await detail();
  expect(first.body).toBe(body);
  await update('edit', { body: 'Short' });
  await read('alice');
  await expect(ask('task_edit', { seen: first.seen_text, body: 'Mine' })).rejects.toThrow('has been edited meanwhile');
  const edit = async (fields) => ask('task_edit', { seen: (await detail()).seen_text, ...fields });
  await expect(edit({ reviewer: 'alice' })).rejects.toThrow('Nobody reviews their own task');
  await edit({ title: 'Add two', reviewer: 'user' });
  expect(await read('alice')).toContain('Task t1: Add two\n\nShort');
  await handIn('alice', 'touch a');
  expect((await detail()).task).toMatchObject({ status: 'in_review', reviewer: 'user' });
  await expect(edit({ reviewer: '' })).rejects.toThrow('too late');
});

test('the lead is woken when the person cancels its last task, and an archived team offers nothing', async () => {
  const { world, create, ask, wakes, call } = await reviewedTeam(['alice']);
  await create({ role: 'nobody' });
  await wakes();
  await ask('task_steer', { action: 'cancel', reason: 'Not needed' });
  expect((await wakes()).join('\n')).toContain('The user cancelled t1 "Add it": "Not needed"');

  await create({ role: 'nobody' });
  const team = (await world.ask('overview')).teams[0].id;
  await call('team_delete', { name: 't' });
  expect((await ask('task_detail', { team, id: 't2' })).can).toEqual({ actions: [] });
  await expect(ask('task_steer', { team, id: 't2', action: 'cancel' })).rejects.toThrow('can only be read');
});
