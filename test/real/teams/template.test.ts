import { expect, test } from 'vitest';
import { realWorld } from '../support/real-world.ts';
import { mailIn } from '../support/team.ts';

test('teamd up dev runs real workers with no lead CLI, from the goal to the report of the manager', async () => {
  const world = await realWorld();
  await world.teamd('up', 'dev', '--goal', 'Add a notes file');
  const [manager, worker, inspector] = ['manager', 'worker', 'inspector'].map(world.model.agent);
  const update = (input) => ({ team: 'task_update', input: { id: 't1', ...input } });

  const task = { title: 'Write notes.txt', assignee: 'worker', reviewer: 'inspector' };
  const goal = await manager.answer({ team: 'task_create', input: task });
  expect(mailIn(goal.fresh)).toMatchObject([{ from: 'user', body: 'Add a notes file' }]);
  expect(goal.system).toContain('You direct this team');
  expect(goal.tools).not.toContain('Write');
  await manager.answer({ text: 'Handed out' });
  expect(await world.nextMail()).toMatchObject({ from: 'manager', text: 'Handed out' });

  await worker.answer({ tool: 'Write', input: { file_path: `${world.project}/notes.txt`, content: 'Notes\n' } });
  await worker.answer(update({ action: 'complete', summary: 'Written' }));
  await worker.answer({ text: 'Done' });
  await inspector.answer(update({ action: 'approve' }));
  await inspector.answer({ text: 'PASS' });
  expect((await manager.answer({ text: 'The notes are there' })).fresh).toContain('Completed: t1');
  const last = [await world.nextMail(), await world.nextMail()];
  expect(last).toContainEqual(expect.objectContaining({ from: 'manager', text: 'The notes are there' }));
  expect(world.read('notes.txt')).toBe('Notes\n');
});
