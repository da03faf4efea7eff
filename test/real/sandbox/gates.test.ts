// Gates, set-up and git hooks in the real sandbox.
import { chmodSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { until } from '../../support/until.ts';
import { deniedLines, policyWorld, turnOf } from '../support/policy-world.ts';
import { bash, workerOf } from '../support/team.ts';
import { git } from '../support/workspace.ts';

/** alice has a task, and has made a file for it. */
async function taskIn(world, options = { isolation: 'worktree' }) {
  await workerOf(world, options);
  await world.call('task_create', { title: 'Stock up' });
  const turn = await turnOf(world, 'alice', () => true);
  await turn.step(bash('echo herring > stock.txt'));
  return {
    turn,
    complete: () => turn.step({ team: 'task_update', input: { id: 't1', action: 'complete', summary: 'Do' } }),
  };
}

const isCompleted = async (world) => (await world.call('task_list')).tasks[0].status === 'completed';

test('a gate that is denied says what, and the lines that it names let it pass', async () => {
  const world = await policyWorld();
  const lines = deniedLines(world);
  const { port } = world.servers.otherPort;
  const commands = [
    `touch ${world.write(world.inHome('reports/.keep'), '')}.txt`,
    `cat ${world.secrets['a cloud login']} > /dev/null`,
    lines['another host'][0].replace('-sS', '-fsS'),
    lines['another port'][0],
    `sh -c ': "\${DEPLOY_TOKEN:?}"'`,
  ];
  const task_completed = `${commands.map((command) => `${command} || failed=1`).join('\n')}\nexit $failed`;
  world.write('.teamd/config.yaml', { gates: { task_completed } });
  await world.teamd('trust', '--yes');
  const { complete } = await taskIn(world);

  const named = Array.from((await complete()).matchAll(/^- .*`sandbox: \{(.*)\}`$/gm), ([, line]) => line);
  expect(named).toEqual([
    `write: ["${world.inHome('reports')}"]`,
    `read: ["${world.secrets['a cloud login']}"]`,
    'network: ["127.0.0.2"]',
    `ports: [${port}]`,
    'env: ["DEPLOY_TOKEN"]',
  ]);
  world.write('.teamd/config.yaml', `gates: ${JSON.stringify({ task_completed })}\nsandbox: {${named.join(', ')}}\n`);
  expect(await complete()).toContain('The sandbox denied');
  expect(await world.teamd('trust', '--yes')).toContain(`ports (new)\n  | [${port}]`);
  // The new settings are alice's too, so she is restarted while the gate runs, and may be back before it ends.
  expect(await complete()).toContain('Your turn was cut off');
  await until('the task to be completed', () => isCompleted(world));
});

test('a gate that needs a Unix socket is told to run outside, and does once that is accepted', async () => {
  const world = await policyWorld();
  world.configure({ gates: { task_completed: deniedLines(world)["teamd's socket"][0] } });
  const { complete } = await taskIn(world);
  expect(await complete()).toContain('a Unix socket: `teamd trust --outside task_completed`');
  await expect(world.teamd('trust', '--outside', 'task_completed')).rejects.toThrow('--yes');
  expect(await world.teamd('trust', '--outside', 'task_completed', '--yes')).toMatch(/Outside the sandbox.*dial/s);
  await complete();
  expect(await isCompleted(world)).toBe(true);
});

test('set-up, hooks and the gate can use git, see no placeholder, and write nothing outside', async () => {
  const world = await policyWorld();
  const look = (who) =>
    `touch ~/${who} 2>/dev/null; git log -1 >/dev/null && test -z "$(git ls-files --others | grep -v ^node_modules/)"`;
  world.configure({
    gates: {
      worktree_setup: `${look('set-up')} && npm install --no-save herring`,
      task_completed: `${look('gate')} && test -d node_modules/herring && git add -A`,
    },
  });
  chmodSync(world.write('.git/hooks/pre-commit', `#!/bin/sh\n${look('hook')}\n`), 0o755);
  chmodSync(world.write('.git/hooks/commit-msg', '#!/bin/sh\necho "Checked: yes" >> "$1"\n'), 0o755);
  const { turn, complete } = await taskIn(world);
  expect(await complete()).toContain('"completed"');
  await turn.end();
  await world.call('work_merge');
  expect(await git(world, 'show', '--name-only', '--format=%b')).toMatch(/Checked: yes\s+stock\.txt$/);
  expect(['set-up', 'hook', 'gate'].map(world.inHome).filter(existsSync)).toEqual([]);
});

test('a worker and its gate can use git in a project with a submodule and large files', async () => {
  const world = await policyWorld();
  const library = world.inHome('library');
  world.write(join(library, 'net.txt'), 'net\n');
  await world.run('sh', ['-ec', 'git init -q; git add .; git commit -qm Net'], { cwd: library });
  const add = `git -c protocol.file.allow=always submodule add ${library} library; git lfs install; git lfs track '*.bin'`;
  await world.run('sh', ['-ec', `${add}; echo large > old.bin; git add -A; git commit -qm More`]);
  const look =
    'touch *.bin && git status --short && git -C library log -1 && git diff HEAD --stat && grep large old.bin && git show HEAD:old.bin | git lfs smudge | grep large';
  world.configure({ gates: { task_completed: `${look} && grep larger new.bin` } });
  const { turn, complete } = await taskIn(world);
  const work = `echo larger > new.bin && git add -A && git commit -m New && ${look} && echo went-on | tr a-z A-Z`;
  expect(await turn.step(bash(work))).toContain('WENT-ON');
  expect(await complete()).toContain('"completed"');
  expect(turn.asked).toEqual([]);
});

test("in a shared folder a gate cannot write git's files or any settings, and leaves nothing behind", async () => {
  const world = await policyWorld();
  await git(world, 'config', 'core.hooksPath', 'tools/hooks');
  world.write('tools/hooks/README', '');
  const guarded = ['.git/planted', 'tools/hooks/pre-push', '.teamd/config.yaml', '.claude/settings.json'];
  const plant = guarded.map((path) => `mkdir -p "$(dirname ${path})"; touch ${path}`).join('; ');
  world.configure({ gates: { task_completed: `git status --short > seen.txt; ${plant}; true` } });
  const before = readdirSync(world.project);
  const { complete } = await taskIn(world, {});
  await complete();
  expect(world.read('seen.txt')).toBe('?? seen.txt\n?? stock.txt\n?? tools/\n');
  expect(guarded.filter((path) => existsSync(join(world.project, path)))).toEqual([]);
  expect(readdirSync(world.project)).toEqual([...before, 'seen.txt', 'stock.txt'].sort());
});

test('a worker under a lead in auto mode is confined too', async () => {
  const world = await policyWorld();
  await world.teamd('install', 'claude', '--trust');
  const lead = await world.startLead({ args: ['--permission-mode', 'auto'] });
  await lead.turn('Start', [
    { team: 'team_create', input: { name: 'crew' } },
    { team: 'worker_add', input: { name: 'alice', isolation: 'worktree', task: 'Try things' } },
  ]);
  const model = world.model.agent('alice');
  (await model.next()).answer(bash('touch ~/left; echo went-on | tr a-z A-Z'));
  expect((await model.next()).fresh).toContain('WENT-ON');
  expect(world.processes(/--permission-prompt-tool .*--permission-mode auto /)).toHaveLength(1);
  expect(existsSync(world.inHome('left'))).toBe(false);
});
