import { expect, test } from 'vitest';
import { heldGates, isolated, repositoryOf } from '../../support/core/repository.ts';

const reviewedBy = (reviewer) => ({ reviewer });

test('a read-only reviewer sees the submission with its own tools, only that lands, and it then goes back', async () => {
  const team = await repositoryOf(
    { alice: isolated, rita: { access: 'read-only' } },
    { gates: { task_completed: 'echo >> "$HOME/runs"; echo run >> "$HOME/runs"' } },
  );
  const { world, begin, complete, sh, folderOf, files, noted, tell, wake, news } = team;
  await tell('rita', { say: 'ready' });
  await wake();
  await begin('alice', 'echo new > a.txt', reviewedBy('rita'));
  await complete('alice');
  sh('alice', 'echo later > late.txt; echo changed > a.txt');
  const rita = world.worker('rita').relay;
  expect(world.mailOf('rita').at(1).text).toContain('Your folder now holds that work');
  expect(sh('rita', 'ls; cat a.txt')).toBe('a.txt\nshared.txt\nnew');
  expect((await rita.call('git_read', { command: 'show' })).text).toMatch(/Task of alice[\s\S]*\+new/);
  expect(files()).toEqual(['shared.txt']);

  await team.update('t1', 'approve');
  expect([files(), team.show('a.txt'), noted('runs')]).toEqual([['a.txt', 'shared.txt'], 'new', ['run']]);
  await news();
  await tell('rita', { recall: true });
  expect(await wake()).toMatch(/I remember: .*Review t1/s);
  expect(folderOf('rita')).toBe(world.project);
});

test('a planning worker reads its own workspace with git_read', async () => {
  const { world, sh } = await repositoryOf({ pat: { ...isolated, plan_approval: true } });
  sh('pat', 'touch own.txt');
  expect((await world.worker('pat').relay.call('git_read', { command: 'status' })).text).toContain('?? own.txt');
});

test('two workers review each other, and a rejection finds each in its own workspace with its files', async () => {
  const { world, begin, complete, sh, update, statuses } = await repositoryOf(['alice', 'bob']);
  await begin('alice', 'touch a', reviewedBy('bob'));
  await begin('bob', 'touch b', reviewedBy('alice'));
  await complete('alice');
  expect(world.mailOf('bob').filter(({ text }) => text.includes('Review'))).toEqual([]);
  await complete('bob');
  expect([sh('alice', 'ls'), sh('bob', 'ls')]).toEqual(['b\nshared.txt', 'a\nshared.txt']);

  await update('t1', 'reject', { summary: 'No' });
  await world.settle();
  expect(sh('alice', 'ls')).toBe('a\nshared.txt');
  await world.worker('alice').relay.call('task_update', { id: 't1', action: 'complete', summary: 'Again' });
  await world.settle();
  expect([sh('alice', 'ls'), await statuses()]).toEqual(['b\nshared.txt', ['in_review', 'in_review']]);
});

test("the lead is told how to see a submission, which lands after its worker's removal and is checked on newer work", async () => {
  const { world, lead, land, wake, person, update, files, noted } = await repositoryOf(['alice', 'bob'], {
    gates: { task_completed: 'echo * >> "$HOME/seen"' },
  });
  await land('alice', 'echo new > a.txt', reviewedBy('lead'));
  expect(person(/`(git diff \w+ \w+)`/.exec(await wake())[1])).toContain('+new');
  await lead.call('worker_remove', { name: 'alice' });
  await land('bob', 'touch b');
  await world.crash();
  expect((await update('t1', 'approve')).task.status).toBe('completed');
  expect([files(), noted('seen').at(-1)]).toEqual([['a.txt', 'b', 'shared.txt'], 'a.txt b shared.txt']);
});

test('a gate that is set during a review runs before the work lands', async () => {
  const { world, land, update } = await repositoryOf(['alice']);
  await land('alice', 'touch a', reviewedBy('lead'));
  world.configure({ gates: { task_completed: 'false' } });
  expect((await update('t1', 'approve')).hint).toContain('could not land');
});

test.each(['cancel', 'requeue'])("a reviewer's call that waits for the queue ends at once on a %s", async (action) => {
  const { world, begin, complete, land, lead } = await repositoryOf(['alice', 'bob'], {
    gates: { task_completed: 'gate' },
  });
  world.scriptShell('gate', () => ({ passed: true }));
  await begin('alice', 'touch a', reviewedBy('lead'));
  await complete('alice');
  await land('bob', 'touch b');
  heldGates(world);
  let answer = 'none';
  lead.relay.call('task_update', { id: 't1', action: 'approve' }).catch(({ message }) => {
    answer = message;
  });
  await world.settle();
  await world.ask('task_update', { id: 't1', action });
  expect(answer).toContain(`user has called ${action} on t1 meanwhile`);
});
