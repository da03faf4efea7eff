// npm 12 skips install scripts, without which some agent CLIs do not start.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { COMMANDS } from '../../../scripts/package/commands.mjs';
import { commandsIn } from '../../support/doctor.ts';
import { REPOSITORY } from '../../support/world.ts';
import { PACKAGES } from '../support/installs.ts';
import { machine } from '../support/machine.ts';

const FROM_CACHE = { npm_config_cache: join(REPOSITORY, '.check-cache/npm'), npm_config_offline: 'true' };
const CLIENTS = ['claude', 'codex', 'gemini', 'opencode'];

test("under npm 12, doctor's commands install agent CLIs that run", { timeout: 600_000 }, async (context) => {
  const person = machine(context, 'node-24-npm-12');
  await person.succeed(COMMANDS.npm, { cwd: PACKAGES });
  await person.succeed(`teamd install ${CLIENTS.join(' ')}`);
  const { checks } = JSON.parse((await person.sh('teamd doctor --json')).stdout);
  const printed = checks.flatMap(({ detail, fix }) => commandsIn(`${detail} ${fix}`));
  // The checks of leads and of workers must name the same command.
  const commands = [...new Set(printed.filter((command) => command.startsWith('npm ')))];
  expect(commands).toHaveLength(CLIENTS.length);

  for (const command of commands) await person.succeed(command, { variables: FROM_CACHE });
  for (const client of CLIENTS) expect(await person.succeed(`${client} --version`)).toMatch(/\d+\.\d+\.\d+/);
  expect((await person.sh('teamd doctor')).stdout).not.toContain('npm install');
});

test.for(['codex', 'gemini'])("doctor's command updates %s", async (client, context) => {
  const person = machine(context, 'node-24-npm-12');
  const old = join(person.home, 'old');
  mkdirSync(old);
  writeFileSync(join(old, client), '#!/bin/sh\necho 0.1.0\n', { mode: 0o755 });
  person.morePath = [old];
  await person.succeed(COMMANDS.npm, { cwd: PACKAGES });
  await person.succeed(`teamd install ${client}`);
  await person.succeed(commandsIn((await person.check(`lead ${client}`)).fix)[0], { variables: FROM_CACHE });
  expect((await person.sh('teamd doctor')).stdout).not.toContain('@latest');
});
