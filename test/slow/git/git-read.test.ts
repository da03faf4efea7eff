import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createTeam, readMail, script, testWorld } from '../../support/test-world.ts';

function commit(world, files, message, cwd = world.project) {
  for (const [name, text] of Object.entries(files)) world.write(join(cwd, name), text);
  world.git(cwd, 'add', '.');
  world.git(cwd, 'commit', '-m', message);
}

/** Returns a function that has a worker call git_read, and resolves with each result or error. */
async function reader(world, { env = {}, ...options } = {}) {
  const lead = await createTeam(await world.mcpLead({ env }));
  await lead.call('worker_add', { name: 'ann', access: 'read-only', ...options });
  return async (...calls) => {
    const steps = calls.map((args) => ({ tool: 'git_read', args }));
    await lead.call('send_message', { text: `@ann ${script(...steps, { say: 'done' })}` });
    await readMail(lead);
    return world
      .journal('tool')
      .slice(-calls.length)
      .map(({ result, error }) => result ?? { error });
  };
}

function snapshot(folder) {
  return readdirSync(folder, { recursive: true }).map((path) => `${path} ${statSync(join(folder, path)).mtimeMs}`);
}

test('a read-only worker reviews a branch', async () => {
  const world = testWorld();
  commit(world, { 'src/café.txt': 'one\n', '-p': 'dash\n', same: 'same\n' }, 'First');
  world.git(world.project, 'branch', 'base');
  commit(world, { 'src/café.txt': 'one\ntwo\n' }, 'Second');
  world.write(join(world.project, '-p'), 'changed\n');
  world.write(join(world.project, 'new'), '');
  utimesSync(join(world.project, 'same'), 1, 1);
  const read = await reader(world, { cwd: 'src', env: { GIT_DIR: join(world.root, 'elsewhere') } });

  const [status, uncommitted, branch, log, file, blame, narrowed] = await read(
    { command: 'status' },
    { command: 'diff' },
    { command: 'diff', rev: 'base...HEAD' },
    { command: 'log', rev: 'base..HEAD' },
    { command: 'show', rev: 'base:src/café.txt' },
    { command: 'blame', path: 'café.txt' },
    { command: 'show', rev: 'base', path: '../-p' },
  );
  expect(status.text).toMatch(/ M \.\.\/-p\n\?\? \.\.\/new\n$/);
  expect(uncommitted.text).toContain('-dash\n+changed');
  expect(uncommitted.text).not.toContain('same');
  expect(branch.text).toMatch(/b\/src\/café.txt.*\+two/s);
  expect(log.text).toContain('Second');
  expect(log.text).not.toContain('First');
  expect(file).toEqual({ text: 'one\n' });
  expect(blame.text).toMatch(/Test .* 2\) two/);
  expect(narrowed.text).toContain('+dash');
  expect(narrowed.text).not.toContain('café');
});

test('only a worker that is read-only now has it', async () => {
  const world = testWorld();
  const read = await reader(world, { access: 'edit' });
  expect(await read({ command: 'status' })).toEqual([{ error: expect.stringContaining('may not call git_read') }]);
  expect(world.journal('relay')[0].tools).not.toContain('git_read');
  const lead = await createTeam(await world.mcpLead(), [], 'other');
  await lead.call('worker_add', { name: 'bob', plan_approval: true });
  expect((await world.untilJournal('relay', 'bob')).tools).toContain('git_read');
  expect(await lead.toolNames()).not.toContain('git_read');
  await expect(lead.call('git_read', { command: 'status' })).rejects.toThrow('may not call git_read');
});

test('it takes no flags, reads nothing outside, and says what is wrong', async () => {
  const world = testWorld();
  commit(world, { a: 'a\n', '--': 'x\n' }, 'First');
  const outside = world.write(join(world.root, 'outside'), 'private\n');
  const output = join(world.root, 'written');
  const read = await reader(world);
  const cases = [
    [{ command: 'diff', rev: `--output=${output}` }, 'no flag'],
    [{ command: 'log', rev: `HEAD --output=${output}` }, 'bad revision'],
    [{ command: 'blame', path: `--contents=${outside}` }, 'no such path'],
    [{ command: 'log', flags: ['-p'] }, 'unknown argument flags'],
    [{ command: 'checkout' }, '"blame"'],
    [{ command: 'diff', rev: outside }, 'bad revision'],
    [{ command: 'diff', path: outside }, 'outside repository'],
    [{ command: 'blame' }, 'needs a `path`'],
    [{ command: 'status', rev: 'HEAD' }, 'takes no `rev`'],
    [{ command: 'log', offset: 9_999 }, 'past the end'],
  ];
  expect(await read(...cases.map(([args]) => args))).toEqual(
    cases.map(([, error]) => ({ error: expect.stringContaining(error) })),
  );
  expect(existsSync(output)).toBe(false);

  rmSync(join(world.project, '.git'), { recursive: true });
  expect(await read({ command: 'diff' })).toEqual([{ error: expect.stringContaining('not a git repository') }]);
});

test('pages join to the exact text, and each fits a tool result', async () => {
  const world = testWorld();
  const text = `${'語😀"\\\r\n'.repeat(9_000)}${'語'.repeat(70_000)}end`;
  // A byte order mark is no part of the text.
  commit(world, { big: `\ufeff${text}` }, 'Big');
  const read = await reader(world);
  const pages = [];
  for (let offset = 0; offset !== undefined; offset = pages.at(-1).next_offset) {
    pages.push(...(await read({ command: 'show', rev: 'HEAD:big', offset })));
  }
  expect(pages.length).toBeGreaterThan(4);
  expect(pages.map((page) => page.text).join('') === text).toBe(true);
  expect(pages.filter((page) => JSON.stringify(page).length > 30_000 || !page.text.isWellFormed())).toEqual([]);
});

