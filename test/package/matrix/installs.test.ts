// Each way to install that the docs show, on each Node and package manager. There is no network.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { COMMANDS } from '../../../scripts/package/commands.mjs';
import { commandsIn, followFixes } from '../../support/doctor.ts';
import { REPOSITORY } from '../../support/world.ts';
import { PACKAGES } from '../support/installs.ts';
import { machine } from '../support/machine.ts';

const COMPILES = { timeout: 600_000 };
const DEMO_ENDS = /wakes the lead.*work_merge/s;

const installTarball = (person) =>
  person.succeed(COMMANDS[person.toolbox.includes('pnpm') ? 'pnpm' : 'npm'], { cwd: PACKAGES });

/** Follows doctor's fix for SQLite, with the system's compiler. */
async function compileAsTold(person, cause: RegExp) {
  async function compile(_, { status, detail, fix }) {
    expect([status, detail]).toEqual(['failed', expect.stringMatching(cause)]);
    expect(await person.sh('teamd start')).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(fix) });
    person.morePath = ['/usr/bin', '/bin'];
    // Optimizing SQLite would take most of the time.
    await person.succeed(commandsIn(fix)[0], { variables: { CFLAGS: '-O0' } });
    person.morePath = [];
  }
  await followFixes(person, { about: /^sqlite$/, fixes: { 'Run `*`, which compiles it once.': compile } });
}

test.concurrent(
  "on Node 20 doctor's fix compiles SQLite, and the store moves between Nodes",
  COMPILES,
  async (context) => {
    const person = machine(context, 'node-20-npm-11');
    expect(await installTarball(person)).not.toMatch(/warn/i);
    await compileAsTold(person, /no SQLite for a Node before 22\.14/);
    expect(await person.succeed('teamd demo')).toMatch(DEMO_ENDS);

    await person.succeed('teamd call team_create --name crew');
    const versions = new Set();
    const said = [];
    for (const major of [20, 24, 22, 20]) {
      await person.succeed('teamd stop');
      person.toolbox = `node-${major}-npm-11`;
      await person.succeed('teamd start');
      said.push(`needle-${said.length}`);
      await person.succeed(`teamd say "@lead ${said.at(-1)}"`);
      expect((await person.succeed('teamd search needle')).match(/needle-\d/g).sort()).toEqual(said);
      versions.add((await person.check('sqlite')).detail);
    }
    expect([versions.size, (await person.check('store')).status]).toEqual([1, 'ok']);
  },
);

test.concurrent("where the shipped binary does not load, doctor's fix compiles one", COMPILES, async (context) => {
  const person = machine(context, 'node-24-npm-12');
  await installTarball(person);
  const binaries = join(person.prefix, 'lib/node_modules/teamd/dist/sqlite/prebuilds');
  for (const name of readdirSync(binaries)) writeFileSync(join(binaries, name), 'made for a newer system');
  await compileAsTold(person, /does not load/);
  expect(await person.succeed('teamd demo')).toMatch(DEMO_ENDS);
});

test.concurrent.for(
  [22, 24].flatMap((major) => ['npm-11', 'npm-12', 'pnpm-10', 'pnpm-12'].map((manager) => `node-${major}-${manager}`)),
)('%s installs the tarball with no compiler and no warning, and a team works', async (toolbox, context) => {
  const person = machine(context, toolbox);
  expect(await installTarball(person)).not.toMatch(/warn|script/i);
  expect(await person.succeed('teamd demo')).toMatch(DEMO_ENDS);
});

test.concurrent.for(['node-22-npm-12', 'node-24-npm-11'])(
  '%s installs from git, and a team works',
  async (toolbox, context) => {
    const person = machine(context, toolbox, join(PACKAGES, `from-git-${toolbox}`));
    expect(await person.succeed('teamd demo')).toMatch(DEMO_ENDS);
  },
);

test('the docs show no other command that installs teamd', () => {
  const pages = ['README.md', ...readdirSync(join(REPOSITORY, 'docs')).map((name) => `docs/${name}`)];
  const shown = pages
    .filter((page) => page.endsWith('.md'))
    .flatMap(
      (page) =>
        readFileSync(join(REPOSITORY, page), 'utf8').match(/\bp?npm (install|add|i) [^`\n#]*?(\.tgz|git\+URL)/g) ?? [],
    );
  const expanded = shown.map((command) => command.replace('./teamd-*.tgz', COMMANDS.npm.split(' ').at(-1)));
  expect([...new Set(expanded)].sort()).toEqual(Object.values(COMMANDS).sort());
});
