import { join } from 'node:path';
import { expect, test } from 'vitest';
import { shellOf } from '../../support/members.ts';
import { script, testWorld } from '../../support/test-world.ts';
import { until } from '../../support/until.ts';

function planWorld() {
  const shell = shellOf(testWorld());
  const { world } = shell;
  world.git(world.project, 'commit', '--allow-empty', '-m', 'Begin');
  return { ...shell, save: (text) => world.write(join(world.root, 'plan.md'), text) };
}

test('up build takes a plan to the branch with no lead, and an item whose parts did it all lands no commit', async () => {
  const { world, run, save } = planWorld();
  const writes = (file) => script({ write: file, text: file }, { complete: `Wrote ${file}` });
  const plan = `# Shop\n\n- [x] Old\n- [ ] Orders\n  - [ ] API\n    ${writes('api.txt')}\n  - [ ] Page\n    ${writes('page.txt')}\n`;
  const file = save(Buffer.from(`\ufeff${plan.replaceAll('\n', '\r\n')}`, 'utf16le'));
  expect(await run('up', 'build', '--tasks', file, '--dry-run')).toContain(
    'Tasks:\n  Orders; reviewed by reviewer; after API, Page\n  API; reviewed by reviewer\n  Page; reviewed by reviewer\n',
  );
  expect([(await world.ask('team_list')).teams, world.journal()]).toEqual([[], []]);

  expect(await run('up', 'build', '--tasks', file)).toContain('Started the team "build" with 3 workers and 3 tasks.');
  const approve = async (id) => {
    await world.untilEvent('task.changed', { id, what: 'submitted' });
    await until(`the review of ${id}`, () =>
      world.mailOf('reviewer').some(({ text }) => text.startsWith(`Review ${id}`)),
    );
    await world.ask('task_update', { id, action: 'approve' });
  };
  await Promise.all([approve('t2'), approve('t3')]);
  await world.untilEvent('task.changed', { id: 't1', what: 'prepared' });
  await world.ask('task_update', { id: 't1', action: 'complete', summary: 'Nothing was left' });
  await approve('t1');
  await world.untilEvent('task.changed', { id: 't1', what: 'completed' });
  expect((await world.ask('work_merge')).commits.map(({ subject }) => subject)).toEqual(
    expect.arrayContaining(['API', 'Page']),
  );

  expect((await world.ask('report')).teams[0].completed).toMatchObject([{ id: 't1' }]);

  const again = await run('up', 'build', '--tasks', file);
  expect(again).toContain('The team already has a task for 3 items.');
  expect((await world.ask('task_list')).tasks).toHaveLength(3);
});

test('a plan that cannot be used starts nothing, and the error says why', async () => {
  const { world, save } = planWorld();
  const refusal = async (...args) => {
    const { status, stderr } = await world.teamd('up', ...args);
    expect(status).toBe(1);
    return stderr;
  };
  expect(await refusal('build', '--tasks', 'missing.md')).toMatch(/Cannot take tasks from missing.md: ENOENT/);
  expect(await refusal('build', '--tasks', save(''))).toContain('it has no checklist');
  expect(await refusal('build', '--tasks', save('- [ ] a\n'.repeat(140_000)))).toContain('may have 1 MiB');
  expect(await refusal('build', '--tasks', save('- [x] Done'))).toContain('no open item');
  expect(await refusal('review', '--tasks', save('- [ ] Fix'))).toContain('no member may edit');
  expect(await refusal('build', '--tasks', '-', '--goal-file', '-')).toContain('Only one');
  expect([(await world.ask('team_list')).teams, world.journal()]).toEqual([[], []]);
});