/** A program that leaves a file of its name when it runs. */
function tripwires(world) {
  const folder = join(world.root, 'ran');
  world.write(join(folder, '.keep'), '');
  return {
    program: (name, path = join(world.root, name)) => world.write(path, `#!/bin/sh\n: > ${folder}/${name}\n`, 0o755),
    ran: () => readdirSync(folder).filter((name) => name !== '.keep'),
  };
}

function tryGit(world, cwd, ...args) {
  try {
    world.git(cwd, ...args);
  } catch {
    // A tripwire gives git no answer.
  }
}

test('it runs no program that the repository names, and writes nothing', async () => {
  const world = testWorld();
  const { project } = world;
  const { program, ran } = tripwires(world);
  const inner = world.addProject('project/inner');
  commit(world, { file: 'one\n', '.gitattributes': 'file filter=inner\n' }, 'Inner', inner);
  const attributes = 'a diff=text\nb diff=own\nc filter=Odd.name\nd filter=long\n';
  const files = (text) => ({ a: text, b: text, c: text, d: text, e: text });
  commit(world, { ...files('one\n'), '.gitattributes': attributes }, 'First');
  commit(world, files('two\n'), 'Second');
  const signature = 'gpgsig -----BEGIN PGP SIGNATURE-----\n \n x\n -----END PGP SIGNATURE-----';
  const signed = world.git(project, 'cat-file', 'commit', 'HEAD').replace('\n\n', `\n${signature}\n\n`);
  const id = world.git(project, 'hash-object', '-w', '-t', 'commit', world.write(join(world.root, 'signed'), signed));
  world.git(project, 'update-ref', 'HEAD', id.trim());
  for (const path of ['a', 'b', 'c', 'd', 'inner/file']) world.write(join(project, path), 'new\n');
  for (const path of ['c', 'd', 'e', 'inner/file']) utimesSync(join(project, path), 1, 1);

  world.git(inner, 'config', 'filter.inner.clean', program('submodule'));
  program('hook', join(project, '.git/hooks/post-index-change'));
  world.write(join(project, '.git/included'), `[filter "long"]\nprocess = ${program('process')}\n`);
  const settings = {
    'diff.external': program('external'),
    'diff.own.command': program('driver'),
    'diff.text.textconv': program('textconv'),
    'diff.text.cachetextconv': 'true',
    'filter.Odd.name.clean': program('clean'),
    'filter.Odd.name.required': 'true',
    'include.path': 'included',
    'core.pager': program('pager'),
    'core.fsmonitor': program('fsmonitor'),
    'gpg.program': program('gpg'),
    'log.showSignature': 'true',
    'format.pretty': '%G?',
    'diff.submodule': 'diff',
    'diff.ignoreSubmodules': 'none',
    'status.submoduleSummary': 'true',
  };
  for (const [key, value] of Object.entries(settings)) world.git(project, 'config', key, value);

  const read = await reader(world, { env: { GIT_EXTERNAL_DIFF: program('variable') } });
  const before = snapshot(project);
  const results = await read(
    ...['status', 'diff', 'log', 'show'].map((command) => ({ command })),
    ...['a', 'c', 'd'].map((path) => ({ command: 'blame', path })),
    { command: 'show', rev: 'HEAD:a' },
  );
  expect(results.filter(({ text }) => !text)).toEqual([]);
  expect(results[1].text.match(/^\+new$/gm)).toHaveLength(4);
  expect(ran()).toEqual([]);
  expect(snapshot(project)).toEqual(before);

  // Plain git trips each wire, but for the pager, which needs a terminal.
  for (const path of ['a', 'b', 'c', 'd']) tryGit(world, project, 'diff', path);
  for (const args of [['show'], ['status', 'inner'], ['status', 'e']]) tryGit(world, project, ...args);
  expect(ran().join(' ')).toBe('clean driver external fsmonitor gpg hook process submodule textconv');

  appendFileSync(join(project, '.git/config'), '[filter "a=b"]\nclean = x\n');
  expect(await read({ command: 'status' })).toEqual([{ error: expect.stringContaining('cannot be switched off') }]);
});

test('a partial clone fetches nothing', async () => {
  const world = testWorld();
  const { program, ran } = tripwires(world);
  commit(world, { a: 'one\n' }, 'First');
  const blob = world.git(world.project, 'rev-parse', 'HEAD:a').trim();
  rmSync(join(world.project, '.git/objects', blob.slice(0, 2), blob.slice(2)));
  const remote = `[remote "origin"]\nurl = ${world.root}\npromisor = true\nuploadpack = ${program('fetch')}\n`;
  appendFileSync(join(world.project, '.git/config'), `${remote}[protocol "file"]\nallow = always\n`);
  const config = readFileSync(join(world.project, '.git/config'), 'utf8');

  const read = await reader(world);
  expect(await read({ command: 'show' })).toEqual([{ error: expect.stringContaining(blob) }]);
  expect(ran()).toEqual([]);
  expect(readFileSync(join(world.project, '.git/config'), 'utf8')).toBe(config);
  tryGit(world, world.project, 'show');
  expect(ran()).toEqual(['fetch']);
});
