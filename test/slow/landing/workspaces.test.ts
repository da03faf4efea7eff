import { mkdirSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { boardOf } from '../../support/core/board.ts';
import { hasHosts, isolated, repositoryOf } from '../../support/core/repository.ts';

test("a workspace has the project's ignored rules and what .worktreeinclude lists, and none of it lands", async () => {
  const before = `printf 'CLAUDE.md\\n.claude/\\n.env\\nother.log\\nconfig/\\n' > .gitignore; printf '.env\\nconfig/\\n' > .worktreeinclude
    git add -A; git commit -qm Ignore; mkdir -p .claude/rules .claude/worktrees/x config
    touch CLAUDE.md CLAUDE.local.md .claude/settings.local.json .claude/rules/a.md .claude/.credentials.json .claude/worktrees/x/CLAUDE.md config/dev.json other.log
    echo A=1 > .env`;
  const { begin, handIn, sh, files } = await repositoryOf(['alice'], {
    before,
    gates: { task_completed: '[ -e .env ]' },
  });
  await begin('alice', ': > .gitignore; echo B=2 >> .env; git add -A --force');
  expect(sh('alice', 'git diff --cached --name-only --diff-filter=A').split('\n')).toEqual([
    '.claude/rules/a.md',
    '.claude/settings.local.json',
    '.env',
    'CLAUDE.local.md',
    'CLAUDE.md',
    'config/dev.json',
  ]);
  await expect(handIn('alice', { include: ['.env'] })).rejects.toThrow(/never land/);
  await handIn('alice');
  expect(files()).toEqual(['.gitignore', '.worktreeinclude', 'shared.txt']);
});

test("a file at a sandbox's placeholder lands, and a placeholder does not", async () => {
  const { land, files } = await repositoryOf(['alice']);
  await land(
    'alice',
    'mkdir .vscode; echo {} > .vscode/launch.json; touch .bashrc .mcp.json; chmod 444 .bashrc .mcp.json',
  );
  expect(files()).toEqual(['.vscode/launch.json', 'shared.txt']);
});

test("a workspace shares no file with any repository, holds no other's submission, and survives a gc anywhere", async () => {
  const { world, begin, land, sh, person, complete, merge } = await repositoryOf(['alice', 'bob'], {
    before: 'git tag -am Release v1',
  });
  await land('bob', 'echo unreviewed > b', { reviewer: 'lead' });
  await begin('alice', 'touch a');
  const blob = person('echo unreviewed | git hash-object --stdin');
  expect(
    sh('alice', `git cat-file -e ${blob} 2> /dev/null || echo absent; git describe; git config user.name; git remote`),
  ).toBe('absent\nv1\nPat');
  expect(sh('alice', 'ls -lR .git').match(/^-\S+ +[2-9]/gm)).toBeNull();
  person(`git gc -q --prune=now; git -C '${world.paths.repositories}'/*/team.git gc -q --prune=now`);
  sh('alice', 'git fsck --strict');
  await complete('alice');
  await land('alice', 'touch c');
  expect((await merge()).files).toEqual(['a', 'c']);
});

test('set-up runs before the first task when it was accepted after the worker was added', async () => {
  const { world, begin, sh } = await repositoryOf(['alice']);
  const gates = { worktree_setup: 'touch ready' };
  world.configure({ gates }, world.project);
  await world.ask('gates_accept', { gates });
  await begin('alice');
  expect(sh('alice', 'ls')).toBe('ready\nshared.txt');
});

test('what a set-up made before a crash does not land', async () => {
  let isFirst = true;
  const prepare = (world) =>
    world.scriptShell('install', ({ cwd }) => {
      world.write(join(cwd, isFirst ? 'half-made' : 'made'), '');
      if (!isFirst) return { passed: true };
      isFirst = false;
      return new Promise(() => {});
    });
  const { world, land } = await repositoryOf(['alice'], { prepare, gates: { worktree_setup: 'install' } });
  await world.crash();
  expect((await land('alice', 'touch a')).files).toEqual(['a']);
});

test("a sparse checkout's patterns hold, the gate sees all, and a new file outside the cone lands", async () => {
  const before = 'mkdir in out; touch in/a out/b; git add -A; git commit -qm More; git sparse-checkout set in';
  const { begin, complete, sh, files } = await repositoryOf(['alice'], {
    before,
    gates: { task_completed: '[ -e out/b ]' },
  });
  await begin('alice');
  expect(sh('alice', 'ls; git status --short')).toBe('in\nshared.txt');
  sh('alice', 'mkdir new; touch new/c');
  await complete('alice');
  await begin('alice', 'git sparse-checkout set out; echo x > out/b');
  expect((await complete('alice')).files).toEqual(['out/b']);
  expect(files()).toEqual(['in/a', 'new/c', 'out/b', 'shared.txt']);
});

test("the person's filters and line endings hold", async () => {
  const before = `git config filter.up.smudge 'tr a-z A-Z'; git config filter.up.clean 'tr A-Z a-z'; git config core.autocrlf true
    echo '*.up filter=up -text' > .gitattributes; echo word > a.up; git add -A; git commit -qm Filter`;
  const { begin, complete, sh, person, teamBranch } = await repositoryOf(['alice'], { before });
  await begin('alice', "echo NEW > b.up; printf 'x\\r\\n' > c.txt");
  expect(sh('alice', 'cat shared.txt a.up')).toBe(hasHosts ? 'base\nWORD' : 'base\r\nWORD');
  expect((await complete('alice')).files).toEqual(['b.up', 'c.txt']);
  expect(person(`git cat-file blob ${teamBranch}:c.txt; git cat-file blob ${teamBranch}:b.up`)).toBe('x\nnew');
});

test.each([
  ['a shallow clone', '--depth 1'],
  ['a partial clone', '--filter=blob:none'],
])('%s works', async (_, flag) => {
  const before = `echo more >> shared.txt; git commit -qam Second; git config uploadpack.allowFilter true; mv .git ../origin.git; rm shared.txt
    git clone -q ${flag} "file://$PWD/../origin.git" .`;
  const { land, merge, person } = await repositoryOf(['alice'], { before });
  await land('alice', 'touch a; git add -A; git commit -qm a; git log');
  await merge();
  expect(person('ls; git log -1 --format=%an')).toBe('a\nshared.txt\nteamd');
});

test('a worker in a subfolder works there, and teamd finds its project from a workspace', async () => {
  const { world, begin, handIn, folderOf } = await repositoryOf(
    { alice: { ...isolated, cwd: 'app' } },
    { before: 'mkdir app' },
  );
  await begin('alice', 'touch a .env');
  expect((await handIn('alice', { include: ['.env'] })).files).toEqual(['app/.env', 'app/a']);
  // A host has neither the person's checkout nor their teamd.
  if (hasHosts) return;
  expect(world.journal('start', 'alice')[0].origin).toBe(join(world.project, 'app'));
  expect((await world.ask('team_list', {}, { cwd: folderOf('alice') })).teams).toHaveLength(1);
});

test('where no workspace can be made, the error names the cause and the fix, and nothing is stored', async () => {
  const { world, lead } = await boardOf({});
  const add = (team = 't') => lead.call('worker_add', { team, name: 'a', ...isolated });
  await expect(add()).rejects.toThrow(/no commit yet/);
  world.git(world.project, 'commit', '--allow-empty', '-m', 'First');
  world.git(world.project, 'branch', 'teamd');
  await expect(add()).rejects.toThrow(/git branch -m teamd/);
  mkdirSync(join(world.root, 'plain'));
  await lead.call('team_create', { name: 'plain', cwd: join(world.root, 'plain') });
  await expect(add('plain')).rejects.toThrow(/not in a git repository.*git init/);
  expect(await world.events('worker.added')).toEqual([]);
});

test('a repository that another user owns, and an old git, are named as such', async () => {
  const { world, lead } = await boardOf(
    {},
    { prepare: (world) => world.git(world.project, 'commit', '--allow-empty', '-m', 'First') },
  );
  const real = realpathSync(join(world.bin, 'git'));
  const wrapGit = (script) => {
    rmSync(join(world.bin, 'git'));
    world.write(join(world.bin, 'git'), `#!/bin/sh\n${script}`, 0o755);
  };
  const add = () => lead.call('worker_add', { name: 'a', ...isolated });
  wrapGit(`GIT_TEST_ASSUME_DIFFERENT_OWNER=1 exec '${real}' "$@"`);
  await expect(add()).rejects.toThrow(/Another user owns.*safe.directory/);
  wrapGit('echo git version 2.34.1');
  await expect(add()).rejects.toThrow(/need git 2.38 or newer/);
});
