import { join } from 'node:path';
import { boardOf, task } from '../../support/board.ts';
import { follow } from '../support/browser.ts';

export const region = (page, name) => page.getByRole('region', { name, exact: true });

/** Two workers with workspaces, in a repository on `main`. */
export async function landingTeam({ prepare = async (_world) => {}, ...options } = {}) {
  const isolated = { isolation: 'worktree' };
  const board = await boardOf(
    { alice: isolated, bob: isolated },
    {
      ...options,
      async prepare(world) {
        world.write(join(world.project, 'notes.txt'), 'old line\n');
        world.git(world.project, 'add', '.');
        world.git(world.project, 'commit', '-m', 'First');
        world.git(world.project, 'branch', '-M', 'main');
        await prepare(world);
      },
    },
  );
  const { world } = board;
  const handIn = async (title, file, assignee = 'alice') => {
    const steps = [{ write: file, text: `${title}\n` }, { complete: 'Done' }];
    return (await board.create(task(title, steps, { assignee }))).tasks[0].id;
  };
  const git = (...args) => world.git(world.project, ...args).trim();
  return {
    ...board,
    git,
    handIn,
    land: async (title, file) => board.until(await handIn(title, file), 'completed'),
    subjects: (branch = 'main') => git('log', '--reverse', '--format=%s', branch).split('\n'),
    /** Lets a gate go on that waits for this file. */
    signal: (name) => world.write(join(world.home, name), ''),
  };
}

export async function openLand(open, world, options = {}) {
  const page = await open(world, options);
  await follow(page, /^Land/);
  return page;
}
