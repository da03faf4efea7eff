import { expect, test } from 'vitest';
import { coreWorld, createTeam, readMail, script } from '../../support/core/test-world.ts';

const teamIn = async (world) => (await world.ask('overview', { archived: true })).teams[0];
const memberIn = async (world, name) => (await teamIn(world)).members.find((member) => member.name === name);

test('a pause outlasts a restart, the lead cannot lift it, and the job goes on afterwards', async () => {
  const world = coreWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice']);
  await expect(world.ask('worker_interrupt', { name: 'alice' })).rejects.toThrow('not in a turn');
  await world.ask('worker_pause', { name: 'alice' });
  await world.restart();
  await lead.call('worker_add', { name: 'alice', on_existing: 'overwrite' });

  const { hint, message } = await lead.call('send_message', {
    text: `@alice ${script({ say: 'At last' })}`,
    preempt: true,
  });
  expect(hint).toContain('Paused until the user resumes');
  await lead.call('worker_add', { name: 'alice', on_existing: 'reuse' });
  await expect(lead.call('worker_resume', { name: 'alice' })).rejects.toThrow(/worker_resume/);
  expect(await memberIn(world, 'alice')).toMatchObject({ activity: 'paused', held: true, unread: 1 });

  expect((await world.ask('why', { id: message.id })).recipients[0].waiting).toContain('`teamd resume alice`');
  await world.ask('worker_resume', { name: 'alice' });
  expect((await readMail(lead, 3)).map(({ text }) => text)).toEqual([
    expect.stringContaining('The user paused alice'),
    expect.stringContaining('The user resumed alice'),
    'At last',
  ]);
});

test('a pause in a turn halts the worker after its tool call, and it reports once resumed', async () => {
  const world = coreWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice']);
  await lead.call('send_message', { text: `@alice ${script({ gate: 'first' }, { gate: 'second' }, { say: 'done' })}` });
  const { pid } = await world.untilAtGate('alice');
  await world.ask('worker_pause', { name: 'alice' });
  await world.openGate('first');

  expect(world.isAlive(pid)).toBe(false);
  expect((await world.events('step.tool_result'))[0].data.text).toBe('open');
  expect((await memberIn(world, 'alice')).activity).toBe('paused');
  expect((await world.ask('timeline')).lanes[0].spans.map(({ kind }) => kind)).toEqual(['working', 'paused']);
  await world.openGate('second');
  await world.ask('worker_resume', { name: 'alice' });
  await world.untilEvent('mail.answered', { id: 'm1' });
  expect((await world.ask('chat')).messages.at(-1)).toMatchObject({ from: 'alice', reply_to: 'm1' });
});

test('stopping the team ends every worker and command, holds new workers too, and loses no job', async () => {
  const world = coreWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice', 'bob']);
  await lead.call('send_message', { text: `@alice ${script({ command: true }, { approval: 'make' })}` });
  await world.untilEvent('approval.asked');

  await world.ask('team_stop');
  expect(world.workerProcesses()).toEqual([]);
  await lead.call('worker_add', { name: 'carol', task: script({ say: 'By carol' }) });
  expect(await teamIn(world)).toMatchObject({
    stopped: true,
    asks: [],
    members: [{ name: 'lead' }, ...Array(3).fill({ activity: 'paused' })],
  });

  await world.ask('team_resume');
  await world.untilEvent('mail.answered', { member: 'carol' });
  await world.untilEvent('approval.asked', { member: 'alice' }, 2);
  expect(world.journal('start', 'alice').at(-1).resumed).toBe(true);
});
