import { statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { damageStore, expectTeamGoesOn, PAGE, zero } from '../../support/damage.ts';
import { releasedWorld } from '../../support/released-store/load.ts';

/** More than the store has. Higher numbers count from the start again. */
const PAGES = 116;
const pages = Array.from({ length: PAGES }, (_, index) => index + 1);

async function busyTeam() {
  const { world, worktree } = releasedWorld();
  await world.status();
  await world.crash();
  const count = statSync(world.paths.store).size / PAGE;
  expect(count).toBeLessThanOrEqual(PAGES);
  return { world, worktree, within: (page) => ((page - 1) % count) + 1 };
}

test.each(pages)('the team goes on when page %i is zeroed', async (page) => {
  const { world, worktree, within } = await busyTeam();
  damageStore(world, zero(within(page)));
  expect((await world.status()).teams).toMatchObject([{ name: 'crew' }]);
  await expectTeamGoesOn(world, worktree);
});

test.each(pages.filter((page) => page % 3 === 0))('teamd goes on when six pages from %i are zeroed', async (page) => {
  const { world, worktree, within } = await busyTeam();
  damageStore(world, zero(...[0, 1, 2, 3, 4, 5].map((next) => within(page + next))));
  await expectTeamGoesOn(world, worktree);
});

test.each(pages.filter((page) => page % 7 === 0))('teamd goes on when the store ends at page %i', async (page) => {
  const { world, worktree, within } = await busyTeam();
  damageStore(world, (bytes) => bytes.subarray(0, within(page) * PAGE - 100));
  await expectTeamGoesOn(world, worktree);
});
