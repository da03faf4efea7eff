import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { shellOf } from '../../support/members.ts';
import { testWorld } from '../../support/test-world.ts';
import { REPOSITORY } from '../../support/world.ts';

async function filesWorld() {
  const { world, run } = shellOf(testWorld());
  await run('start');
  const save = (path, content) => world.write(join(world.project, path), content);
  const read = async (name) => (await world.ask('templates', { name })).templates[0];
  const load = (content) => save('.teamd/teams/crew.yml', content) && read('crew');
  return { world, run, save, read, load };
}

const CREW = `description: Café
members:
  ann: {role: coder, model: 4.10}
  007:
    access: read-only
tasks:
  - title: 2026
  - title: Ship
    depends_on: 2026
`;

test('a file gives the same template however it was saved or laid out', async () => {
  const { load } = await filesWorld();
  const clean = await load(CREW);
  expect(clean).toMatchObject({
    description: 'Café',
    members: [
      { name: 'ann', role: 'coder', model: '4.10' },
      { name: '007', access: 'read-only' },
    ],
    tasks: [{ title: '2026' }, { title: 'Ship', depends_on: ['2026'] }],
  });
  const forms = [
    `\ufeff${CREW.replaceAll('\n', '\r\n')}`,
    CREW.replaceAll('\n', '\r'),
    Buffer.from(`\ufeff${CREW}`, 'utf16le'),
    `---\n# Ours\n${CREW.replace('read-only', 'Read Only\n    model: # none').replace('ann', 'Ann')}`,
    CREW.replace('ann: {', '- {name: ann, ').replace('007:', '- name: 007').replace('title: 2026', '2026'),
    CREW.replace('{role: coder,', '{<<: {role: coder},'),
  ];
  for (const form of forms) expect(await load(form)).toEqual(clean);
});

test("the manual's example loads", async () => {
  const { load } = await filesWorld();
  const [, example] = /```yaml template\r?\n([^`]*)/.exec(readFileSync(join(REPOSITORY, 'docs/templates.md'), 'utf8'));
  expect(await load(example)).toMatchObject({ members: { length: 3 }, tasks: { length: 2 }, notes: [] });
});

test("squad's files load as they are, behind the project's and the user's own", async () => {
  const { world, run, save, read } = await filesWorld();
  const squads =
    'name: Mine\nroles:\n  Boss:\n    prompt_file: manager\n    colour: red\n  lead:\n    prompt_file: dba\n';
  save('.squad/teams/dev.yml', squads);
  save('.squad/roles/dba.md', 'Mind the indexes.');
  expect(await read('dev')).toMatchObject({
    manager: 'boss',
    members: [
      { name: 'boss', role: 'manager' },
      { name: 'lead-1', role: 'dba' },
    ],
    notes: [expect.stringContaining('reserved'), 'Ignored keys: colour.'],
  });
  expect(await run('team', 'dev')).toContain('teamd join lead-1 --role dba');
  await run('up', 'dev');
  expect(world.journal('start', 'lead-1')[0].instructions).toContain('Mind the indexes.');

  world.write(join(world.paths.home, 'teams/dev.yaml'), 'members: [explore]');
  expect((await read('dev')).members).toEqual([{ name: 'explore', role: 'explore' }]);
  save('.teamd/teams/Dev.yaml', 'members: [coder]');
  expect((await read('dev.yaml')).members).toEqual([{ name: 'coder', role: 'coder' }]);
});

test('a fault is named with its line and its fix', async () => {
  const { load } = await filesWorld();
  const withTasks = (...tasks) => `members: [a, b]\ntasks:\n${tasks.map((task) => `  - {${task}}\n`).join('')}`;
  const cases = [
    ['', 1, 'Begin with a line "members:"'],
    ['description: x\nmember:\n  a: coder', 2, '"member" is no key here. Did you mean members?'],
    ['members:\n  a: coder\n\tb: coder', 3, 'not valid YAML'],
    ['members:\n  a: coder\n  b:\n    role: x\n    acess: read-only', 5, '"acess" is no key here'],
    ['members:\n  a: coder\n  b:\n    role: x\n    access: ro', 5, '"read-only"|"edit"|"full"'],
    ['members:\n  a: {model: --help}', 2, 'does not start with "-"'],
    ['members:\n  a:\n    budget:\n      usd: 1,5', 4, 'usd'],
    ['members:\n  a: coder\n  a: explore', 3, 'a is there twice'],
    ['members:\n  a: coder\n  A: explore', 3, 'a is there twice'],
    ['members:\n  - a\n  - role: coder', 3, 'name is missing'],
    ['members:\n  user: coder', 2, 'reserved'],
    ['members: [a]\nmanager: b', 2, 'b is no member'],
    [withTasks('title: x', 'title: y, assignee: c'), 4, 'c is no member. Name one of: a, b.'],
    [withTasks('title: x, assignee: a, reviewer: a'), 3, 'their own task'],
    [withTasks('title: x, depends_on: z'), 3, 'no task has the key or title "z"'],
    [withTasks('title: w', 'title: x, depends_on: y', 'title: y, depends_on: [w, x]'), 4, 'cycle'],
    [Buffer.from(CREW, 'utf16le'), 1, 'Save it as UTF-8'],
  ];
  for (const [content, line, fix] of cases) {
    const { message } = await load(content).catch((error) => error);
    expect(message, String(content)).toContain(`crew.yml, line ${line}: `);
    expect(message).toContain(fix);
  }
  await expect(load('#'.repeat(1_100_000))).rejects.toThrow('1 MiB');
  await expect(load('members: *none')).rejects.toThrow('not valid YAML');
});

test('a broken file keeps its name and spoils no other, and a link out of the project is not read', async () => {
  const { world, save, read } = await filesWorld();
  save('.teamd/teams/review.yaml', 'members: [');
  mkdirSync(join(world.project, '.squad/teams'), { recursive: true });
  symlinkSync(
    world.write(join(world.home, 'notes.yaml'), 'members: [a]'),
    join(world.project, '.squad/teams/out.yaml'),
  );
  const { status, stdout, stderr } = await world.teamd('teams');
  expect([status, stdout.match(/^\S+/gm)]).toEqual([0, ['TEMPLATE', 'build', 'debug', 'dev']]);
  expect(stderr).toMatch(/out.yaml is a link that leads out.*\n.*review.yaml, line 1/);
  await expect(read('review')).rejects.toThrow('not valid YAML');
});
