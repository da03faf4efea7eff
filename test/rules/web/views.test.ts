// The person's operations behind the web page and the terminal view.
import { pairSteps } from '@teamd/shared/steps';
import { expect, test } from 'vitest';
import { boardOf, task } from '../../support/core/board.ts';
import { coreWorld, createTeam, readMail, script } from '../../support/core/test-world.ts';

const teamIn = async (world) => (await world.ask('overview', { archived: true })).teams[0];
const memberIn = async (world, name) => (await teamIn(world)).members.find((member) => member.name === name);

test("with no worktree, a task's diff is the edits that were made for it, and no others", async () => {
  const { world, create, until } = await boardOf({ alice: {} });
  const writing = (name) => task(name, [{ write: name, text: `in ${name}\n` }, { complete: 'done' }]);
  await create(writing('a'), writing('b'));
  await until('t2', 'completed');
  expect((await world.ask('task_edits', { task: 't1' })).edits).toMatchObject([{ subject: 'a', diff: '@@\n+in a' }]);
  expect((await world.ask('task_edits', { task: 't2' })).edits).toMatchObject([{ subject: 'b', diff: '@@\n+in b' }]);
});

test("the chat pages both ways, filters, cuts long text, and marks the person's mail as read", async () => {
  const world = coreWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice']);
  const long = 'é'.repeat(7_000);
  for (const [to, text] of [
    ['user', 'one'],
    ['alice', 'two'],
    ['user', long],
    ['user', 'four'],
  ]) {
    await lead.call('send_message', { text, mentions: [to], no_reply: true });
  }
  const pageOf = async (args) => {
    const { messages, more } = await world.ask('chat', args);
    return [messages.map(({ id }) => id).join(' '), more];
  };

  expect(await pageOf({ limit: 2 })).toEqual(['m3 m4', true]);
  expect(await pageOf({ limit: 2, before: 'm3' })).toEqual(['m1 m2', false]);
  expect(await pageOf({ limit: 2, after: 'm1' })).toEqual(['m2 m3', true]);
  expect(await pageOf({ member: 'alice' })).toEqual(['m2', false]);
  expect((await world.ask('chat', { ids: ['m3'] })).messages[0].truncated).toBe(true);
  expect((await world.ask('chat', { ids: ['m3'], whole: true })).messages[0].text).toBe(long);

  await world.ask('chat_seen', { through: 'm3' });
  const states = (await world.ask('chat')).messages.map(({ to }) => to[0].state);
  expect(states).toEqual(['seen', 'queued', 'seen', 'queued']);
  await expect(lead.call('chat')).rejects.toThrow(/chat/);
});

test('a transcript pairs results with calls, and pages without gap or repeat', async () => {
  const world = coreWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice']);
  await lead.call('send_message', { text: `@alice ${script({ work: 'first' }, { work: 'second' }, { say: 'done' })}` });
  await readMail(lead);
  const read = async (range, name = 'alice') =>
    world.ask('transcript', { member_id: (await memberIn(world, name)).id, ...range });

  const { steps } = await read();
  const outline = pairSteps(steps).map(({ kind, result }) => result?.text ?? kind);
  expect(outline).toEqual(['turn', 'input', 'first', 'second', 'text', 'turn_end']);
  const latest = await read({ limit: 3 });
  const older = await read({ before: latest.steps[0].position });
  expect([latest.more, older.more, [...older.steps, ...latest.steps]]).toEqual([true, false, steps]);
  expect((await read({}, 'lead')).unavailable).toContain('no transcript');
});
