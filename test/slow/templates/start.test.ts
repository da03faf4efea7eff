import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { shellOf } from '../../support/members.ts';
import { script, testWorld } from '../../support/test-world.ts';

function templateWorld(template = undefined, options = undefined) {
  const shell = shellOf(testWorld(options));
  const save = (fields) =>
    shell.world.write(join(shell.world.project, '.teamd/teams/crew.yaml'), JSON.stringify(fields));
  if (template) save(template);
  return { ...shell, save };
}

const accessOf = async (world) =>
  (await world.ask('worker_list')).workers.map(({ name, access }) => `${name} ${access}`);

test('up dev: the manager takes the goal, hands out a task, and its report after the review reaches the person', async () => {
  const { world, run, next } = templateWorld();
  const handOut = (title, steps) => ({
    tool: 'task_create',
    args: { title, body: script(...steps), assignee: 'worker', reviewer: 'inspector' },
  });
  const goal = script(handOut('Login', [{ complete: 'built' }]), { say: 'handed out' });
  const file = world.write(join(world.root, 'goal.md'), `\ufeff${goal}`);
  expect(await run('up', 'dev', '--goal-file', file)).toContain('Started the team "dev" with 3 workers.');
  expect(await accessOf(world)).toEqual(['manager read-only', 'worker edit', 'inspector read-only']);
  const managersNext = async () => {
    const words = (await next('user')).filter(({ from }) => from === 'manager').map(({ content }) => content);
    return words.length > 0 ? words : managersNext();
  };
  expect(await managersNext()).toEqual(['handed out']);
  expect(world.mailOf('manager')).toMatchObject([{ from: 'user', text: goal }]);

  await world.untilJournal('input', 'inspector');
  await run('say', `@inspector ${script({ tool: 'task_update', args: { id: 't1', action: 'approve' } })}`);
  expect(await managersNext()).toEqual([expect.stringMatching(/manager got: .*Completed: t1 "Login".*$/)]);
});

const BOARD = {
  members: { ann: { role: 'coder', model: 'opus', isolation: 'worktree' }, bob: 'explore' },
  tasks: [
    { title: 'Check', assignee: 'bob', depends_on: 'build', body: script({ complete: 'checked' }) },
    { key: 'build', title: 'Build', role: 'coder', body: script({ write: 'a.txt', text: 'a' }, { complete: 'built' }) },
  ],
};

test("a template's tasks run in order, each member reads the goal first, and a second up repeats nothing", async () => {
  const { world, run, next } = templateWorld(BOARD);
  world.git(world.project, 'commit', '--allow-empty', '-m', 'Begin');
  expect(await run('up', 'crew', '--goal', 'Ship it', '--dry-run')).toMatch(
    /ann +coder +claude-code +opus +edit +worktree\n +bob +explore +claude-code +- +read-only[\s\S]*Check; for bob; after build/,
  );
  expect([(await world.ask('team_list')).teams, world.journal()]).toEqual([[], []]);

  await run('up', 'crew', '--goal', 'Ship it');
  expect(await next('user')).toMatchObject([
    { content: 'ann got: Ship it' },
    { content: 'bob got: Ship it' },
    { content: expect.stringMatching(/board is done[\s\S]*checked/) },
  ]);
  for (const name of ['ann', 'bob']) {
    expect(world.journal('input', name)[0].mail).toMatchObject([{ text: 'Ship it' }, { task: expect.any(String) }]);
  }
  const [{ cwd, model }] = world.journal('start', 'ann');
  expect([model, existsSync(join(cwd, 'a.txt')), existsSync(join(world.project, 'a.txt'))]).toEqual([
    'opus',
    true,
    false,
  ]);

  expect(await run('up', 'crew')).toMatch(/Added 0 workers[\s\S]*not added again/);
  expect((await world.ask('task_list')).tasks).toHaveLength(2);
});

