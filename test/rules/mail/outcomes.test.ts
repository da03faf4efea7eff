import { describe, expect, test } from 'vitest';
import { coreWorld, createTeam, readMail, script } from '../../support/core/test-world.ts';

const report = (text) => ({ from: 'alice', text });
const notice = (pattern) => ({ from: 'system', kind: 'system', text: expect.stringMatching(pattern) });

describe('one outcome for each dispatch', () => {
  test.each([
    ['its final text', [{ say: 'let me see' }, { work: 'output' }, { think: 'hm' }, { say: 'done' }], [report('done')]],
    [
      'its own message, without its closing words',
      [{ send: '@lead done' }, { say: 'I told the lead.' }],
      [report('@lead done')],
    ],
    [
      'its own message, though a to-do list follows',
      [{ send: 'done' }, { work: 'ok', name: 'TodoWrite' }, { say: 'Bye.' }],
      [report('done')],
    ],
    [
      'its final text, when work followed its message',
      [{ send: 'starting' }, { work: 'ok' }, { say: 'done' }],
      [report('starting'), report('done')],
    ],
    ['its final text, when its message was refused', [{ send: '@nobody done' }, { say: 'done' }], [report('done')]],
    [
      'its final text, when its message went to someone else',
      [{ send: '@user hi' }, { say: 'done' }],
      [{ ...report('@user hi'), to: ['user'] }, report('done')],
    ],
    [
      'its final text, after a flood of output',
      [{ flood: 300 }, { flood: 1, bytes: 20e6 }, { say: 'done' }],
      [report('done')],
    ],
    [
      'a notice of silence, with no tool output or thinking',
      [{ think: 'private' }, { work: 'private' }],
      [notice(/^\[SYSTEM\] alice(?![\s\S]*private).*no report/)],
      'unanswered',
    ],
    [
      'a notice of a refused login, before the retries end',
      [{ fail: 'login' }],
      [notice(/^\[SYSTEM\] alice[\s\S]*\/login/)],
      'failed',
    ],
    ['a notice of a usage limit', [{ fail: 'usage_limit' }], [notice(/limit[\s\S]*resets 3pm/)], 'failed'],
    ['a notice of an API error', [{ fail: 'api' }], [notice(/500 Internal server error/)], 'failed'],
    ['a notice of an unknown model', [{ fail: 'model' }], [notice(/selected model/)], 'failed'],
  ])('%s', async (_, steps, expected, state = 'answered') => {
    const world = coreWorld();
    const lead = await createTeam(await world.mcpLead(), ['alice']);
    const { message } = await lead.call('send_message', { text: `@alice ${script(...steps)}` });
    await world.untilEvent('turn.ended');
    expect(await readMail(lead, expected.length)).toMatchObject(expected);
    expect((await world.ask('why', { id: message.id })).recipients).toMatchObject([{ state }]);

    // Nothing else is on its way, and the worker still works.
    await lead.call('send_message', { text: '@alice next' });
    expect(await readMail(lead)).toMatchObject([report('alice got: @alice next')]);
  });
});

test('a worker that keeps crashing gives one notice, with its exit status and the end of its stderr', async () => {
  const world = coreWorld();
  const lead = await createTeam(await world.mcpLead());
  const env = { FAKE_CLAUDE_ON_TURN: JSON.stringify([{ crash: 'out of memory', status: 9 }]) };
  await lead.call('worker_add', { name: 'alice', env, task: 'go' });
  await world.untilEvent('worker.dead');
  expect(await readMail(lead)).toMatchObject([notice(/status 9[\s\S]*out of memory/)]);
  const sent = await lead.call('send_message', { text: '@alice hello?' });
  expect(sent).toMatchObject({ dead_recipients: ['alice'], dead_recipients_hint: expect.stringContaining('reuse') });
});

test('a turn that a background command starts is reported too', async () => {
  const world = coreWorld();
  const lead = await createTeam(await world.mcpLead());
  await lead.call('worker_add', { name: 'alice', task: script({ background: 'build' }, { say: 'it is building' }) });
  expect(await readMail(lead)).toMatchObject([report('it is building')]);
  await world.openGate('build');
  expect(await readMail(lead)).toMatchObject([report('build has ended')]);
});

test("the outcome of the user's job goes to the user, and the lead gets only copies", async () => {
  const world = coreWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice']);
  await world.ask('send_message', { text: '@alice for me' });
  const { messages } = await world.ask('inbox_read', { wait_seconds: 30 });
  expect(messages).toMatchObject([report('alice got: @alice for me')]);
  expect((await lead.call('inbox_read')).messages).toMatchObject([
    { from: 'user', to: ['alice'] },
    { from: 'alice', to: ['user'] },
  ]);
});

test("a report waits for the teammate that the worker drew in, and carries that one's final text", async () => {
  const world = coreWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice', 'bob']);
  const forBob = `@bob ${script({ gate: 'go' }, { say: 'tests pass' })}`;
  await lead.call('send_message', { text: `@alice ${script({ send: forBob }, { say: 'bob is testing' })}` });
  await world.untilEvent('turn.ended', { member: 'alice' });
  expect((await lead.call('inbox_read')).messages).toEqual([]);
  expect((await world.untilJournal('input', 'bob')).text).toContain('send_message');

  await world.openGate('go');
  expect(await readMail(lead)).toMatchObject([report(expect.stringMatching(/bob is testing[\s\S]*tests pass/))]);
  expect(world.mailOf('alice')).toHaveLength(1);
});
