import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { LocalFolder } from '../../../packages/daemon/src/folders/local.ts';
import { bringHome } from '../../../packages/daemon/src/folders/remote/kept.ts';
import { Line } from '../../../packages/daemon/src/folders/remote/line.ts';
import { teamOnHosts } from '../../support/core/on-hosts.ts';
import { coreWorld } from '../../support/core/test-world.ts';

const onBig = { host: 'big' };
const LARGE =
  'git hash-object /dev/null > large; head -c 1000000 /dev/urandom >> large; git add -A; git commit -qm Large';
const isTold = (world) => JSON.stringify([world.journal('queued'), world.journal('input')]).includes('made anew');

describe('what travels', () => {
  test('the history goes once for all workers and links, and then only what the other side lacks', async () => {
    const { hosts, land, sh, world, show, person } = await teamOnHosts(
      { big: {} },
      { ann: onBig, bob: onBig },
      { before: LARGE },
    );
    const { traffic } = hosts.big;
    // In base64, 1 MB is 1.33.
    expect(traffic.down.length).toBeGreaterThan(1_333_000);
    expect(traffic.down.length).toBeLessThan(1_400_000);
    expect(sh('bob', 'git log --format=%s; cat .git/objects/pack/* 2> /dev/null | wc -c')).toBe('Large\nFirst\n0');

    Object.assign(traffic, { down: '', up: '' });
    await land('ann', 'echo more >> large');
    hosts.big.cut();
    await world.settle();
    await land('bob', 'echo again >> large');
    expect(show('large').slice(-10)).toBe('more\nagain');
    expect(traffic.down.length + traffic.up.length).toBeLessThan(100_000);
    expect(person('git fsck --strict --no-dangling 2>&1')).toBe('');
  });

  test("a workspace cannot read another's work that has not landed", async () => {
    const { begin, endTurn, sh } = await teamOnHosts({ big: {} }, { ann: onBig, bob: onBig });
    await begin('ann', 'echo private > mine');
    await endTurn('ann');
    await begin('bob');
    expect(sh('bob', `git cat-file -t ${sh('ann', 'git hash-object mine')} 2> /dev/null || echo unknown`)).toBe(
      'unknown',
    );
  });

  test('ignored files, secrets and logins stay here, unless the host is to have them', async () => {
    const before = `printf '.env\\nCLAUDE.local.md\\n' > .gitignore; echo .env > .worktreeinclude; echo Rules > CLAUDE.md
      git add -A; git commit -qm Rules; echo uncommitted-words >> CLAUDE.md
      echo ignored-value > .env; echo local-words > CLAUDE.local.md
      git remote add origin https://pat:url-password@example.com/shop.git
      git config http.extraHeader 'Authorization: header-password'
      mkdir -p ~/.config/git; echo '*.mine' > ~/.config/git/ignore`;
    const { hosts, land, sh, files, world } = await teamOnHosts(
      { big: {}, trusted: { copy_ignored: true } },
      { ann: onBig, bob: { host: 'trusted' } },
      {
        before,
        env: { SHOP_TOKEN: 'variable-password' },
        gates: { task_completed: 'test ! -e .env' },
        config: { gate_host: 'big' },
      },
    );
    // The host has a home of its own.
    rmSync(join(world.home, '.config'), { recursive: true });
    await land('ann', 'touch a notes.mine');
    expect(files()).toContain('a');
    expect(files()).not.toContain('notes.mine');
    expect([sh('ann', 'ls -A'), sh('bob', 'cat .env CLAUDE.local.md')]).toEqual([
      expect.not.stringMatching(/^(\.env|CLAUDE.local.md)$/m),
      'ignored-value\nlocal-words',
    ]);
    const sent = hosts.big.traffic.down;
    const decoded = [...sent.matchAll(/"data":"([^"]*)"/g)].map(([, data]) => Buffer.from(data, 'base64').toString());
    expect([sent, ...decoded].join()).not.toMatch(/ignored-value|local-words|uncommitted-words|-password/);
    expect(sh('ann', `cat '${world.journal('start', 'ann')[0].origin}/CLAUDE.md'`)).toBe('Rules');
  });

  test("a new file with the host's own secret is held back", async () => {
    const { begin, handIn } = await teamOnHosts(
      { big: {} },
      { ann: onBig },
      { hostEnv: { HOST_TOKEN: 'only-on-the-host' } },
    );
    await begin('ann', 'echo only-on-the-host > notes.txt');
    expect((await handIn('ann')).held_back).toEqual(['notes.txt']);
  });

  test("a team's end brings home what was kept, and leaves nothing of the project there", async () => {
    const { hosts, sh, lead, person } = await teamOnHosts(
      { big: {} },
      { ann: onBig },
      { before: 'echo "*.log" > .git/info/exclude' },
    );
    sh('ann', "echo noon > 'at 12:00.log'; ln -s /etc/hosts hosts.log");
    const { kept } = await lead.call('team_delete', { name: 't' });
    expect(person(`cd '${kept[0].path}'; grep -r . | sed 's/^.\\///'`).split('\n').sort()).toEqual([
      'at%2012%3a00.log:noon',
      'hosts.log.link:/etc/hosts',
    ]);
    const { workspaces, repositories, kept: keptThere } = hosts.big.paths;
    expect([workspaces, repositories, keptThere].flatMap((folder) => readdirSync(folder))).toEqual([]);
  });
});

