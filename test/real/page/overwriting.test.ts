// What a transcript says of a file that is overwritten twice in a turn, in a shared folder and with full access.
import { join } from 'node:path';
import { homePaths } from '@teamd/shared/paths';
import { expect, test } from 'vitest';
import { askAsPerson } from '../../support/person.ts';
import { realWorld } from '../support/real-world.ts';
import { vendors } from '../support/vendors/index.ts';

const told = (before, after) => expect.stringContaining(`\n-${before}\n+${after}\n`);
const unknown = (after) => expect.stringContaining(`its old lines are not known)\n+${after}`);

const EXPECTED = {
  'claude-code': [told('one', 'two'), told('two', 'three')],
  codex: [told('one', 'two'), unknown('three')],
  'gemini-cli': [told('one', 'two'), told('two', 'three')],
  opencode: [told('one', 'two'), told('two', 'three')],
};

test.each(vendors)('$adapter: an overwritten file never passes for a new one', async (vendor) => {
  const world = await realWorld();
  await vendor.setUp(world);
  world.write(join(world.home, '.teamd/config.yaml'), { allow_full_access: true });
  const path = join(world.project, 'docs/plan b/résumé.md');
  world.write(path, 'one\n');
  await world.call('team_create', { name: 'crew' });
  await world.call('worker_add', { name: 'alice', adapter: vendor.adapter, access: 'full' });
  await world.call('task_create', { title: 'Count' });
  const model = world.model.agent('alice');
  for (const step of [vendor.read(path), vendor.write(path, 'two\n'), vendor.write(path, 'three\n')])
    await model.answer(step);
  await model.next();

  const paths = homePaths(join(world.home, '.teamd'));
  const diffs = async () =>
    (await askAsPerson(paths, world.project, world.env, 'task_edits', { task: 't1' })).edits.map(({ diff }) => diff);
  await expect.poll(diffs, { timeout: 15_000 }).toEqual(EXPECTED[vendor.adapter]);
});
