import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { bareCore, scratchHome } from '../../support/bare-core.ts';

/** A disk that keeps only what the store's files held as a finished sync began. Syncs wait while it is `held`. */
async function onDisk() {
  const home = scratchHome();
  const read = () => ['', '-wal'].map((part) => [part, readFileSync(home.paths.store + part)]);
  const disk = { kept: [], syncs: [], isHeld: false };
  const syncFile = async () => {
    const files = read();
    await new Promise((finish, fail) => {
      disk.syncs.push({ finish, fail });
      if (!disk.isHeld) finish();
    });
    disk.kept = files;
  };
  const core = await bareCore(home, { syncFile });
  await core.lead('team_create', { name: 't' });
  disk.syncs.length = 0;
  return {
    ...core,
    home,
    disk,
    send: (text, requestId = undefined) => core.person('send_message', { text: `@lead ${text}` }, requestId),
    async afterPowerCut() {
      const next = { ...scratchHome(), project: home.project };
      for (const [part, bytes] of disk.kept) writeFileSync(next.paths.store + part, bytes);
      return bareCore(next);
    },
  };
}

async function isAnswered(call) {
  const turns = async () => {
    for (let turn = 0; turn < 10; turn++) await nextTurn();
    return false;
  };
  return Promise.race([call.then(() => true), turns()]);
}

const inbox = async (lead) => (await lead('inbox_read')).messages.map(({ text }) => text);

test('a power cut takes nothing that was accepted', async () => {
  const { lead, send, disk, afterPowerCut } = await onDisk();
  await send('accepted');
  await lead('task_create', { tasks: [{ title: 'Accepted too' }] });
  disk.isHeld = true;
  expect(await isAnswered(send('not yet accepted'))).toBe(false);

  const next = await afterPowerCut();
  expect(await inbox(next.lead)).toEqual(['@lead accepted']);
  expect((await next.lead('task_list')).tasks).toMatchObject([{ title: 'Accepted too' }]);
});

test('calls that arrive together share a sync, and those that arrive during it share the next', async () => {
  const { send, disk } = await onDisk();
  disk.isHeld = true;
  const sendTen = () => Array.from({ length: 10 }, (_, index) => send(index));
  const first = sendTen();
  expect(await isAnswered(Promise.race(first))).toBe(false);
  const second = sendTen();
  expect(await isAnswered(Promise.race(second))).toBe(false);
  expect(disk.syncs).toHaveLength(1);

  disk.syncs[0].finish();
  await Promise.all(first);
  expect(await isAnswered(Promise.race(second))).toBe(false);
  disk.syncs[1].finish();
  await Promise.all(second);
  expect(disk.syncs).toHaveLength(2);
});

test('a repeat waits for the sync too, while a reader gets the mail before it', async () => {
  const { lead, send, disk } = await onDisk();
  disk.isHeld = true;
  const reading = lead('inbox_read', { wait_seconds: 30 });
  const calls = [send('once', 'the-id')];
  expect((await reading).messages).toMatchObject([{ text: '@lead once' }]);
  calls.push(send('once', 'the-id'));
  expect(await isAnswered(Promise.race(calls))).toBe(false);
  disk.isHeld = false;
  disk.syncs[0].finish();
  const [first, repeat] = await Promise.all(calls);
  expect(repeat.message_id ?? repeat.id).toBe(first.message_id ?? first.id);
});

test('nothing is synced if nothing has changed', async () => {
  const { store, lead, disk } = await onDisk();
  await store.synced();
  disk.syncs.length = 0;
  await store.synced();
  await lead('task_list');
  expect(disk.syncs).toEqual([]);
});

test('after a failed sync nothing is accepted until all has been written anew', async () => {
  const { home, send, disk } = await onDisk();
  disk.isHeld = true;
  const call = send('doubtful', 'the-id');
  await isAnswered(call);
  disk.syncs[0].fail(new Error('EIO: i/o error'));
  await expect(call).rejects.toThrow(/took effect.*EIO.*power cut.*Do not repeat.*check the disk/);
  disk.isHeld = false;

  // A reader keeps SQLite from writing the WAL's pages to the store's own file.
  const reader = new Sqlite(home.paths.store, { readonly: true });
  reader.exec('BEGIN; SELECT count(*) FROM messages');
  await expect(send('doubtful', 'the-id')).rejects.toThrow('could not be written to the disk');
  reader.close();

  await send('doubtful', 'the-id');
  expect(readFileSync(home.paths.store).includes('doubtful')).toBe(true);
  expect(existsSync(`${home.paths.store}-wal`)).toBe(true);
});
