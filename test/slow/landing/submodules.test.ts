import { expect, test } from 'vitest';
import { hasHosts, repositoryOf } from '../../support/core/repository.ts';

const AS_PAT =
  'git config --global user.name Pat; git config --global user.email pat@example.com; git config --global protocol.file.allow always';
const WITH_LIBRARY = `${AS_PAT}; git init -q ../lib; (cd ../lib; echo one > code; git add -A; git commit -qm One)
  git submodule -q add ../lib vendor/lib; git commit -qm Library`;

test('submodules are filled in, and a change inside one is refused and never deleted', async () => {
  const { begin, handIn, sh, lead, person } = await repositoryOf(['alice'], {
    before: WITH_LIBRARY,
    gates: { task_completed: 'grep -q one vendor/lib/code' },
  });
  await begin('alice');
  expect(sh('alice', 'cat vendor/lib/code; git status --short')).toBe('one');
  sh('alice', 'echo new > vendor/lib/new');
  await expect(handIn('alice')).rejects.toThrow(/submodule "vendor\/lib" has changes, in "vendor\/lib\/new"/);
  sh('alice', 'cd vendor/lib; git add -A; git commit -qm Inner');
  await expect(handIn('alice')).rejects.toThrow(/submodule "vendor\/lib"/);
  const { kept } = await lead.call('worker_remove', { name: 'alice' });
  const history = `${kept[0].path}/vendor/lib${hasHosts ? '/history.bundle' : ''}`;
  expect(person(`cat '${kept[0].path}/vendor/lib/new'`)).toBe('new');
  expect(person(`cd ../lib; git fetch -q '${history}' HEAD; git log -1 --format=%s FETCH_HEAD`)).toBe('Inner');
});

test('a submodule that one task has moved stays so when another lands, and a new one can be added', async () => {
  const { land, begin, complete, sh, person, teamBranch, noted, world } = await repositoryOf(['alice', 'bob'], {
    before: WITH_LIBRARY,
    gates: { task_completed: 'echo $(cat vendor/*/code) >> "$HOME/seen"' },
  });
  const newer = person('cd ../lib; echo two > code; git commit -qam Two; git rev-parse HEAD');
  await begin('bob', 'touch b');
  expect((await land('alice', `cd vendor/lib; git fetch -q; git checkout -q ${newer}`)).files).toEqual(['vendor/lib']);
  await complete('bob');
  expect(person(`git rev-parse ${teamBranch}:vendor/lib`)).toBe(newer);
  expect((await land('bob', `git submodule -q add '${world.root}/lib' vendor/more`)).files).toEqual([
    '.gitmodules',
    'vendor/more',
  ]);
  await land('alice', 'git rm -q vendor/lib');
  await begin('bob');
  expect([sh('bob', 'ls vendor; git status --short'), noted('seen')]).toEqual([
    'more',
    ['two', 'two', 'two two', 'two'],
  ]);
});

test('a file under a submodule that the person has not filled in is refused too', async () => {
  const { begin, handIn } = await repositoryOf(['alice'], {
    before: `${WITH_LIBRARY}; git submodule -q deinit vendor/lib`,
  });
  await begin('alice', 'echo new > vendor/lib/new');
  await expect(handIn('alice')).rejects.toThrow(/has changes, in "vendor\/lib\/new"/);
});
