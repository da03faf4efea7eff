import { expect, test } from 'vitest';
import { attemptingTeam } from '../../support/core/attempts.ts';
import { isolated } from '../../support/core/repository.ts';

test('the lead is woken once with every attempt, its pick lands, and the other stays on a branch', async () => {
  const team = await attemptingTeam(['alice', 'bob']);
  const { call, read, handIn, end, wakes, person, update, shown, teamBranch } = team;
  await team.create({ attempts: ['alice', 'bob'] });
  expect(await read('alice')).toMatch(/Task t1: Add it.*In a.txt.*their own attempts/s);
  await read('bob');
  expect((await handIn('alice', 'echo one > a.txt')).hint).toContain('Your attempt is handed in');
  await end('alice', 'Would you like more?', { tokens: 300, usd: 0.25 });
  await expect(handIn('bob', 'touch bad')).rejects.toThrow('it is bad');
  await handIn('bob', 'rm bad; printf "1\\n2\\n" > a.txt; rm shared.txt');
  expect(await wakes()).toEqual([]);
  await end('bob', 'I also thought of a third way.', { tokens: 700 });

  const [wake, ...more] = await wakes();
  expect(more).toEqual([]);
  expect(wake).toMatch(/alice \(claude-code\)\s+Gate: passed\. Size: 1 file .*\+1 -0\. Cost: 300 tokens, \$0\.25/);
  expect(wake).toMatch(/bob \(claude-code\)\s+Gate: passed\. Size: 2 files .*\+2 -1\. Cost: 700 tokens\./);
  expect(wake).toMatch(/third way.*"Way of alice".*"Way of bob"/s);
  const diffs = [...wake.matchAll(/`(git diff \w+ \w+)`/g)].map(([, command]) => person(command));
  expect(diffs).toEqual([expect.stringContaining('+one'), expect.stringContaining('-base')]);
  expect(team.files()).toEqual(['shared.txt']);

  await expect(update('approve')).rejects.toThrow('Pass one of these in `assignee`: alice, bob.');
  const picked = await update('approve', { assignee: 'bob' });
  expect(picked.task).toMatchObject({ id: 't1', status: 'completed', assignee: 'bob' });
  expect(picked.hint).toContain('work_merge');
  expect(person(`git log --format=%B main..${teamBranch}`)).toBe(
    'Add it\n\nWay of bob\n\nTeamd-Task: t1\nTeamd-Worker: bob (claude-code)',
  );
  expect(await wakes()).toEqual([]);

  const { attempts } = await shown();
  expect(attempts).toMatchObject([
    { assignee: 'alice', status: 'handed_in', gate: 'passed', usage: { tokens: 300, usd: 0.25 } },
    { assignee: 'bob', status: 'picked', size: { files: 2, added: 2, removed: 1 }, usage: { tokens: 700 } },
  ]);
  expect((await team.world.ask('usage')).teams[0].tasks).toMatchObject([{ id: 't1', usage: { tokens: 1000 } }]);
  expect((await call('task_create', { title: 'Next', assignee: 'lead' })).task.id).toBe('t2');
  const { kept } = await call('team_delete', { name: 't' });
  expect(kept).toEqual([{ branch: teamBranch }, { branch: attempts[0].branch }]);
  expect(team.show('a.txt', attempts[0].branch)).toBe('one');
});

test('attempts that cannot be made are refused with the fix, and no task is created', async () => {
  const { create, call } = await attemptingTeam({ alice: isolated, bob: isolated, sam: {} });
  for (const [fields, error] of [
    [{ attempts: ['alice', 'sam'] }, /sam has no workspace.*isolation "worktree"/],
    [{ attempts: ['alice', 'lead'] }, /lead has no workspace/],
    [{ attempts: ['alice', 'nobody'] }, /nobody/],
    [{ attempts: ['alice', 'alice'] }, /twice/],
    [{ attempts: ['alice', 'bob'], reviewer: 'bob' }, /both attempt the task and review it/],
    [{ attempts: 3 }, /3 attempts need as many workers.*The team has 2/],
    [{ attempts: 2, reviewer: 'bob' }, /The team has 1/],
    [{ attempts: 2, assignee: 'bob' }, /not both/],
    [{ attempts: ['alice'] }, /2 to 8/],
    [{ attempts: 9 }, /2 to 8/],
    [{ attempts: 'alice' }, /names in a list, or such a number/],
  ])
    await expect(create(fields)).rejects.toThrow(error);
  expect((await call('task_list')).tasks).toEqual([]);
});