describe('a folder that its host has lost', () => {
  const lose = (team, name) => {
    rmSync(team.folderOf(name), { recursive: true });
    team.hosts.big.cut();
    return team.world.settle();
  };

  test('comes back as the last turn left it, is set up again, and its worker is told', async () => {
    const gates = { worktree_setup: 'mkdir -p deps; touch deps/made' };
    const team = await teamOnHosts({ big: {} }, { ann: onBig }, { gates, before: 'echo deps > .git/info/exclude' });
    const { world, sh, files } = team;
    const id = await team.begin('ann', 'echo saved > a; rm shared.txt');
    await team.endTurn('ann');
    await team.tell('ann', { gate: 'later' }, { complete: 'Done', id });
    await world.until('the next turn', () => world.journal('gate', 'ann').some(({ gate }) => gate === 'later'));
    sh('ann', 'touch unsaved');
    await lose(team, 'ann');
    await world.until('the notice', () => isTold(world));
    expect(sh('ann', 'ls . deps')).toBe('.:\na\ndeps\n\ndeps:\nmade');
    await world.openGate('later');
    await team.until(id, 'completed');
    expect(files()).toEqual(['a']);
  });

  test('does not undo landed work with an earlier save', async () => {
    const team = await teamOnHosts({ big: {} }, { ann: onBig });
    await team.begin('ann', 'echo draft > a');
    await team.endTurn('ann');
    await team.tell('ann', { gate: 'later' });
    team.sh('ann', 'echo final > a');
    await team.handIn('ann');
    await lose(team, 'ann');
    await team.world.until('the notice', () => isTold(team.world));
    expect(team.sh('ann', 'cat a')).toBe('final');
    expect((await team.lead.call('worker_remove', { name: 'ann' })).kept).toBeUndefined();
  });

  test('is not handed in as if it were the work', async () => {
    const { begin, handIn, folderOf, statuses } = await teamOnHosts({ big: {} }, { ann: onBig });
    await begin('ann', 'touch a');
    rmSync(folderOf('ann'), { recursive: true });
    await expect(handIn('ann')).rejects.toThrow(/t1 is not complete. The workspace has been made anew/);
    expect(await statuses()).toEqual(['in_progress']);
  });
});

test('a worker that is removed while its host is away leaves its last save, and the rest comes home later', async () => {
  const { begin, endTurn, sh, unplug, lead, files, hosts, world, person } = await teamOnHosts(
    { big: {} },
    { ann: onBig },
  );
  await begin('ann', 'touch saved');
  await endTurn('ann');
  sh('ann', 'echo later > unsaved');
  await unplug('big');
  const { kept } = await lead.call('worker_remove', { name: 'ann' });
  expect([files(kept[0].branch), kept[0].reason]).toEqual([
    ['saved', 'shared.txt'],
    expect.stringContaining('last turn'),
  ]);
  hosts.big.restore();
  await world.clock.advance(60_000);
  const ended = await lead.call('team_delete', { name: 't' });
  expect(person(`cat '${ended.kept.find(({ path }) => path).path}/unsaved'`)).toBe('later');
});

