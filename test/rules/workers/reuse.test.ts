import { expect, test } from 'vitest';
import { coreWorld, createTeam, readMail, script } from '../../support/core/test-world.ts';

test('worker_remove keeps the profile and the memory, and reuse goes on with them', async () => {
  const world = coreWorld();
  const lead = await createTeam(await world.mcpLead());
  const profile = { system_prompt: 'You keep words.', env: { COLOUR: 'red' }, model: 'haiku' };
  await lead.call('worker_add', { name: 'alice', ...profile, task: 'the word is plum' });
  await readMail(lead);
  expect(await lead.call('worker_remove', { name: 'alice' })).toMatchObject({ ok: true, team: 't', name: 'alice' });
  expect(world.workerProcesses()).toEqual([]);
  await expect(lead.call('send_message', { text: '@alice hi' })).rejects.toThrow('no member "alice"');

  const again = { name: 'alice', on_existing: 'reuse', model: 'opus', task: script({ recall: true }) };
  expect(await lead.call('worker_add', again)).toMatchObject({ mode: 'reuse', sessionState: 'running' });
  expect(await readMail(lead)).toMatchObject([{ text: 'I remember: the word is plum' }]);
  const instructions = expect.stringContaining('You keep words.');
  expect(world.journal('start')[1]).toMatchObject({
    resumed: true,
    model: 'opus',
    env: { COLOUR: 'red' },
    instructions,
  });
});

test("a new worker under an old name gets none of the old one's mail or memory", async () => {
  const world = coreWorld();
  const lead = await createTeam(await world.mcpLead());
  await lead.call('worker_add', { name: 'alice', task: 'the word is plum' });
  await readMail(lead);
  await lead.call('send_message', { text: '@alice unread', no_reply: true });

  const task = script({ tool: 'inbox_read', args: { unread_only: false } }, { recall: true });
  expect(await lead.call('worker_add', { name: 'alice', on_existing: 'overwrite', task })).toMatchObject({
    mode: 'overwrite',
  });
  expect(await readMail(lead)).toMatchObject([{ text: 'I remember: ' }]);
  expect(world.journal('tool')[0].result.messages).toMatchObject([{ text: task }]);
});
