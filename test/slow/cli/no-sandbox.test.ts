// These worlds have only git on PATH, as a machine without the sandbox's programs has.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { boardOf, quick } from '../../support/board.ts';
import { findings } from '../../support/doctor.ts';
import { testWorld } from '../../support/test-world.ts';

test('doctor says how to install the sandbox, and a gate waits until the person accepts its lack', async () => {
  const config = { sandbox: {}, gates: { task_completed: 'echo > ran' } };
  const { world, create, wake, until } = await boardOf({ alice: {} }, { config });
  world.write(join(world.bin, 'dnf'), '', 0o755);
  const fix = 'Run `sudo dnf install bubblewrap socat ripgrep`.';
  expect((await findings(world)).find((line) => line.startsWith('warning sandbox'))).toContain(fix);

  await create(quick('a'));
  expect(await wake()).toContain(fix);
  expect(await world.teamd('trust')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('outside any sandbox'),
  });
  expect(existsSync(join(world.project, 'ran'))).toBe(false);
  await world.teamd('trust', '--yes');
  await until('t1', 'completed');
  expect(existsSync(join(world.project, 'ran'))).toBe(true);
});

test('a home that the sandbox would take for a pattern counts as having none', async () => {
  expect(await findings(testWorld({ name: '[w]' }))).toContainEqual(
    expect.stringMatching(/^warning sandbox: .*cannot use/),
  );
});
