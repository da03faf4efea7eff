// The person's commands, with a real helper at the other end.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandHost } from '../../support/hosts/command-host.ts';
import { testWorld } from '../../support/test-world.ts';

test('up plans and starts members on a host, call adds more, and status says where they run', async () => {
  const world = testWorld();
  world.allowPrograms('sh');
  const commit = 'git add -A; git -c user.name=Pat -c user.email=pat@example.com commit -qm First';
  world.write(join(world.project, '.teamd/teams/wide.yaml'), 'members:\n  coder: { host: big, count: 2 }\n  ann: {}\n');
  execFileSync('sh', ['-ec', commit], { cwd: world.project, env: world.env });
  world.configure({ hosts: { big: { ...commandHost(world).settings, slots: 3 } } });

  const up = await world.teamd('up', 'wide');
  expect(up.stdout, up.stderr).toMatch(/HOST\n.*coder-1 .*worktree +big\n.*coder-2 .*big\n.*ann .*local\n/);
  const more = await world.teamd('call', 'worker_add', '--name', 'w', '--count', '2', '--host', 'big,local');
  expect(JSON.parse(more.stdout), more.stderr).toMatchObject({ started: { local: ['w-1', 'w-2'] } });
  const last = await world.teamd('call', 'worker_add', '--name', 'v', '--host', 'big');
  expect(JSON.parse(last.stdout), last.stderr).toMatchObject({ host: 'big' });
  expect((await world.teamd('status')).stdout).toMatch(/coder-2 +\w+ +on big\n +ann +\w+ +pid \d+/);
});