test('a conflict on a silent host holds up no other landing, and is laid open once that answers', async () => {
  const team = await teamOnHosts(
    { big: {}, slow: {} },
    { ann: onBig, bob: { host: 'slow' }, cy: onBig },
    { gates: { task_completed: 'gate' } },
  );
  const { world, begin, handIn, hosts, statuses, sh } = team;
  world.scriptShell('gate', () => world.untilGateOpens('checks').then(() => ({ passed: true })));
  for (const name of ['ann', 'bob']) await begin(name, `echo ${name} > shared.txt`);
  await begin('cy', 'touch c');
  for (const name of ['ann', 'bob', 'cy']) {
    handIn(name).catch(() => {});
    await world.settle();
  }
  hosts.slow.freeze();
  await world.openGate('checks');
  expect(await statuses()).toEqual(['completed', 'in_progress', 'completed']);
  await world.until('the conflict', () => sh('bob', 'cat shared.txt').includes('<<<<<<<'), 120_000);
});

describe('a host that lies', () => {
  test.each(['.git', '..'])('cannot hand in a path through %s', async (name) => {
    const { begin, handIn, sh, hosts, statuses, person } = await teamOnHosts({ big: {} }, { ann: onBig });
    await begin('ann');
    const mirror = `git --git-dir="$(ls -d '${hosts.big.paths.repositories}'/*/team.git)"`;
    const inner = sh(
      'ann',
      `printf '100644 blob %s\\tconfig\\n' $(echo x | ${mirror} hash-object -w --stdin) | ${mirror} mktree`,
    );
    const tree = sh('ann', `printf '040000 tree ${inner}\\t${name}\\n' | ${mirror} mktree`);
    const lie = vi
      .spyOn(LocalFolder.prototype, 'submit')
      .mockResolvedValue({ tree, included: [], heldBack: [], ignored: [] });
    onTestFinished(() => lie.mockRestore());
    const refs = person('git for-each-ref');
    await expect(handIn('ann')).rejects.toThrow(/hasDot/);
    expect([await statuses(), person('git for-each-ref')]).toEqual([['in_progress'], refs]);
  });

  test.each(['../../escaped', '/escaped', 'a/.GIT/config', 'a\\..\\escaped'])('cannot have %s kept', async (path) => {
    const { paths } = coreWorld();
    const answers = {
      'kept.find': { folder: '/there', names: ['ann-3-abc'] },
      'kept.list': [{ path, bytes: 1, isProgram: false }],
      'file.read': 'eA==',
    };
    const line = new Line({ call: async (method, _, result) => result.parse(answers[method] ?? null) }, paths, 'big');
    expect(await bringHome(line, { host: 'big', teamId: 't1', name: 'worker-3' })).toEqual([
      { path: 'big:/there/ann-3-abc', reason: expect.stringContaining('cannot be used here') },
    ]);
    expect(existsSync(paths.kept)).toBe(false);
  });
});

test('a worker that dies as its host goes away leaves its last save, and the machine may sleep', async () => {
  const { begin, endTurn, tell, hosts, world, person, files } = await teamOnHosts({ big: {} }, { ann: onBig });
  await begin('ann', 'touch saved');
  await endTurn('ann');
  const dying = vi.spyOn(LocalFolder.prototype, 'exists').mockImplementation(async () => {
    hosts.big.refuse();
    hosts.big.cut();
    return true;
  });
  onTestFinished(() => dying.mockRestore());
  await tell('ann', { gate: 'never' });
  for (let crashes = 1; crashes <= 4; crashes++) {
    await world.untilAtGate('ann', crashes + 1);
    world.worker('ann').exit('status 1');
  }
  await world.untilEvent('worker.dead');
  await world.clock.advance(60_000);
  expect(files(person("git branch --format='%(refname)' --list '*/ann+t1*'"))).toContain('saved');
  expect(world.holds.every(({ aborted }) => aborted)).toBe(true);
});

test('a repository with SHA-256 names lands from a host', async () => {
  const before = `rm -rf .git; git init -q -b main --object-format=sha256; git config user.name Pat
    git config user.email pat@example.com; git add -A; git commit -qm First`;
  const options = { before, gates: { task_completed: 'test -e a' }, config: { gate_host: 'big' } };
  const { land, files } = await teamOnHosts({ big: {} }, { ann: onBig }, options);
  await land('ann', 'touch a');
  expect(files()).toEqual(['a', 'shared.txt']);
});
