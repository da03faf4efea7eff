import { expect, test } from 'vitest';
import { script, testWorld } from '../../support/test-world.ts';

test.each(['review', 'debug'])('up %s --wait exits 0 once every member has reported', async (template) => {
  const world = testWorld();
  const { status, stdout } = await world.teamd(
    'up',
    template,
    '--goal',
    script({ say: 'Found it' }),
    '--wait',
    '--json',
  );
  const [started, outcome, ...more] = stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect([status, started.name, more]).toEqual([0, template, []]);
  expect(outcome).toMatchObject({ team: template, state: 'done', unread: 3, exit_code: 0 });
});

test("up --wait on a plan times out with 124, and a task's title is no command for a CI", async () => {
  const world = testWorld();
  world.git(world.project, 'commit', '--allow-empty', '-m', 'Begin');
  const plan = world.write(
    `${world.scratch}/plan.md`,
    `- [ ] ::error::one ##[group]\n\n  ${script({ gate: 'never' })}\n`,
  );
  const { status, stdout, stderr } = await world.teamd('up', 'build', '--tasks', plan, '--wait', '--timeout', '0');
  expect([status, stderr]).toEqual([124, '']);
  expect(stdout).toMatch(/error::one.*Timed out\. 0 of 1 task completed.*teamd wait --team build/s);
  expect(stdout).not.toMatch(/^\s*::|##\[/m);
});

test('up refuses --timeout without --wait, and a dry run does not wait', async () => {
  const world = testWorld();
  const refused = { status: 1, stderr: expect.stringContaining('--timeout needs --wait') };
  expect(await world.teamd('up', 'review', '--timeout', '5')).toMatchObject(refused);
  expect(await world.teamd('up', 'review', '--wait', '--dry-run')).toMatchObject({ status: 0 });
  expect((await world.ask('team_list')).teams).toEqual([]);
});
