// What people read of teamd's own messages, beside what the models get.
import { expect, test } from 'vitest';
import { boardOf } from '../../support/core/board.ts';
import { heldGates, repositoryOf } from '../../support/core/repository.ts';
import { coreWorld, createTeam, readMail, script } from '../../support/core/test-world.ts';
import { releasedWorld } from '../../support/released-store/load.ts';

const FOR_MODELS =
  /task_(update|list)|work_merge|worker_(add|list)|approval_answer|`include`|\[SYSTEM]|your turn|[{}]|\[object/;

const onMail = (...steps) => ({ env: { FAKE_CLAUDE_ON_MAIL: JSON.stringify(steps) } });
const chatOf = async (world) => (await world.ask('chat', { limit: 200 })).messages;
/** The fake workers answer with what they were sent. */
const isNoEcho = ({ kind }) => kind !== 'reply';
const shownIn = async (world) => (await chatOf(world)).filter(isNoEcho).map(({ text }) => text);
const receivedIn = async (world) =>
  (await world.ask('export_messages', { after: 0 })).rows.map(({ text }) => text).join('\n');
const found = async (world, query) =>
  (await world.ask('search', { query })).messages.filter(isNoEcho).map(({ excerpt }) => excerpt);

test('hand-outs, reviews and a pause at max_rejections read without their instructions, which the models get', async () => {
  const reject = { tool: 'task_update', args: { id: 't1', action: 'reject', summary: 'Still wrong' } };
  const { world, create, wake } = await boardOf(
    { ann: onMail({ complete: 'Fixed', id: 't1' }), rita: onMail(reject) },
    { config: { max_rejections: 2 } },
  );
  await create({ title: 'Fix it', body: 'In the parser', assignee: 'ann', reviewer: 'rita' });
  expect(await wake()).toContain('Or call task_update');

  const shown = await shownIn(world);
  expect(shown).toEqual(
    expect.arrayContaining([
      'Task t1: Fix it\n\nIn the parser',
      'Review t1 "Fix it" by ann: "Fixed"\nThe task was: "In the parser"',
      expect.stringMatching(/^Task t1: .*rita rejected it: "Still wrong"$/s),
      expect.stringContaining('Paused at max_rejections'),
    ]),
  );
  expect(shown.join('\n')).not.toMatch(FOR_MODELS);
  expect(world.mailOf('ann')[0].text).toContain('call task_update with id "t1"');
  expect(await found(world, 'task_update')).toEqual([]);
  expect(await found(world, 'parser')).toContain('Task t1: Fix it In the parser');
});

test('a reminder is short, and the same words from an agent or a person stay', async () => {
  const quoted = 'When it is done, call task_update with id "t1", action "complete" and a summary.';
  const { world, lead, create, wake } = await boardOf({ ann: onMail({ say: 'Hm.' }) });
  await create({ title: 'Document it', body: quoted, assignee: 'ann' });
  await wake();
  await lead.call('send_message', { text: `[SYSTEM] ${quoted}`, mentions: ['user'] });
  expect(await shownIn(world)).toEqual(
    expect.arrayContaining([
      `Task t1: Document it\n\n${quoted}`,
      'Reminder: t1 "Document it" is still open.',
      `[SYSTEM] ${quoted}`,
    ]),
  );
  expect(await found(world, 'task_update')).toEqual(
    expect.arrayContaining([`[SYSTEM] ${quoted}`, `Task t1: Document it ${quoted}`]),
  );
});

test('a conflict, a failed gate and a late merge are told in words for people', async () => {
  const { world, lead, begin, handIn, sh } = await repositoryOf(['a', 'b'], {
    gates: { task_completed: 'gate' },
    config: { gate_concurrency: 1 },
  });
  const held = heldGates(world);
  /** The call gives up first, so the verdict comes as mail. */
  const slowly = async (call) => {
    await world.settle();
    await world.clock.advance(41_000);
    await call;
  };
  await begin('a', 'echo a > shared.txt');
  await begin('b', 'echo b > shared.txt');
  await slowly(handIn('a'));
  await slowly(handIn('b'));
  await held.open()[0].finish();
  await world.until('the conflict', async () => (await receivedIn(world)).includes('pass it in `include`'));

  sh('b', 'echo ab > shared.txt; touch bad');
  await slowly(handIn('b'));
  await held.open()[0].finish();
  await lead.call('task_update', { id: 't2', action: 'requeue', assignee: 'b' });
  await world.settle();

  await slowly(lead.call('work_merge', { name: 'a', into: 'result' }));
  for (const gate of held.open()) await gate.finish();
  await world.until('the merge', async () =>
    (await receivedIn(world)).includes('work_merge has ended: {"merged":true'),
  );

  const shown = await shownIn(world);
  expect(shown).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/^t2 is not complete.\nIt conflicts with the team's branch:\n- "shared.txt"/),
      expect.stringMatching(/^t2 is not complete.\nThe task_completed gate/),
      expect.stringMatching(/^The merge has ended: result has the team's work/),
    ]),
  );
  expect(shown.filter((text) => !text.includes('do:')).join('\n')).not.toMatch(FOR_MODELS);
  expect(await found(world, 'include')).toEqual([]);
});

test("a denial's reason shows with its request, and a note on consent reaches the worker", async () => {
  const world = coreWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice']);
  await lead.call('send_message', { text: `@alice ${script({ approval: 'rm a' }, { approval: 'rm b' })}` });
  await world.ask('decide', { id: (await readMail(lead))[0].id, allow: false, reason: 'It is in use' });
  const { id } = (await readMail(lead))[0];
  await world.ask('decide', { id, allow: true, always: true, reason: 'Make it again later' });
  await world.settle();

  expect(world.mailOf('alice').at(-1)).toMatchObject({
    from: 'user',
    text: 'I allowed your request "rm b", with this note: Make it again later',
  });
  expect(await chatOf(world)).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ text: 'rm a', approval: expect.objectContaining({ reason: 'It is in use' }) }),
      expect.objectContaining({ from: 'user', reply_to: id, text: 'Allowed, with this note: Make it again later' }),
    ]),
  );
  expect(await found(world, 'approval_answer')).toEqual([]);
  expect(await found(world, 'asks "rm a"')).toEqual(['alice asks to run a command: rm a']);
});

test('messages of the released format open whole', async () => {
  const { world } = releasedWorld();
  const [{ id: team }] = (await world.ask('overview')).teams;
  const { messages } = await world.ask('search', { team, query: '"call task_update with id"' });
  const { id } = messages.findLast(({ kind }) => kind === 'task');
  const [{ text }] = (await world.ask('chat', { team, ids: [id], whole: true })).messages;
  expect(text).toMatch(/^Task t\d+: .*call task_update with id/s);
});

test("the team's waiting line and the report quote a task's notes without their instructions", async () => {
  const { world, lead, begin, handIn } = await repositoryOf(['a', 'b']);
  await begin('a', 'echo a > shared.txt');
  await begin('b', 'echo b > shared.txt');
  await handIn('a');
  await expect(handIn('b')).rejects.toThrow('`include`');
  for (const name of ['a', 'b']) await lead.call('worker_remove', { name });
  await lead.call('inbox_read', { auto_ack: true });
  const [{ waiting }] = (await world.ask('overview')).teams;
  await lead.call('task_update', { id: 't2', action: 'cancel' });
  const [{ failed }] = (await world.ask('report')).teams;

  for (const text of [waiting, failed[0].why]) {
    expect(text).toContain('b had it');
    expect(text).not.toMatch(/`include`|when you complete/);
  }
});
