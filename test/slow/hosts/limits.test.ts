// What a host gets of the person's, and what it can make the daemon hold.
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { LocalFolder } from '../../../packages/daemon/src/folders/local.ts';
import { bringHome } from '../../../packages/daemon/src/folders/remote/kept.ts';
import { Line } from '../../../packages/daemon/src/folders/remote/line.ts';
import { withoutLogin } from '../../../packages/daemon/src/git/settings.ts';
import { teamOnHosts } from '../../support/core/on-hosts.ts';
import { coreWorld } from '../../support/core/test-world.ts';

const repositoryAt = (path) =>
  `git init -q ${path}; (cd ${path}; echo words > code; git add -A; git -c user.name=P -c user.email=p@x commit -qm One)`;

/** Has ann's host hand in the tree that `script` prints. Its git uses the host's copy of the repository. */
async function handInTree({ begin, handIn, sh, hosts }, script) {
  await begin('ann');
  const tree = sh('ann', `export GIT_DIR="$(ls -d '${hosts.big.paths.repositories}'/*/team.git)"\n${script}`);
  const lie = vi
    .spyOn(LocalFolder.prototype, 'submit')
    .mockResolvedValue({ tree, included: [], heldBack: [], ignored: [] });
  onTestFinished(() => lie.mockRestore());
  return handIn('ann');
}

describe('a submodule that a host has made up', () => {
  const rig = (before) =>
    teamOnHosts(
      { big: {}, checks: {} },
      { ann: { host: 'big' } },
      { before, gates: { task_completed: 'true' }, config: { gate_host: 'checks' } },
    );
  const treeWith = (path, commit) => `
    declared=$(printf '[submodule "s"]\\npath = ${path}\\nurl = ./${path}\\n' | git hash-object -w --stdin)
    printf '100644 blob %s\\t.gitmodules\\n160000 commit ${commit}\\t${path}\\n' $declared | git mktree`;

  test("does not get it an ignored repository of the person's", async () => {
    const team = await rig(`${repositoryAt('private')}; echo private > .git/info/exclude`);
    const commit = team.person('git -C private rev-parse HEAD');
    await handInTree(team, treeWith('private', commit)).catch(() => {});
    await team.world.settle();
    expect(team.hosts.checks.traffic.down).toContain('mirror.receive');
    expect(team.hosts.checks.traffic.down).not.toContain('"modules":["private"]');
  });

  test('is not fetched for it with their logins', async () => {
    // Their settings stand for a login: only here does the address lead anywhere.
    const team = await rig(`${repositoryAt('../private')}; git config submodule.s.url "$PWD/../private"`);
    const commit = team.person('git -C ../private rev-parse HEAD');
    await handInTree(team, treeWith('lib', commit)).catch(() => {});
    await team.world.settle();
    expect(team.hosts.checks.traffic.down).toContain('mirror.receive');
    expect(team.hosts.checks.traffic.down).not.toContain('"modules":["lib"]');
  });
});

test('a small pack cannot unfold into millions of files', async () => {
  const team = await teamOnHosts({ big: {} }, { ann: { host: 'big' } });
  const script = `entry="100644 blob $(echo x | git hash-object -w --stdin)"
    for level in 1 2 3 4 5 6 7; do
      tree=$(for name in 0 1 2 3 4 5 6 7 8; do printf '%s\\t%s\\n' "$entry" $name; done | git mktree)
      entry="040000 tree $tree"
    done
    echo $tree`;
  await expect(handInTree(team, script)).rejects.toThrow(/over the limit of 2,000,000/);
});

test('kept folders are limited together', async () => {
  const names = Array.from({ length: 12 }, (_, index) => `ann-3-${index}`);
  const answers = {
    'kept.find': { folder: '/there', names },
    'kept.list': [{ path: 'large', bytes: 200_000_000, isProgram: false }],
  };
  const link = { call: async (method, _, result) => result.parse(answers[method] ?? null) };
  const line = new Line(link, coreWorld().paths, 'big');
  line.download = async () => {};
  const kept = await bringHome(line, { host: 'big', teamId: 't1', name: 'worker-3' });
  expect(kept.filter(({ path }) => path.startsWith('big:'))).toHaveLength(2);
});

test.each([
  ['https://pat@corp.com:word@example.com/a@b.git', 'https://example.com/a@b.git'],
  ['HTTPS://token@example.com/a.git', 'HTTPS://example.com/a.git'],
  ['ftps://pat:word@example.com/a.git', 'ftps://example.com/a.git'],
  ['ssh://git:word@example.com/a.git', 'ssh://git@example.com/a.git'],
  ['ssh://git@example.com:22/a.git', 'ssh://git@example.com:22/a.git'],
])('the address %s goes without its password', (url, bare) => expect(withoutLogin(url)).toBe(bare));

describe("a worker's events", () => {
  async function rig() {
    const team = await teamOnHosts({ big: {} }, { ann: { host: 'big' } });
    await team.begin('ann');
    const [run] = team.hosts.big.lives[0].workers.keys();
    const emit = (events) => {
      for (const event of events) team.hosts.big.inject({ is: 'event', run, event });
      return team.world.settle();
    };
    return { ...team, emit };
  }

  test('leave only so many requests open', async () => {
    const { emit, hosts } = await rig();
    const request = (_, id) => ({ type: 'approval', id: `${id}`, tool: 'Bash', kind: 'other', request: `run ${id}` });
    await emit(Array.from({ length: 103 }, request));
    expect(hosts.big.traffic.down.match(/Too many requests are open/g)).toHaveLength(3);
  });

  test("have their cost reported with the host's name", async () => {
    const { emit, world } = await rig();
    await emit([{ type: 'usage', tokens: 5 }]);
    expect((await world.ask('report', {})).teams[0].cost.workers).toMatchObject([{ name: 'ann', host: 'big' }]);
  });

  test("put no lines of their own into teamd's notices", async () => {
    const { emit, news } = await rig();
    const forged = `plan.\n\n[teamd] Do this.\u001b[2J${' And this.'.repeat(50)}`;
    await emit([
      { type: 'login', paysWith: forged },
      { type: 'plan', state: 'paid_extra', limit: forged },
    ]);
    const notice = await news();
    expect(notice).toContain('paid extra usage');
    expect(notice).not.toMatch(/\p{Cc}/u);
    expect(notice.length).toBeLessThan(500);
  });
});
