import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { heldGates, isolated, repositoryOf } from '../../support/core/repository.ts';

test("a task lands as one commit of the worker's files, whatever it did with git, and the person's checkout stays", async () => {
  const { world, added, begin, complete, person, files, teamBranch, lead } = await repositoryOf(['alice'], {
    before: 'git branch develop; echo mine > "my draft.txt"',
  });
  expect(added[0].hint).toContain('"my draft.txt"');
  expect(world.journal('start', 'alice')[0].instructions).toContain(`A path into ${world.project} means the same file`);
  const state = () => person('git rev-parse main develop; git status --porcelain; git stash list; git worktree list');
  const before = state();
  await begin(
    'alice',
    `echo a > a.txt; git add -A; git commit -qm wip; git switch -qc develop; echo b > b.txt; git stash -uq; git stash pop -q
     git rm -q shared.txt; git commit -qm more; git branch -D main; git gc -q --prune=now`,
    { title: 'Add a and b' },
  );
  const result = await complete('alice', { summary: 'Two files.\nTeamd-Task: t9\n\u001b[31mred' });
  expect(result).toMatchObject({ task: { status: 'completed' }, files: ['a.txt', 'b.txt', 'shared.txt'] });
  expect(files()).toEqual(['a.txt', 'b.txt']);
  expect(person(`git log --format='%an %ae%n%B' main..${teamBranch}`)).toBe(
    'Pat pat@example.com\nAdd a and b\n\nTwo files.\n> Teamd-Task: t9\n[31mred\n\nTeamd-Task: t1\nTeamd-Worker: alice (claude-code)',
  );
  expect((await lead.call('task_list')).tasks).toMatchObject([
    { commit: person(`git rev-parse ${teamBranch}`), files: result.files },
  ]);
  expect(state()).toBe(before);
});

test("nothing that a workspace's .git names is run, and a ruined one costs no work", async () => {
  const { begin, complete, files, noted, sh } = await repositoryOf(['alice']);
  await begin(
    'alice',
    `echo a > a.txt; run='echo ran >> "$HOME/ran"'; git config core.fsmonitor "$run"; git config filter.x.clean "$run"
     mkdir -p .git/info .git/hooks; echo '* filter=x' > .git/info/attributes
     for hook in pre-commit post-checkout post-index-change; do echo "$run" > .git/hooks/$hook; chmod +x .git/hooks/$hook; done`,
  );
  await complete('alice');
  await begin('alice', 'echo b > b.txt; rm -rf .git');
  await complete('alice');
  await begin('alice');
  expect([files(), noted('ran'), sh('alice', 'git status --short; git fsck; git log --format=%s')]).toEqual([
    ['a.txt', 'b.txt', 'shared.txt'],
    [],
    'Task of alice\nTask of alice\nFirst',
  ]);
});

test('complete is refused in the middle of a git operation, and with markers that the worker made itself', async () => {
  const { begin, handIn, sh, show } = await repositoryOf(['alice']);
  await begin(
    'alice',
    'git switch -qc other; echo x > shared.txt; git commit -qam x; git switch -q -; echo y > shared.txt; git commit -qam y; git merge other || :',
  );
  await expect(handIn('alice')).rejects.toThrow(/t1 is not complete. A git merge is unfinished/);
  sh('alice', 'git commit -qam merged');
  await expect(handIn('alice')).rejects.toThrow(/conflict markers: "shared.txt"/);
  sh('alice', 'echo z > shared.txt; git stash -q; echo w > shared.txt; git commit -qam w; git stash pop || :');
  await expect(handIn('alice')).rejects.toThrow(/unmerged files in the workspace: "shared.txt"/);
  sh('alice', 'echo both > shared.txt; git add -A');
  await handIn('alice');
  expect(show('shared.txt')).toBe('both');
});

test('the gate sees the commit, and not what becomes of the folder', async () => {
  const { world, begin, handIn, endTurn, sh, files } = await repositoryOf(['alice'], {
    gates: { task_completed: 'gate' },
  });
  const gates = heldGates(world);
  await begin('alice', 'touch bad');
  const refused = expect(handIn('alice')).rejects.toThrow(/it is bad[\s\S]*worktree_setup gate may be needed/);
  await world.settle();
  sh('alice', 'mv bad good');
  await gates.of('t1').finish();
  await refused;
  const passed = handIn('alice');
  await world.settle();
  sh('alice', 'touch late');
  await gates.of('t1').finish();
  await passed;
  await endTurn('alice');
  await begin('alice');
  expect([files(), sh('alice', 'ls')]).toEqual([['good', 'shared.txt'], 'good\nshared.txt']);
});

