import { once } from 'node:events';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text as readText } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createTeam, testWorld } from '../../support/test-world.ts';
import { World } from '../../support/world.ts';

const MIB = 2 ** 20;

describe('with a daemon that runs', () => {
  const world = new World();
  let lead = null;
  beforeAll(async () => {
    lead = await createTeam(await world.mcpLead(), ['alice']);
    await world.untilJournal('relay', 'alice');
  });
  afterAll(() => world.close());

  test.each([
    ['an unknown tool', 'team_dance', {}, /team_dance.*team_create/],
    ["one of the person's operations", 'status', {}, /status/],
    ['a missing argument', 'team_create', {}, /name/],
    ['an unknown argument', 'send_message', { text: '@alice hi', to: 'alice' }, /to.*mentions/],
    ['a wrong type', 'inbox_read', { limit: 'ten' }, /limit.*number/],
    ['a number out of range', 'inbox_read', { wait_seconds: 51 }, /wait_seconds.*50/],
    ['a wrong choice', 'worker_add', { name: 'bob', on_existing: 'merge' }, /on_existing.*reuse/],
    ['a name that is a path', 'team_create', { name: '../up' }, /name.*a-z/],
    ['a name that is too long', 'worker_add', { name: 'x'.repeat(65) }, /name.*64/],
    ...['lead', 'User', 'all', 'system'].map((name) => [`the name ${name}`, 'worker_add', { name }, /reserved/]),
    ['a model that reads as a flag', 'worker_add', { name: 'bob', model: '--help' }, /model.*"-"/],
    ["one of teamd's own variables", 'worker_add', { name: 'bob', env: { TEAMD_WORKER: '' } }, /env.*TEAMD_/],
    ['a missing team folder', 'team_create', { name: 'other', cwd: 'nowhere' }, /nowhere/],
    ['an unknown team', 'worker_list', { team: 'nonesuch' }, /nonesuch.*\bt\b/],
    ['deleting an unknown team', 'team_delete', { name: 'nonesuch' }, /nonesuch/],
    ['an unknown worker', 'worker_remove', { name: 'nobody' }, /nobody.*alice/],
    ['an unknown handle', 'send_message', { text: '@alice @nobody hi' }, /nobody.*@alice/],
    ['no recipient', 'send_message', { text: 'hi' }, /no recipient.*@alice/],
    ['only the sender', 'send_message', { text: '@lead hi' }, /yourself.*@alice/],
    ['an empty message', 'send_message', { text: ' \n', mentions: ['alice'] }, /empty/],
    ['arguments that contradict', 'send_message', { text: '@alice hi', preempt: true, no_reply: true }, /only one/],
    ['an unknown reply_to', 'send_message', { text: '@alice hi', reply_to: 'm999' }, /m999/],
    ['an unknown message', 'inbox_read', { message_id: 'm999' }, /m999/],
    ['an offset with no message', 'inbox_read', { offset: 5 }, /message_id/],
    ['a message one byte too long', 'send_message', { text: `@alice ${'x'.repeat(MIB - 6)}` }, /1 MiB.*file/],
    ['a first job that is too long', 'worker_add', { name: 'bob', task: 'é'.repeat(MIB) }, /task.*1 MiB/],
    ['a role that is too long', 'worker_add', { name: 'bob', system_prompt: 'é'.repeat(MIB) }, /system_prompt.*1 MiB/],
    ['a call larger than a frame', 'send_message', { text: `@alice ${'x'.repeat(9 * MIB)}` }, /8 MiB.*file/],
  ])('%s is refused with its cause, and nothing is stored', async (_, tool, args, cause) => {
    const before = await world.events();
    await expect(lead.call(tool, args)).rejects.toThrow(cause);
    expect(await world.events()).toEqual(before);
    expect((await lead.call('worker_list')).workers).toMatchObject([{ name: 'alice' }]);
  });

  test.each([
    'junk',
    '\u0000\u00ff',
    '5',
    '{}',
    '{"id":1,"method":"constructor"}',
    '{"id":1,"method":"hello","params":null}',
    '{"id":1,"method":"call","params":{"name":"status"}}',
  ])('the frame %j gets an error, and others are still served', async (frame) => {
    const pid = world.daemonPid();
    const socket = connect(world.paths.socket).setEncoding('utf8');
    socket.write(`${frame}\n`);
    const [answer] = await once(socket, 'data');
    socket.destroy();
    expect(JSON.parse(answer).error).toMatchObject({
      code: expect.not.stringMatching('internal'),
      message: expect.any(String),
    });
    expect(await world.ask('status')).toMatchObject({ pid });
  });

  test('an endless frame is cut off at the limit', async () => {
    const pid = world.daemonPid();
    const socket = connect(world.paths.socket);
    socket.write(Buffer.alloc(8 * MIB, 'x'));
    expect(await world.ask('status')).toMatchObject({ pid });
    socket.write('x');
    expect(JSON.parse(await readText(socket)).error.message).toContain('8 MiB');
    expect(await world.ask('status')).toMatchObject({ pid });
  });
});

test.each([
  ['too long for a socket', (world) => join(world.root, 'é'.repeat(45)), /too long.*TEAMD_HOME/],
  ['not writable', (world) => join(world.write(join(world.root, 'file'), ''), 'home'), /Cannot write.*TEAMD_HOME/],
])('a home that is %s is explained by the command and by the relay', async (_, homeIn, cause) => {
  const world = testWorld();
  const env = { TEAMD_HOME: homeIn(world) };
  expect(await world.spawn(['start'], { env }).ended).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(cause),
  });
  const lead = await world.mcpLead({ env });
  await expect(lead.call('team_list')).rejects.toThrow(cause);
  expect(await lead.toolNames()).toContain('team_list');
});

test('a call with no team says how to get one', async () => {
  const lead = await testWorld().mcpLead();
  await expect(lead.call('send_message', { text: '@alice hi' })).rejects.toThrow('team_create');
});

test('the hook never exits 2 on wrong usage or junk, which would wake the lead', async () => {
  const world = testWorld();
  await createTeam(await world.claudeLead());
  for (const [args, input] of [
    [['--nonesuch'], '{}'],
    [[], 'junk'],
    [[], 'null'],
  ]) {
    expect(await world.spawn(['hook', ...args], { input }).ended).toMatchObject({ status: 1, stdout: '' });
  }
});
