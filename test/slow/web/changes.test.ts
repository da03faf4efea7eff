// The files and lines that the page shows of a task's work.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { repositoryOf } from '../../support/core/repository.ts';
import { commitOddProject, makeOddChanges, numbered } from '../../support/odd-changes.ts';

const NO_NEWLINE = '\\ No newline at end of file';

async function changesOf(world, of = { task: 't1' }) {
  const { files } = await world.ask('changes', of);
  const file = (path) => files.find((one) => one.path === path);
  const patch = (path, more) =>
    world.ask('change_patch', { old: file(path).old?.id, new: file(path).new?.id, ...more });
  const lines = async (path, more) => (await patch(path, more)).hunks.flatMap((hunk) => hunk.lines);
  return { files, file, patch, lines };
}

/** The work is handed in, and waits for its review. */
async function handedIn(work, options) {
  const team = await repositoryOf(['alice'], options);
  await team.begin('alice', '', { reviewer: 'lead' });
  work(team.world, team.folderOf('alice'));
  await team.handIn('alice');
  return team;
}

test('every kind of change is listed, and read, as git means it', async () => {
  const { world } = await handedIn(makeOddChanges, { prepare: commitOddProject });
  const { files, file, patch, lines } = await changesOf(world);
  const expected = {
    '.gitattributes': ['+hidden.js -diff linguist-generated'],
    ':(exclude)*': ['+magic'],
    'after.txt': [' line 18', ' line 19', ' line 20', '+line 21'],
    'dashes.sql': ['--- old comment', '+++ new text'],
    'docs/plan b/notes.md': ['-old plan', '+new plan'],
    'docs/résumé.md': ['-old résumé', '+new résumé'],
    'emptied.txt': ['-was full'],
    'empty.txt': [],
    'gone.txt': ['-goodbye'],
    'hidden.js': ['-safe();', '+steal();'],
    link: ['+docs/résumé.md', NO_NEWLINE],
    'now-a-folder': ['-was a file too'],
    'now-a-folder/inner.txt': ['+inside'],
    'now-a-link': ['-was a file', '+run.sh', NO_NEWLINE],
    'pages/[id].ts': ['-old id', '+new id'],
    'pages/i.ts': ['-old i', '+new i'],
    'run.sh': [],
    'two\nlines\t"quoted".txt': ['+odd name'],
    'unended.txt': ['-last', '+last', NO_NEWLINE],
    'unix.txt': ['-one', '+one\r'],
    'windows.txt': [' one\r', '-two\r', '+three\r'],
  };
  const others = ['app/cart.ts', 'app/package-lock.json', 'logo.png', 'nul.js'];
  expect(files.map(({ path }) => path).sort()).toEqual([...Object.keys(expected), ...others].sort());
  for (const [path, want] of Object.entries(expected)) expect([path, await lines(path)]).toEqual([path, want]);

  expect(file('gone.txt').new).toBeUndefined();
  expect(file('emptied.txt').new).toMatchObject({ kind: 'file', bytes: 0 });
  expect(file('after.txt')).toMatchObject({ renamed_from: 'before.txt', lines: { added: 1, removed: 0 } });
  expect(file('run.sh')).toMatchObject({ old: { kind: 'file' }, new: { kind: 'executable' } });
  expect(file('now-a-link')).toMatchObject({ old: { kind: 'file' }, new: { kind: 'link' } });
  expect(file('hidden.js').lines).toEqual({ added: 1, removed: 1 });
  expect(file('logo.png')).toMatchObject({ old: { bytes: 6 }, new: { bytes: 7 } });
  expect(await patch('logo.png')).toEqual({ hunks: [], is_binary: true, is_cut: false });
  expect(await lines('nul.js', { as_text: true })).toContain('+sneak();');

  expect(files.filter(({ bulk }) => bulk)).toMatchObject([
    { path: 'app/package-lock.json', bulk: 'generated', lines: { added: 60_000 } },
  ]);
  expect(await patch('app/package-lock.json')).toMatchObject({ is_cut: true });
});

test("an attribute hides no text, also once only the person's repository has the work", async () => {
  const team = await repositoryOf(['alice'], { before: "echo '* -diff' > .git/info/attributes" });
  await team.land('alice', "echo '* binary' > .gitattributes; echo changed > shared.txt");
  expect(await (await changesOf(team.world)).lines('shared.txt')).toEqual(['-base', '+changed']);
  await team.merge();
  const [{ id }] = (await team.world.ask('overview')).teams;
  await team.lead.call('team_delete', { name: 't' });
  const { files } = await team.world.ask('changes', { team: id, task: 't1' });
  const { hunks } = await team.world.ask('change_patch', { team: id, old: files[1].old.id, new: files[1].new.id });
  expect(hunks).toMatchObject([{ lines: ['-base', '+changed'] }]);
  const lost = { team: id, from: '1'.repeat(40), to: '2'.repeat(40) };
  expect(await team.world.ask('changes', lost)).toMatchObject({ source: 'gone' });
});

test('a submodule is listed with its commits, between any two commits', async () => {
  const point = (digit) => `git update-index --add --cacheinfo 160000,${digit.repeat(40)},lib; git commit -qm Lib`;
  const team = await repositoryOf({ alice: {} }, { before: `${point('1')}; ${point('2')}` });
  const [from, to] = team.person('git rev-parse HEAD~ HEAD').split('\n');
  expect((await changesOf(team.world, { from, to })).files).toMatchObject([
    { path: 'lib', old: { kind: 'submodule', id: '1'.repeat(40) }, new: { kind: 'submodule', id: '2'.repeat(40) } },
  ]);
});