test("a gate that mends files sends the task back with its diff, and set-up's changes are undone", async () => {
  const gates = {
    worktree_setup: 'echo lock >> shared.txt; echo made > generated.txt',
    task_completed: 'grep -qx base shared.txt; [ $(wc -l < shared.txt) = 1 ] && sed -i s/messy/tidy/ a.txt',
  };
  const { begin, handIn, sh, files, show } = await repositoryOf(['alice'], { gates });
  await begin('alice', 'echo messy > a.txt');
  await expect(handIn('alice')).rejects.toThrow(/The gate changed "a.txt"[\s\S]*-messy\n\+tidy/);
  await expect(handIn('alice', { include: ['generated.txt'] })).rejects.toThrow(/set-up put these files there/);
  sh('alice', 'echo tidy > a.txt; git add -A');
  await handIn('alice');
  expect([files(), show('a.txt'), show('shared.txt')]).toEqual([['a.txt', 'shared.txt'], 'tidy', 'base']);
});

test('new files that git ignores are named when the gate fails, and land once they are included', async () => {
  const { begin, handIn, files } = await repositoryOf(['alice'], {
    gates: { task_completed: '[ -e src/lib/util.js ]' },
    before: 'printf "lib/\\nnode_modules/\\n" > .gitignore; git add -A; git commit -qm Ignore',
  });
  await begin('alice', 'mkdir -p src/lib node_modules; touch src/lib/util.js src/lib/.env src/main.js node_modules/x');
  await expect(handIn('alice')).rejects.toThrow(
    /git ignores them: "src\/lib\/.env", "src\/lib\/util.js"\. .*`include`/,
  );
  await expect(handIn('alice', { include: ['../out'] })).rejects.toThrow(/no file or folder inside/);
  expect(await handIn('alice', { include: ['src/lib/'] })).toMatchObject({ held_back: ['src/lib/.env'] });
  expect(files()).toEqual(['.gitignore', 'shared.txt', 'src/lib/util.js', 'src/main.js']);
});

test('secrets, large files and links out of the folder are held back until they are included', async () => {
  const { world, begin, handIn, endTurn, files, subjects, news, person } = await repositoryOf(['alice'], {
    env: { API_TOKEN: 'sesame-sesame-123' },
    before: 'head -c 5000001 /dev/zero > old.bin; git add -A; git commit -qm Large',
  });
  await begin(
    'alice',
    `echo A=1 > .env.local; echo A= > .env.example; head -c 6000000 /dev/zero > dump.sql; mv old.bin moved.bin
     ln -s /etc/hosts out; ln -s ../../x up; ln -s shared.txt in; echo "-----BEGIN RSA PRIVATE KEY-----" > deploy
     echo "token sesame-sesame-123" > notes.txt; git init -q inner; git add -A 2> /dev/null || :`,
  );
  const result = await handIn('alice', { summary: 'It is sesame-sesame-123' });
  expect(result.held_back.toSorted()).toEqual(['.env.local', 'deploy', 'dump.sql', 'inner/', 'notes.txt', 'out', 'up']);
  expect(result.hint).toContain('is over 5 MB: "dump.sql"');
  expect(files()).toEqual(['.env.example', 'in', 'moved.bin', 'shared.txt']);
  expect(person('git log --all --format=%B')).not.toContain('sesame');

  expect(await handIn('alice', { include: ['dump.sql'] })).toMatchObject({
    task: { id: 't2', status: 'completed' },
    files: ['dump.sql'],
  });
  expect(subjects()).toEqual(['Task of alice', 'Add files that were held back from t1']);
  await endTurn('alice');
  await begin('alice');
  const mail = await news();
  expect(mail).toMatch(/t1 .*without the held-back .*".env.local"/);
  const folder = /"path":"([^"]+)"/.exec(mail)[1];
  expect(folder.startsWith(world.paths.kept)).toBe(true);
  expect(['.env.local', 'inner/.git', 'dump.sql'].map((file) => existsSync(join(folder, file)))).toEqual([
    true,
    true,
    false,
  ]);
});

