// The person's operations behind the web page and the terminal view.
import { pairSteps } from '@teamd/shared/steps';
import { expect, test } from 'vitest';
import { boardOf, task } from '../../support/board.ts';
import { busyTeam } from '../../support/busy-team.ts';
import { createTeam, readMail, script, testWorld, until, untilEnded } from '../../support/test-world.ts';

const teamIn = async (world) => (await world.ask('overview', { archived: true })).teams[0];
const memberIn = async (world, name) => (await teamIn(world)).members.find((member) => member.name === name);

test('the overview, the board, a task and the timeline show a busy team, and still do once it is archived', async () => {
  const { world, lead } = await busyTeam();
  const { id: team, ...shown } = await teamIn(world);
  expect(shown).toMatchObject({
    open_tasks: 2,
    names: ['alice', 'bob'],
    members: [
      { name: 'lead' },
      { name: 'alice', activity: 'idle', tool_calls: 2, usage: { usd: 0.01 } },
      {
        name: 'bob',
        activity: 'waiting',
        task: 't2',
        tool: { input: 'rm broken.txt' },
        turn_started_at: expect.any(String),
      },
    ],
    asks: [{ kind: 'approval', worker: 'bob', subject: 'command', request: 'rm broken.txt' }],
  });
  expect((await world.ask('board')).tasks).toMatchObject([
    { id: 't1', status: 'completed', assignee: 'alice' },
    { id: 't2', status: 'in_progress', failures: 1 },
    { id: 't3', status: 'pending', depends_on: ['t1', 't2'], blocked_by: ['t2'] },
  ]);
  expect(await world.ask('task_detail', { id: 't2' })).toMatchObject({
    gates: [{ gate: 'task_completed', passed: false, output: 'broken.txt must not exist' }],
    diff: { source: 'edits', text: 'diff broken.txt\n@@\n+oops' },
  });
  const { lanes, usage } = await world.ask('timeline');
  expect(lanes.map(({ spans }) => spans.map(({ kind, to }) => [kind, to !== undefined]))).toEqual([
    [['working', true]],
    [
      ['working', true],
      ['waiting', false],
    ],
  ]);
  expect(usage.map(({ usd }) => usd)).toEqual([0, 0.01]);

  await lead.call('team_delete', { name: 't' });
  expect((await world.ask('overview')).teams).toEqual([]);
  expect(await teamIn(world)).toMatchObject({ status: 'archived', asks: [] });
  expect(await world.ask('task_detail', { team, id: 't1' })).toMatchObject({
    summary: 'Rewritten',
    diff: { source: 'git', text: expect.stringContaining('-old line\n+new line\n') },
  });
  await expect(world.ask('team_stop', { team })).rejects.toThrow('can only be read');
});

test("with no worktree, a task's diff is the edits that were made for it, and no others", async () => {
  const { world, create, until } = await boardOf({ alice: {} });
  const writing = (name) => task(name, [{ write: name, text: `in ${name}\n` }, { complete: 'done' }]);
  await create(writing('a'), writing('b'));
  await until('t2', 'completed');
  expect((await world.ask('task_detail', { id: 't1' })).diff.text).toBe('diff a\n@@\n+in a');
  expect((await world.ask('task_detail', { id: 't2' })).diff.text).toBe('diff b\n@@\n+in b');
});

test("the chat pages both ways, filters, cuts long text, and marks the person's mail as read", async () => {
  const world = testWorld();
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
  const world = testWorld();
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

test('a pause outlasts a restart, the lead cannot lift it, and the job goes on afterwards', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice']);
  await expect(world.ask('worker_interrupt', { name: 'alice' })).rejects.toThrow('not in a turn');
  await world.teamd('pause', 'alice');
  await world.teamd('restart');
  await lead.call('worker_add', { name: 'alice', on_existing: 'overwrite' });

  const { hint, message } = await lead.call('send_message', {
    text: `@alice ${script({ say: 'At last' })}`,
    preempt: true,
  });
  expect(hint).toContain('Paused until the user resumes');
  await lead.call('worker_add', { name: 'alice', on_existing: 'reuse' });
  await expect(lead.call('worker_resume', { name: 'alice' })).rejects.toThrow(/worker_resume/);
  expect(await memberIn(world, 'alice')).toMatchObject({ activity: 'paused', held: true, unread: 1 });

  expect((await world.teamd('why', message.id)).stdout).toContain('`teamd resume alice`');
  await world.teamd('resume', 'alice');
  expect((await readMail(lead, 3)).map(({ text }) => text)).toEqual([
    expect.stringContaining('The user paused alice'),
    expect.stringContaining('The user resumed alice'),
    'At last',
  ]);
});

test('a pause in a turn halts the worker after its tool call, and it reports once resumed', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice']);
  await lead.call('send_message', { text: `@alice ${script({ gate: 'first' }, { gate: 'second' }, { say: 'done' })}` });
  const { pid } = await world.untilAtGate('alice');
  await world.ask('worker_pause', { name: 'alice' });
  world.openGate('first');

  await untilEnded(pid);
  expect((await world.events('step.tool_result'))[0].data.text).toBe('open');
  expect((await memberIn(world, 'alice')).activity).toBe('paused');
  expect((await world.ask('timeline')).lanes[0].spans.map(({ kind }) => kind)).toEqual(['working', 'paused']);
  world.openGate('second');
  await world.ask('worker_resume', { name: 'alice' });
  await world.untilEvent('mail.answered', { id: 'm1' });
  expect((await world.ask('chat')).messages.at(-1)).toMatchObject({ from: 'alice', reply_to: 'm1' });
});

test('stopping the team ends every worker and command, holds new workers too, and loses no job', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice', 'bob']);
  await lead.call('send_message', { text: `@alice ${script({ command: true }, { approval: 'make' })}` });
  await world.untilEvent('approval.asked');

  await world.teamd('pause');
  await until('every process to end', () => world.workerProcesses().length === 0);
  await lead.call('worker_add', { name: 'carol', task: script({ say: 'By carol' }) });
  expect(await teamIn(world)).toMatchObject({
    stopped: true,
    asks: [],
    members: [{ name: 'lead' }, ...Array(3).fill({ activity: 'paused' })],
  });

  await world.teamd('resume');
  await world.untilEvent('mail.answered', { member: 'carol' });
  await world.untilEvent('approval.asked', { member: 'alice' }, 2);
  expect(world.journal('start', 'alice').at(-1).resumed).toBe(true);
});