test('thousands of files are all listed, and a long diff ends in a whole line', async () => {
  const prepare = (world) => {
    world.write(join(world.project, 'data.csv'), numbered(60_000, 'old row'));
    world.git(world.project, 'add', '.');
  };
  const { world } = await handedIn(
    (world, folder) => {
      world.write(join(folder, 'data.csv'), numbered(60_000, 'new row'));
      for (let n = 0; n < 2_000; n++) world.write(join(folder, `many/${n}.txt`), 'same\n');
    },
    { prepare },
  );
  const { files, file, patch } = await changesOf(world);
  expect(files).toHaveLength(2_001);
  expect(file('data.csv').bulk).toBe('large');
  const { hunks, is_cut } = await patch('data.csv');
  expect(is_cut).toBe(true);
  expect(hunks[0].lines.at(-1)).toBe(`+new row ${hunks[0].lines.length - 60_000}`);
});

test('a secret is hidden, and every line keeps its sign and its place', async () => {
  const body = 'MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7';
  const key = (end) => `-----BEGIN PRIVATE KEY-----\n${body}${end}\n-----END PRIVATE KEY-----\n`;
  const before = `printf '%s' '${key('A')}' > shared.txt; git commit -qam Key`;
  const { world } = await handedIn(
    (world, folder) => world.write(join(folder, 'shared.txt'), `${key('B')}first half\nsecond half\nplain\n`),
    { before, env: { DEPLOY_SECRET: 'first half\nsecond half' } },
  );
  expect((await (await changesOf(world)).lines('shared.txt')).slice(1)).toEqual([
    '-[hidden]',
    '+[hidden]',
    ' -----END PRIVATE KEY-----',
    '+[hidden]',
    '+[hidden]',
    '+plain',
  ]);
});

test('the lines of a secret are hidden also where a diff shows only some of them', async () => {
  const codes = ['4f1c-9a07', '77be-d210', 'c3a9-05fe', 'correct horse battery', '81d4-6b3c'];
  const text = `codes:\n${codes.map((code) => `  ${code}\n`).join('')}`;
  const { world } = await handedIn((world, folder) => world.write(join(folder, 'shared.txt'), `${text}plain\n`), {
    before: `printf '%s' '${text}' > shared.txt; git commit -qam Codes`,
    env: { RECOVERY_SECRET: codes.join('\r\n') },
  });
  expect(await (await changesOf(world)).lines('shared.txt')).toEqual([...Array(3).fill('   [hidden]'), '+plain']);
});

test('a submission stays as it was handed in, and what is edited afterwards is told apart', async () => {
  const team = await repositoryOf(['alice']);
  const { world } = team;
  const edits = async (since_hand_in) =>
    (await world.ask('task_edits', { task: 't1', since_hand_in })).edits.map(({ subject }) => subject);
  await team.create({ title: 'Write', reviewer: 'lead' });
  await team.until('t1', 'prepared');
  await team.tell('alice', { write: 'a.txt', text: 'first\n' }, { complete: 'Done' });
  await team.until('t1', 'submitted');
  const { submission } = (await world.ask('task_detail', { id: 't1' })).work;
  expect(await world.ask('changes', { task: 't1' })).toMatchObject({ source: 'git', has_edits: false });

  await team.update('t1', 'reject', { summary: 'Not enough' });
  await team.tell('alice', { write: 'b.txt', text: 'second\n' }, { gate: 'more' }, { complete: 'Again' });
  await world.until('alice to go on', () => world.journal('gate', 'alice').length > 0);
  expect(await world.ask('changes', { task: 't1', submission })).toMatchObject({ has_edits: true });
  expect([await edits(false), await edits(true)]).toEqual([['a.txt', 'b.txt'], ['b.txt']]);

  await world.openGate('more');
  await team.until('t1', 'submitted', 2);
  expect((await changesOf(world)).files).toMatchObject([{ path: 'a.txt' }, { path: 'b.txt' }]);
  expect((await changesOf(world, { task: 't1', submission })).files).toMatchObject([{ path: 'a.txt' }]);
  await expect(world.ask('changes', { task: 't1', submission: 99 })).rejects.toThrow('has no submission 99');
});

test('no part of a secret is left where the context of a change or the end of a long file cuts it', async () => {
  const body = 'MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7\n'.repeat(5);
  const key = `-----BEGIN PRIVATE KEY-----\n${body}c2hvcnQ=\n-----END PRIVATE KEY-----\n`;
  const token = 'a1'.repeat(20);
  const prepare = (world) => {
    world.write(join(world.project, 'data.txt'), `${'x'.repeat(999_964)} ${token}\n`);
    world.git(world.project, 'add', '.');
  };
  const { world } = await handedIn(
    (world, folder) => {
      world.write(join(folder, 'shared.txt'), `${key}plain\n`);
      world.git(folder, 'rm', 'data.txt');
    },
    { before: `printf '%s' '${key}' > shared.txt; git commit -qam Key`, prepare, env: { DEPLOY_SECRET: token } },
  );
  const { lines } = await changesOf(world);
  expect(await lines('shared.txt')).toEqual([' [hidden]', ' [hidden]', ' -----END PRIVATE KEY-----', '+plain']);
  expect((await lines('data.txt')).join('').slice(-50)).toBe('x'.repeat(50));
});
