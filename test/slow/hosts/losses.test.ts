// No work is lost or undone when a host goes, or comes back with other files.
import { cpSync, renameSync, rmSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { LocalFolder } from '../../../packages/daemon/src/folders/local.ts';
import { teamOnHosts } from '../../support/core/on-hosts.ts';
import { isolated } from '../../support/core/repository.ts';

const onBig = { host: 'big' };
const config = { host_gone_s: 100 };
const before = "printf 'base\\0' > logo; git add logo; git commit -qm Logo";

test('a conflict stays open over a move, although no file differs from the base', async () => {
  const team = await teamOnHosts({ big: {}, far: {} }, { ann: onBig, bob: isolated }, { before });
  await team.begin('ann', "printf 'ann\\0' > logo");
  await team.land('bob', "printf 'bob\\0' > logo");
  await expect(team.handIn('ann')).rejects.toThrow(/binary/);
  await team.endTurn('ann');
  await team.add('ann', { on_existing: 'reuse', host: 'far' });
  await team.tell('ann', { gate: 'later' });
  await expect(team.handIn('ann')).rejects.toThrow(/still open.*logo/s);
});

test('a move goes on from the last save if the files can no longer be read', async () => {
  const team = await teamOnHosts({ big: {}, far: {} }, { ann: onBig });
  await team.begin('ann', 'echo saved > a');
  await team.endTurn('ann');
  const failing = vi.spyOn(LocalFolder.prototype, 'snapshot').mockRejectedValue(new Error('No space left on device'));
  onTestFinished(() => failing.mockRestore());
  await team.add('ann', { on_existing: 'reuse', host: 'far' });
  expect(team.sh('ann', 'ls')).toBe('a\nshared.txt');
});

test('whoever takes over from a host that is gone must resolve the conflicts that were open', async () => {
  const team = await teamOnHosts({ big: {} }, { ann: onBig, bob: isolated }, { config, before });
  const id = await team.begin('ann', "printf 'ann\\0' > logo; touch a");
  await team.land('bob', "printf 'bob\\0' > logo");
  await expect(team.handIn('ann')).rejects.toThrow(/binary/);
  await team.unplug('big');
  await team.world.clock.advance(105_000);
  await team.until(id, 'prepared', 2);
  const completing = team.world.worker('bob').relay.call('task_update', { id, action: 'complete', summary: 'Done' });
  await expect(completing).rejects.toThrow(/still open.*logo/s);
});

test('a host that comes back with older files cannot undo what has landed since', async () => {
  const team = await teamOnHosts({ big: {} }, { ann: onBig, bob: isolated });
  const { home } = team.hosts.big.paths;
  team.sh('ann', 'touch old');
  cpSync(home, `${home}-backup`, { recursive: true });
  await team.land('bob', 'echo bob > shared.txt');
  await team.begin('ann', 'touch saved');
  await team.endTurn('ann');
  await team.unplug('big');
  rmSync(home, { recursive: true });
  renameSync(`${home}-backup`, home);
  team.hosts.big.restore();
  await team.world.clock.advance(60_000);
  await team.tell('ann', { gate: 'later' });
  await team.world.settle();
  await expect(team.handIn('ann')).rejects.toThrow('made anew');
  await team.handIn('ann');
  expect([team.files(), team.show('shared.txt')]).toEqual([['saved', 'shared.txt'], 'bob']);
});

test.each([
  ['worker_remove', 'ann'],
  ['team_delete', 't'],
])('%s names the files of a task that it had to leave on a host', async (tool, name) => {
  const team = await teamOnHosts({ big: {} }, { ann: onBig });
  await team.begin('ann', 'touch unsaved');
  await team.unplug('big');
  expect((await team.lead.call(tool, { name })).kept).toEqual([
    { path: expect.stringMatching(/^big:worktrees\/.*ann/), reason: expect.stringContaining('could not be read') },
  ]);
});
