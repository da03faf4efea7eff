import { join } from 'node:path';
import { boardOf, task } from './board.ts';

const GATE = 'if [ -e broken.txt ]; then echo "broken.txt must not exist"; exit 1; fi';

/** t1 has landed, t2 has failed its gate and waits for an approval, and t3 needs both. */
export async function busyTeam() {
  const prepare = (world) => {
    world.write(join(world.project, 'notes.txt'), 'old line\n');
    world.git(world.project, 'add', '.');
    world.git(world.project, 'commit', '-m', 'First');
  };
  const isolated = { isolation: 'worktree' };
  const board = await boardOf(
    { alice: isolated, bob: isolated },
    { prepare, config: { gates: { task_completed: GATE } } },
  );
  await board.world.ask('budget_set', { budget: { usd: 2 } });
  await board.create(
    task('Rewrite the notes', [{ write: 'notes.txt', text: 'new line\n' }, { complete: 'Rewritten' }], {
      assignee: 'alice',
    }),
    task(
      'Break something',
      [{ write: 'broken.txt', text: 'oops\n' }, { complete: 'Broken' }, { approval: 'rm broken.txt' }],
      {
        assignee: 'bob',
      },
    ),
    task('Sum up', [{ complete: 'Summed up' }], { depends_on: ['Rewrite the notes', 'Break something'] }),
  );
  await board.until('t1', 'completed');
  await board.world.untilEvent('turn.ended', { member: 'alice' });
  await board.world.untilEvent('approval.asked');
  return board;
}
