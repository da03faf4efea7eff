import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { shellOf } from '../../support/members.ts';
import { testWorld } from '../../support/test-world.ts';

const NOTES = '# Café\n\nUse tabs.\n';
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const count = (text, words) => text.split(words).length - 1;

const SAVED = [
  [Buffer.from(NOTES), 'utf-8', '\n'],
  [Buffer.from(NOTES.trimEnd()), 'utf-8', '\n'],
  [Buffer.from(`\ufeff${NOTES.replaceAll('\n', '\r\n')}`), 'utf-8', '\r\n'],
  [Buffer.from(NOTES, 'latin1'), 'latin1', '\n'],
  [utf16(NOTES.replaceAll('\n', '\r\n')), 'utf-16le', '\r\n'],
  [utf16(NOTES).swap16(), 'utf-16be', '\n'],
];

test.each([[SAVED.slice(0, 3)], [SAVED.slice(3)]])(
  'init adds one block to files as people save them (%#)',
  async (saved) => {
    const { world, run } = shellOf(testWorld());
    const paths = ['CLAUDE.md', 'AGENTS.md', 'GEMINI.md'].map((name, index) =>
      world.write(join(world.project, name), saved[index][0]),
    );
    await run('init');
    expect(await run('init')).not.toContain('Added');
    for (const [index, [before, encoding, eol]] of saved.entries()) {
      const after = readFileSync(paths[index]);
      expect(after.subarray(0, before.length)).toEqual(before);
      const lines = new TextDecoder(encoding).decode(after).split(eol);
      expect(lines.slice(0, 5)).toEqual(['# Café', '', 'Use tabs.', '', '<!-- teamd:begin -->']);
      expect(lines.slice(5).filter((line) => line.includes('teamd:'))).toEqual(['<!-- teamd:end -->']);
    }
    expect(existsSync(world.paths.home)).toBe(false);
  },
);

test('from a subfolder, init keeps roles, templates and config committable, and follows only links inside', async () => {
  const world = testWorld();
  const inProject = (path) => join(world.project, path);
  const outside = world.write(join(world.home, 'profile'), 'mine\n');
  world.write(inProject('.gitignore'), '.*\r\n!.gitignore\r\nbuild');
  symlinkSync('AGENTS.md', inProject('CLAUDE.md'));
  symlinkSync(outside, inProject('GEMINI.md'));
  mkdirSync(inProject('src'));
  const { stdout } = await world.spawn(['init'], { cwd: inProject('src') }).ended;
  expect(stdout).toMatch(/Warning: left .*GEMINI.md/);
  expect(readFileSync(outside, 'utf8')).toBe('mine\n');
  expect(count(readFileSync(inProject('CLAUDE.md'), 'utf8'), 'teamd:begin')).toBe(1);

  const kept = ['.teamd/config.yaml', '.teamd/roles/a.md', '.teamd/teams/a.yaml'];
  for (const path of [...kept, '.teamd/scratch.log', 'build']) world.write(inProject(path), '');
  const untracked = world.git(world.project, 'ls-files', '--others', '--exclude-standard').trim().split('\n');
  expect(untracked).toEqual(['.gitignore', ...kept, 'AGENTS.md', 'CLAUDE.md', 'GEMINI.md']);
});

test('a file that cannot take the block leaves all as it was, and the home folder is no project', async () => {
  const { world, refused } = shellOf(testWorld());
  chmodSync(world.write(join(world.project, 'GEMINI.md'), NOTES), 0o444);
  expect(await refused('init')).toContain('read-only');
  expect(readdirSync(world.project)).toEqual(['.git', 'GEMINI.md']);
  mkdirSync(world.home, { recursive: true });
  expect((await world.spawn(['init'], { cwd: world.home }).ended).stderr).toContain('no project');
});

test("squad's roles are used until --refresh-roles, which keeps a copy of what it replaces", async () => {
  const { world, run } = shellOf(testWorld());
  world.write(join(world.project, '.squad/roles/worker.md'), 'Bake bread.');
  world.write(join(world.project, '.teamd/roles/manager.md'), 'Count loaves.');
  expect(await run('join', 'worker')).toContain('Bake bread.');
  expect(readdirSync(world.project)).toEqual(['.git', '.squad', '.teamd']);
  const [, copy] = /What it held is in (.*)/.exec(await run('init', '--refresh-roles'));
  expect(readFileSync(copy, 'utf8')).toBe('Count loaves.');
  expect(await run('join', 'worker')).toContain('You carry out the tasks');
});
