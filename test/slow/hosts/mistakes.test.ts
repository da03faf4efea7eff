// What someone who sets up a first host is told, without having run `teamd hosts`.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandHost } from '../../support/hosts/command-host.ts';
import { createTeam, testWorld } from '../../support/test-world.ts';

test('worker_add names the host, the cause and the fix', async () => {
  const world = testWorld();
  world.git(world.project, 'commit', '--allow-empty', '-m', 'Begin');
  const [bare, old, deaf] = [commandHost(world), commandHost(world), commandHost(world)];
  for (const host of [bare, old]) rmSync(join(host.bin, 'git'));
  old.write(join(old.bin, 'git'), '#!/bin/sh\necho git version 2.34.1\n', 0o755);
  const command = deaf.settings.command.map((word) => word.replace('"$@"', '"$@" < /dev/null'));
  world.configure({ hosts: { bare: bare.settings, old: old.settings, deaf: { command } } });
  const lead = await createTeam(await world.mcpLead());
  const add = (host) => lead.call('worker_add', { name: 'ann', host });
  await expect(add('bare')).rejects.toThrow('On the host bare: git is not on PATH');
  await expect(add('old')).rejects.toThrow(/On the host old: .*git 2\.38.*2\.34\.1\. Update git\./);
  await expect(add('deaf')).rejects.toThrow(/host deaf.*stdin.*`-i`/);
});