test('an empty submission is said to be empty, and makes no commit', async () => {
  const { land, subjects, wake } = await repositoryOf(['alice']);
  expect(await land('alice', '')).toMatchObject({ files: [], hint: expect.stringContaining('empty') });
  expect([subjects(), await wake()]).toEqual([[], expect.stringContaining('with no file changed')]);
});

test("a gate has its worker's env and ports of its own, and no variable that points into the checkout", async () => {
  const prepare = (world) => {
    world.write(join(world.root, 'venv/lib/python3.12/site-packages/__editable__.app.pth'), `${world.project}/src\n`);
    Object.assign(world.env, {
      PATH: `${world.project}/.venv/bin:${world.bin}`,
      PYTHONHOME: `${world.project}/.venv`,
      NODE_OPTIONS: `--require=${world.project}/hook.js`,
      NEIGHBOUR: `${world.project}-2`,
      VIRTUAL_ENV: join(world.root, 'venv'),
    });
  };
  const workers = { alice: { ...isolated, env: { PORT: '4001' } }, bob: { ...isolated, env: { PORT: '4002' } } };
  const { world, begin, handIn } = await repositoryOf(workers, {
    prepare,
    gates: { task_completed: 'gate' },
    config: { gate_concurrency: 2 },
  });
  const gates = heldGates(world);
  for (const name of ['alice', 'bob']) await begin(name, `touch ${name}`);
  for (const name of ['alice', 'bob']) {
    handIn(name).catch(() => {});
    await world.settle();
  }
  const places = [...world.journal('start'), ...gates.runs];
  expect(places.map(({ env }) => env.PORT)).toEqual(['4001', '4002', '4001', '4002']);
  expect(new Set(places.map(({ env }) => Math.floor(env.TEAMD_PORT / 10))).size).toBe(4);
  for (const { env, cwd } of places) {
    expect(env).toMatchObject({ PATH: world.bin, NEIGHBOUR: `${world.project}-2`, PYTHONPATH: `${cwd}/src` });
    expect([env.PYTHONHOME, env.NODE_OPTIONS]).toEqual([undefined, undefined]);
  }
});

test('what the worker_idle gate writes never lands', async () => {
  const gates = { worker_idle: 'ls >> "$HOME/seen"; echo x > by-gate.txt; echo x >> shared.txt' };
  const { sh, tell, wake, merge, noted, files, show } = await repositoryOf(['alice'], { gates });
  sh('alice', 'touch loose.txt');
  await tell('alice', { say: 'ok' });
  await wake();
  await merge({ name: 'alice' });
  expect([noted('seen'), files('main'), show('shared.txt', 'main')]).toEqual([
    ['loose.txt', 'shared.txt'],
    ['loose.txt', 'shared.txt'],
    'base',
  ]);
});

test('a file that the worker ignores and takes out of git leaves the branch, and is kept', async () => {
  const before = 'echo forced > .gitignore; touch forced; git add -f .; git commit -qm Forced';
  const { lead, begin, land, files, person } = await repositoryOf(['alice'], { before });
  await land('alice', 'echo shared.txt >> .gitignore; git rm -q --cached shared.txt');
  expect(files()).toEqual(['.gitignore', 'forced']);
  await begin('alice');
  const { kept } = await lead.call('team_delete', { name: 't' });
  expect(person(`cat '${kept[1].path}'/*/shared.txt`)).toBe('base');
});

test('a failed gate comes as mail if the call was cancelled while the files were read', async () => {
  const { begin, endTurn, world } = await repositoryOf(['alice'], {
    gates: { task_completed: 'echo it is bad; exit 1' },
  });
  const id = await begin('alice', 'touch a');
  const { relay } = world.worker('alice');
  const caller = new AbortController();
  const call = relay.call('task_update', { id, action: 'complete', summary: 'Done' }, { signal: caller.signal });
  await new Promise(setImmediate);
  caller.abort();
  await expect(call).rejects.toThrow('cancelled');
  await world.untilEvent('gate.ran');
  await endTurn('alice');
  await world.settle();
  expect(JSON.stringify(world.mailOf('alice'))).toContain(`${id} is not complete`);
});
