import { expect, test } from 'vitest';
import { repositoryOf } from '../../support/core/repository.ts';

/** Alice's change lands while Bob makes his. */
async function clash(before, first, second, options = {}) {
  const team = await repositoryOf(['alice', 'bob'], {
    before: before && `${before}; git add -A; git commit -qm More`,
    ...options,
  });
  await team.begin('bob', second);
  await team.land('alice', first);
  return team;
}

test('a conflict in text goes back to the worker, and its markers never land', async () => {
  const { handIn, sh, show, subjects, lead } = await clash(
    '',
    'echo alice > shared.txt',
    'echo bob > shared.txt; echo x > .env',
  );
  await expect(handIn('bob')).rejects.toThrow(/"shared.txt": both changed the same lines/);
  await expect(lead.call('task_update', { id: 't1', action: 'approve' })).rejects.toThrow(/nothing to approve/);
  sh('bob', 'git add -A; git commit -qm resolved --allow-empty');
  await expect(handIn('bob', { include: ['shared.txt'] })).rejects.toThrow(/still open/);
  sh('bob', "sed -i '/^[<>]/d' shared.txt");
  await expect(handIn('bob', { include: [] })).rejects.toThrow(/still open/);
  sh('bob', 'echo both > shared.txt');
  expect(await handIn('bob')).toMatchObject({ files: ['shared.txt'], held_back: ['.env'] });
  expect([show('shared.txt'), subjects()]).toEqual(['both', ['Task of alice', 'Task of bob']]);
});

test('a conflict in a binary file is named so, has both versions at hand, and needs an edit', async () => {
  const { handIn, sh, show } = await clash(
    "printf 'o\\0' > logo.png",
    "printf 'a\\0' > logo.png",
    "printf 'b\\0' > logo.png",
  );
  await expect(handIn('bob')).rejects.toThrow(
    /"logo.png": both changed this binary file. It holds the version of the team/,
  );
  await expect(handIn('bob')).rejects.toThrow(/still open/);
  expect(sh('bob', 'cat .git/conflicts/team/logo.png .git/conflicts/yours/logo.png')).toBe('a\0b\0');
  sh('bob', 'cp .git/conflicts/yours/logo.png .');
  await handIn('bob');
  expect(show('logo.png')).toBe('b\0');
});

test('a file that one deleted and the other changed needs a stated choice', async () => {
  const { handIn, show } = await clash('', 'rm shared.txt', 'echo bob > shared.txt');
  await expect(handIn('bob')).rejects.toThrow(/"shared.txt": the team deleted it, and you changed it/);
  await expect(handIn('bob')).rejects.toThrow(/still open[\s\S]*`include`/);
  await handIn('bob', { include: ['shared.txt'] });
  expect(show('shared.txt')).toBe('bob');
});

test.each([
  ['a file against a folder', 'echo a > x', 'mkdir x; echo b > x/y', /a file on one side and a folder on the other/],
  ['two renames', 'mv shared.txt one', 'mv shared.txt two', /rename\/rename/],
  ['two links', 'ln -s a x', 'ln -s b x', /"x": git calls this conflict/],
])('%s is described as it is, and does not land untouched', async (_, first, second, told) => {
  const { handIn, subjects } = await clash('', first, second);
  await expect(handIn('bob')).rejects.toThrow(told);
  await expect(handIn('bob')).rejects.toThrow(/still open/);
  expect(subjects()).toEqual(['Task of alice']);
});

test("the project's own way of merging a file holds", async () => {
  const { handIn, show } = await clash(
    'echo "shared.txt merge=union" > .gitattributes',
    'echo alice >> shared.txt',
    'echo bob >> shared.txt',
  );
  await handIn('bob');
  expect(show('shared.txt')).toBe('base\nalice\nbob');
});

test("a held-back file that the team's work would overwrite is kept, and the worker's stash stays", async () => {
  const { handIn, sh, news, person } = await clash(
    'echo "*.log" > .gitignore',
    'echo alice > shared.txt; echo theirs > run.log; : > .gitignore',
    'echo idea > idea; git stash -uq; echo bob > shared.txt; echo mine > run.log',
  );
  await expect(handIn('bob')).rejects.toThrow(/conflicts/);
  expect(sh('bob', 'cat run.log; git status --short; git stash list | wc -l')).toBe('theirs\n1');
  expect(person(`cat '${/"path":"([^"]+)"/.exec(await news())[1]}/run.log'`)).toBe('mine');
});

test.each([
  ['cancelled', 'task_update', { id: 't1', action: 'cancel' }],
  ['removed', 'worker_remove', { name: 'bob' }],
])(
  "the worker's version of a binary file and of a link is kept when it is %s in mid-conflict",
  async (_, tool, args) => {
    const { world, handIn, lead, person, show } = await clash(
      "printf 'o\\0' > logo.png",
      "printf 'a\\0' > logo.png; ln -s a link",
      "printf 'b\\0' > logo.png; ln -s b link",
    );
    await expect(handIn('bob')).rejects.toThrow(/conflicts/);
    await lead.call(tool, args);
    await world.settle();
    const kept = person("git for-each-ref --format='%(refname)' 'refs/heads/teamd/*/bob+t1+*'");
    expect([show('logo.png', kept), show('link', kept)]).toEqual(['b\0', 'b']);
  },
);

test.each([
  ['open', '', /conflict open/],
  ['half resolved', 'echo more >> shared.txt', /conflict markers/],
])('the files that a removed worker left with a conflict %s cannot be merged', async (_, edit, told) => {
  const { handIn, sh, lead, merge, show } = await clash('', 'echo alice > shared.txt', 'echo bob > shared.txt');
  await expect(handIn('bob')).rejects.toThrow(/conflicts/);
  sh('bob', edit);
  await lead.call('worker_remove', { name: 'bob' });
  await expect(merge({ name: 'bob' })).rejects.toThrow(told);
  expect(show('shared.txt', 'main')).toBe('base');
});

test('the files that a removed worker left with a conflict resolved can be merged', async () => {
  const { handIn, sh, lead, merge, show } = await clash('', 'echo alice > shared.txt', 'echo bob > shared.txt');
  await expect(handIn('bob')).rejects.toThrow(/conflicts/);
  sh('bob', 'echo both > shared.txt');
  await lead.call('worker_remove', { name: 'bob' });
  await merge({ name: 'bob' });
  expect(show('shared.txt', 'main')).toBe('both');
});
