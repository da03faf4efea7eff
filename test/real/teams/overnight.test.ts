// One command takes a plan to a pull request: real workers of two vendors, the real gh, and a stand-in for GitHub.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { REPOSITORY_URL } from '../../support/github/github.ts';
import { until } from '../../support/until.ts';
import { putOnGitHub } from '../support/github.ts';
import { stockShop } from '../support/ordinary-job.ts';
import { realWorld } from '../support/real-world.ts';
import { claudeCode } from '../support/vendors/claude-code.ts';
import { codex } from '../support/vendors/codex.ts';
import { git } from '../support/workspace.ts';

const PLAN = `# Prices

- [x] Price herring
- [ ] Price cod
  It is dearer than herring.
- [ ] Price eel
- [ ] Price hake
- [ ] Price basket, from what is in it
  - [ ] Price crab
  - [ ] Price clam

## Later

1. [ ] Price sole
2. [ ] Price pike
`;
const PRICED = ['basket', 'clam', 'cod', 'crab', 'eel', 'hake', 'pike', 'sole'];
const SOURCES = {
  basket: `import clam from "./clam.js";\\nimport crab from "./crab.js";\\nexport default clam + crab;`,
  eel: 'console.log("eel");\\nexport default 9;',
};

/** Its gate runs the tests. The lint runs only on GitHub. */
async function openShop(world) {
  world.write(join(world.home, '.teamd/config.yaml'), { notify: 'cat >> "$HOME/notified"' });
  world.write('lint.sh', '! grep -rn console.log prices\n');
  const coder = { role: 'coder', isolation: 'worktree', fresh: true };
  world.write('.teamd/teams/pair.yaml', {
    members: { ann: coder, ben: { ...coder, adapter: 'codex' }, reviewer: { access: 'read-only' } },
  });
  await stockShop(world);
  await world.teamd('trust', '--yes');
  world.write('plan.md', PLAN);
}

const lastOf = (pattern, text) => [...text.matchAll(pattern)].at(-1) ?? [];

/** It goes by what it reads, so it can take up a task again after a restart. */
function coder({ shell }, onTask) {
  return ({ history, fresh }) => {
    const [, id, title] = lastOf(/Task (t\d+): (.*)/g, history);
    if (/checked-42/.test(fresh))
      return { team: 'task_update', input: { id, action: 'complete', summary: `Did ${id}.` } };
    if (!fresh.includes('<mail-')) return { text: 'Done.' };
    onTask(id);
    const name = /Price (\w+)/.exec(title)?.[1];
    const change = name
      ? `printf '${SOURCES[name] ?? 'export default 5;'}\\n' > prices/${name}.js`
      : `sed -i /console.log/d ${/> (prices\/\w+\.js):1:console/.exec(history)[1]}`;
    return shell(`${change}; npm test 2>&1 | tail -n 3; git add -A; git commit -qm wip; echo checked-$((40+2))`);
  };
}

function reviewer({ history, fresh }) {
  const [, id] = lastOf(/Review (t\d+)/g, history);
  return fresh.includes('<mail-') ? { team: 'task_update', input: { id, action: 'approve' } } : { text: 'Done.' };
}

test('a plan of eight items becomes a pull request, though a check fails and the daemon is killed', async () => {
  const world = await realWorld();
  for (const vendor of [claudeCode, codex]) vendor.setUp(world);
  await openShop(world);
  const github = await putOnGitHub(world, { test: 'node --test', lint: 'sh lint.sh' });
  const begun = new Set();
  let killed: Promise<number>;
  const onTask = (id) => {
    if (begun.add(id).size < 4) return;
    killed ??= world.status().then(({ pid }) => process.kill(pid, 'SIGKILL') && pid);
  };
  world.model.agent('ann').follow(coder(claudeCode, onTask));
  world.model.agent('ben').follow(coder(codex, onTask));
  world.model.agent('reviewer').follow(reviewer);

  // It rejects unless the command exits 0.
  const printed = await world.teamd('up', 'pair', '--tasks', 'plan.md', '--pull-request', '--wait');

  expect(printed).toContain(`The checks of the pull request ${REPOSITORY_URL}/pull/100 have passed.`);
  expect((await world.status()).pid).not.toBe(await killed);
  expect(await killed).toBeGreaterThan(0);
  expect(github.pulls).toMatchObject([{ draft: true, base: 'main', state: 'open' }]);
  const [{ sha, body }] = github.pulls;
  const subjects = github.onRemote('log', '--reverse', '--format=%s', `main..${sha}`).split('\n');
  expect(subjects.pop()).toBe('Make the checks pass: "lint"');
  expect(subjects.map((subject) => /\w+ (\w+)/.exec(subject)[1]).sort()).toEqual(PRICED);
  expect(github.onRemote('diff', '--name-only', 'main', sha).split('\n')).toEqual(
    PRICED.map((name) => `prices/${name}.js`),
  );
  expect([...github.runs.values()].map((jobs) => jobs.map(({ conclusion }) => conclusion))).toEqual([
    ['success', 'failure'],
    ['success', 'success'],
  ]);
  for (const words of ['by ann (claude-code)', 'by ben (codex)', `The gate \`npm test\` passed on ${sha}`, 'Did t9.'])
    expect(body).toContain(words);
  expect(github.onRemote('log', '-1', '--format=%s', 'main')).toBe('Open the shop');
  expect(await git(world, 'status', '--short')).toBe('?? plan.md');
  expect(await world.teamd('report')).toContain(`${REPOSITORY_URL}/pull/100`);
  await until(
    'the notification',
    () => existsSync(join(world.home, 'notified')) && world.read(join(world.home, 'notified')),
  );
  expect(JSON.parse(world.read(join(world.home, 'notified')))).toMatchObject({ event: 'done', team: 'pair' });
}, 480_000);
