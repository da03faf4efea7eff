import { expect, test } from 'vitest';
import { boardOf } from '../../support/core/board.ts';
import { isolated, repositoryOf } from '../../support/core/repository.ts';

const onMail = (...steps) => ({ env: { FAKE_CLAUDE_ON_MAIL: JSON.stringify(steps) } });
const rejecting = onMail({ tool: 'task_update', args: { id: 't1', action: 'reject', summary: 'Still wrong' } });

/** ann hands in whatever comes, and rita rejects it. */
async function quarrel(options = {}) {
  const board = await boardOf({ ann: onMail({ complete: 'Fixed', id: 't1' }), rita: rejecting }, options);
  await board.create({ title: 'Fix it', assignee: 'ann', reviewer: 'rita' });
  const rounds = async () => (await board.world.events('task.changed', { what: 'submitted' })).length;
  return { ...board, rounds, notice: await board.wake() };
}

const timesIn = (text: string) => text.match(/Paused at max_rejections/g)?.length;

test('the third rejection pauses a task with one notice, also over a restart, until its worker is written to', async () => {
  const { world, lead, notice, rounds, wake } = await quarrel();
  expect(notice).toMatch(/Paused at max_rejections: t1 "Fix it" has been rejected 3 times. Write to ann/);
  expect(notice).toMatch(/ann last said: "Fixed"\nrita last said: "Still wrong"/);
  expect(timesIn(notice)).toBe(1);
  expect(world.journal('tool', 'rita').at(-1).result.hint).toContain('paused at max_rejections');

  await world.restart();
  await world.clock.advance(3_600_000);
  expect(await rounds()).toBe(3);
  expect((await world.status()).teams[0].waiting).toContain('t1 waits for the lead: it is paused at max_rejections');
  const waitsFor = 'the lead: it is paused at max_rejections, until a message to ann or a verdict';
  expect((await lead.call('task_list')).tasks).toMatchObject([{ status: 'in_review', waits_for: waitsFor }]);
  expect((await world.ask('why_task', { id: 't1' })).waits_for).toBe(waitsFor);
  expect(timesIn(JSON.stringify(await lead.call('inbox_read')))).toBeUndefined();

  await lead.call('send_message', { text: '@ann Use the other library' });
  expect(timesIn(await wake())).toBe(1);
  expect(await rounds()).toBe(6);
  const resumed = world.mailOf('ann').filter(({ text }) => text.startsWith('Task t1'))[3];
  expect(resumed.text.match(/rita rejected it/g)).toHaveLength(3);
});

test('neither worker can go on by itself', async () => {
  const { world, rounds, errors, tell } = await quarrel({ config: { max_rejections: 1 } });
  await tell('rita', { send: '@ann Try again' });
  await world.settle();
  for (const name of ['ann', 'rita']) expect(errors(name).at(-1)).toContain('t1 is paused at max_rejections');
  expect(await rounds()).toBe(1);
});

test.each([
  ['a rejection by the lead', ({ update }) => update('t1', 'reject', { summary: 'Do it my way' })],
  ['a new body', ({ update }) => update('t1', 'edit', { body: 'Clearer' })],
  ['a requeue', ({ update }) => update('t1', 'requeue', { assignee: 'ann' })],
  ['teamd resume ann', ({ world }) => world.ask('worker_resume', { name: 'ann' })],
  ['teamd resume', ({ world }) => world.ask('team_resume')],
])('%s lets it go on, for as many rounds again', async (_, goOn) => {
  const board = await quarrel();
  await goOn(board);
  expect(timesIn(await board.wake())).toBe(1);
  expect(await board.rounds()).toBe(6);
});

test("the lead's own rejections are not counted", async () => {
  const { create, update, until, statuses } = await boardOf({ ann: onMail({ complete: 'Fixed', id: 't1' }) });
  await create({ title: 'Fix it', reviewer: 'lead' });
  for (let round = 1; round <= 4; round++) {
    await until('t1', 'submitted', round);
    await update('t1', 'reject', { summary: 'No' });
  }
  await until('t1', 'submitted', 5);
  expect(await statuses()).toEqual(['in_review']);
});

test('the lead can land what was last handed in from a workspace', async () => {
  const team = await repositoryOf({ alice: isolated, rita: rejecting }, { config: { max_rejections: 1 } });
  await team.begin('alice', 'echo new > a.txt', { reviewer: 'rita' });
  await team.complete('alice');
  await team.until('t1', 'paused');
  await team.update('t1', 'approve');
  expect([await team.statuses(), team.show('a.txt')]).toEqual([['completed'], 'new']);
});
