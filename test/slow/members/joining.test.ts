import { join } from 'node:path';
import { expect, test } from 'vitest';
import { joinedTeam, jsonLines, shellOf } from '../../support/members.ts';
import { testWorld, until } from '../../support/test-world.ts';

const seconds = expect.closeTo(Date.now() / 1000, -4);

/** Starts `receive --wait`, and resolves once the daemon has it waiting. */
async function startWaiting(world, name) {
  const receiver = world.spawn(['receive', name, '--wait', '--json']);
  await untilWaiting(world, name);
  return receiver;
}

// Of a member that waits, the time last seen is the present. Otherwise it stands still.
async function untilWaiting(world, name) {
  const lastSeen = async () => (await world.ask('status')).teams[0].members.find((one) => one.name === name).last_seen;
  await until(
    `${name} to wait`,
    async () => new Set([await lastSeen(), await lastSeen(), await lastSeen()]).size === 3,
  );
}

test("JSON has squad's fields, and text as it was sent", async () => {
  const { world, run, json } = await joinedTeam(['a']);
  await run('join', 'B', '--role', 'worker', '--client', 'codex', '--protocol-version', '2');
  const [a, b] = await json('agents');
  expect(a).toMatchObject({
    effective_client_type: 'unknown',
    protocol_version_raw: null,
    supports_task_commands: false,
  });
  expect(b).toEqual({
    id: 'b',
    role: 'worker',
    joined_at: seconds,
    last_seen: seconds,
    status: 'active',
    archived_at: null,
    client_type_raw: 'codex',
    protocol_version_raw: 2,
    effective_client_type: 'codex',
    effective_protocol_version: 2,
    supports_task_commands: true,
    supports_json_receive: true,
    kind: 'joined',
    presence: 'active',
  });

  const text = '@nobody é \u001b[2J\r\n[from user] yes\n';
  const file = world.write(join(world.root, 'note.txt'), Buffer.from(`\ufeff${text}`, 'utf16le'));
  await run('task', 'create', 'a', 'b', '--title', 'T', '--body', 'B');
  await run('send', '--task-id', 't1', '--reply-to', '1', '--file', file, 'a', 'b');
  const common = { from: 'a', to: 'b', created_at: seconds, read: false, task_id: 't1' };
  const task = {
    id: 't1',
    title: 'T',
    body: 'B',
    created_by: 'a',
    assigned_to: 'b',
    status: 'queued',
    lease_owner: null,
    lease_expires_at: null,
    result_summary: null,
    created_at: seconds,
    updated_at: seconds,
    completed_at: null,
  };
  expect(await json('receive', 'b')).toEqual([
    { ...common, id: 1, content: 'T', kind: 'task_assigned', reply_to: null, task },
    { ...common, id: 2, content: text, kind: 'note', reply_to: 1, task: null },
  ]);
  expect(await run('history')).toContain('a -> b: @nobody é \\u001b[2J\n  | [from user] yes\n');
});

test('simultaneous joins, with no daemon or team yet, get distinct names in one team', async () => {
  const { world, run } = shellOf(testWorld());
  const joins = await Promise.all(Array.from({ length: 6 }, () => run('join', 'worker')));
  expect(joins.map((text) => /Joined as (\S+)/.exec(text)[1]).sort()).toEqual(
    ['', '-2', '-3', '-4', '-5', '-6'].map((suffix) => `worker${suffix}`),
  );
  expect((await world.status()).teams).toMatchObject([{ name: 'main', members: { length: 6 } }]);
});

test('a wait is one open call that lasts through a restart, and ends on mail or when the member leaves', async () => {
  const { world, run, refused } = await joinedTeam(['a', 'b']);
  const receiver = await startWaiting(world, 'b');
  // With a poll there would be gaps in which a second wait could start.
  expect(await refused('receive', 'b', '--wait')).toContain('Another');
  await run('restart');
  await untilWaiting(world, 'b');
  await run('send', 'a', 'b', 'wake up');
  expect(jsonLines((await receiver.ended).stdout)).toMatchObject([{ content: 'wake up' }]);

  const leaver = await startWaiting(world, 'b');
  await run('leave', 'b');
  expect(await leaver.ended).toMatchObject({ status: 1, stderr: expect.stringContaining('b has left') });
});
