import { expect, test } from 'vitest';
import { task } from '../../support/core/board.ts';
import { repositoryOf } from '../../support/core/repository.ts';

test('a revert is gated and lands as a task of its own, which names those that depend on the first', async () => {
  const team = await repositoryOf(['alice'], { gates: { task_completed: 'echo * >> "$HOME/seen"' } });
  const { world, lead, land, create, update, files, noted, person, teamBranch, news } = team;
  await land('alice', 'touch a');
  await land('alice', 'touch b', { depends_on: ['t1'] });
  await create(task('Later', [], { depends_on: ['t2'], assignee: 'lead' }));
  const byWorker = world.worker('alice').relay.call('task_update', { id: 't1', action: 'revert' });
  await expect(byWorker).rejects.toThrow('Only the lead or the user');
  await expect(update('t3', 'revert')).rejects.toThrow('Cancel it instead');
  await news();

  const result = await update('t1', 'revert', { summary: 'It is too slow.' });
  expect(result).toMatchObject({ task: { id: 't4', status: 'completed', reverts: 't1' }, affected: ['t2', 't3'] });
  expect(result.hint).toContain('t2 (completed), t3 (pending)');
  expect([files(), noted('seen').at(-1)]).toEqual([['b', 'shared.txt'], 'b shared.txt']);
  expect(person(`git log -1 --format=%B ${teamBranch}`)).toBe(
    'Revert "Task of alice"\n\nThis reverts t1. It is too slow.\n\nTeamd-Task: t4\nTeamd-Worker: lead',
  );
  expect((await lead.call('task_list', { id: 't1' })).tasks[0].reverted_by).toBe('t4');
  expect(await news()).not.toContain('t4');
  await expect(update('t1', 'revert')).rejects.toThrow('t1 has been reverted already, by t4');
});