test('all that would stop a start is named at once, and nothing is made', async () => {
  const members = { a: 'cook', b: { adapter: 'codex' }, c: { isolation: 'worktree' }, d: { adapter: 'vim' } };
  const { world } = templateWorld({ members, tasks: ['Job'] }, { config: { max_workers: 3 } });
  world.configure({ gates: { task_completed: 'make' } }, world.project);
  const problems =
    /a: There is no role "cook".*\nb: .*not on PATH.*\nc: .*no commit.*\nd: .*no adapter.*\n.*max_workers is 3.*\n.*teamd trust/;
  for (const flags of [[], ['--dry-run']]) {
    expect(await world.teamd('up', 'crew', ...flags)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(problems),
    });
  }
  const lead = await world.mcpLead();
  await expect(lead.call('team_create', { name: 't', template: 'crew' })).rejects.toThrow(problems);
  await expect(lead.call('team_create', { name: 't', goal: 'x' })).rejects.toThrow('Pass both');
  await expect(lead.call('team_create', { name: 't', template: 'dev', goal: ' ' })).rejects.toThrow('empty');
  expect((await world.teamd('up', '../crew')).stderr).toContain('build, crew, debug, dev, review');
  expect((await world.teamd('up', 'dev', '--goal-file', 'absent')).stderr).toContain('absent');
  expect((await world.teamd('up', 'dev', '--goal', 'a', '--goal-file', 'b')).status).toBe(2);
  expect([(await world.ask('team_list')).teams, world.journal()]).toEqual([[], []]);
});

test('after a member fails to start, the same command starts only that one, and gives the goal once', async () => {
  const { world, run, json } = templateWorld({ members: { ann: null, bob: { adapter: 'flaky' }, pat: 'worker' } });
  world.configure({ adapters: { flaky: { command: process.execPath, args: ['-e', 'process.exit(3)'] } } });
  await run('join', 'pat');
  const up = ['up', 'crew', '--team', 'main', '--goal', 'Go'];
  expect((await world.teamd(...up)).stderr).toMatch(/bob did not start[\s\S]*is kept/);
  expect(await json('history')).toEqual([]);

  world.write(join(world.project, '.teamd/teams/crew.yaml'), 'members: {ann: , bob: , pat: worker}');
  expect(await run(...up)).toContain('Added 1 worker to the team "main".');
  expect(await json('history', '--from', 'user')).toMatchObject([{ to: 'pat' }, { to: 'ann' }, { to: 'bob' }]);
  expect(world.journal('start', 'ann')).toHaveLength(1);
});

test("a repository's template widens no rights", async () => {
  const members = { a: { access: 'full' }, b: { role: 'explore', access: 'edit' } };
  const { world, run, save } = templateWorld({ members });
  const planned = async (name) => JSON.parse(await run('up', name, '--dry-run', '--json')).template;
  expect((await planned('crew')).members).toMatchObject([{ access: 'edit' }, { access: 'read-only' }]);
  await run('up', 'crew');
  expect(await accessOf(world)).toEqual(['a edit', 'b read-only']);

  world.write(join(world.project, '.squad/teams/review.yaml'), 'roles: {a: {prompt_file: coder}}');
  expect(await planned('review')).toMatchObject({
    members: [{ name: 'a', access: 'read-only' }],
    notes: [expect.stringContaining('like the one that it replaces')],
  });
  for (const key of ['cwd', 'env']) {
    save({ members: { a: { [key]: '/' } } });
    expect((await world.teamd('up', 'crew')).stderr).toContain(`"${key}" is no key here`);
  }
  world.write(join(world.paths.home, 'teams/own.yaml'), JSON.stringify({ members }));
  expect((await world.teamd('up', 'own')).stderr).toContain('allow_full_access');
});

test('the person who leads is told how to answer an approval', async () => {
  const { world, run } = templateWorld({ members: ['coder'] });
  await run('up', 'crew', '--goal', script({ approval: 'make' }));
  const [, id] = /\| make\n.*teamd approve (m\d+)/.exec(await run('receive', 'user', '--wait'));
  await run('approve', id);
  expect(await world.untilJournal('approval', 'coder')).toMatchObject({ behavior: 'allow' });
});

test('a start goes on when the daemon is killed in the middle of it, and gives the goal and the tasks once', async () => {
  const { world, run, json } = templateWorld(
    { members: ['manager', 'coder'], tasks: [{ title: 'Job', role: 'none' }] },
    { env: { FAKE_CLAUDE_ON_START: '[{"hold":"killed"}]' } },
  );
  await run('start');
  const up = run('up', 'crew', '--goal', 'Go');
  await world.untilEvent('worker.added');
  process.kill(world.daemonPid(), 'SIGKILL');
  world.openGate('killed');
  await up;
  expect((await world.ask('worker_list')).workers.map(({ sessionState }) => sessionState)).toEqual([
    'running',
    'running',
  ]);
  expect(await json('history', '--from', 'user')).toMatchObject([{ to: 'coder' }, { to: 'manager' }]);
  expect(await json('task', 'list')).toHaveLength(1);
});
