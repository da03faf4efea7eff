import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createTeam, testWorld } from '../../support/test-world.ts';

const BUILT_IN = ['coder', 'explore', 'general', 'inspector', 'manager', 'worker'];
const CLEAN =
  '---\ndescription: Reviews cafés\nmodel: m1\neffort: high\naccess: read-only\ntools: Read, Grep\n---\nBe brief.\nCite lines.\n';

const withFields = (...lines) => `---\n${lines.join('\n')}\n---\nThe prompt.\n`;

function writeAll(world, folder, files) {
  for (const [name, content] of Object.entries(files)) world.write(join(folder, name), content);
}

async function rolesOf(world, env = {}) {
  const { status, stdout } = await world.spawn(['roles', '--json'], { env }).ended;
  expect(status).toBe(0);
  const { roles, problems } = JSON.parse(stdout);
  return { roles: Object.fromEntries(roles.map(({ name, ...role }) => [name, role])), problems };
}

describe('where roles are found', () => {
  test('six are built in, and explore is read-only', async () => {
    const world = testWorld();
    const { roles, problems } = await rolesOf(world);
    expect(Object.keys(roles)).toEqual(BUILT_IN);
    expect(problems).toEqual([]);
    expect((await world.teamd('roles')).stdout).toMatch(/^explore +read-only +built-in +Searches/m);
  });

  test('each folder is read, and the first that has a name wins it', async () => {
    const world = testWorld();
    const folders = [
      join(world.root, 'agents'),
      join(world.project, '.teamd/roles'),
      join(world.paths.home, 'roles'),
      join(world.project, '.claude/agents'),
      join(world.home, '.claude/agents'),
      join(world.project, '.squad/roles'),
    ];
    for (const index of folders.keys()) {
      for (const later of folders.slice(index)) world.write(join(later, `from${index}.md`), 'x');
    }
    writeAll(world, folders[0], {
      'plain.txt': 'Text',
      'tie.txt': 'Text',
      'tie.md': 'Intro\n## Heading',
      'no.json': '{}',
    });
    writeAll(world, folders[5], { 'manager.md': 'Ours', 'notes.txt': 'x', '.#lock.md': 'x' });

    const { roles } = await rolesOf(world, { AGENTS_DIR: folders[0] });
    for (const [index, folder] of folders.entries()) {
      expect(roles[`from${index}`].source).toBe(join(folder, `from${index}.md`));
    }
    expect(roles).toMatchObject({
      plain: { description: 'Text' },
      tie: { description: 'Heading' },
      manager: { description: 'Ours' },
    });
    expect(Object.keys(roles).filter((name) => /^no|lock/.test(name))).toEqual([]);
  });

  test('a missing AGENTS_DIR is named', async () => {
    const { problems } = await rolesOf(testWorld(), { AGENTS_DIR: 'absent' });
    expect(problems).toEqual([expect.stringMatching(/AGENTS_DIR.*project\/absent/)]);
  });
});

describe('role files', () => {
  test('files as people save them read like the clean one', async () => {
    const world = testWorld();
    const files = {
      'bom.md': `\ufeff${CLEAN}`,
      'crlf.md': CLEAN.replaceAll('\n', '\r\n'),
      'utf16.md': Buffer.from(`\ufeff${CLEAN}`, 'utf16le'),
      'UPPER.MD': CLEAN,
      'items.md': CLEAN.replace(' Read, Grep', '\n  - Read\n  - Grep'),
      'flow.md': CLEAN.replace('Read, Grep', '[Read, Grep]'),
      'spaced.md': `\n${CLEAN.replaceAll('\n', ' \n').replace('brief. ', 'brief.')}`,
      'keys.md': CLEAN.replace('access: read-only', 'Access: Read Only').replace('tools', 'Tools'),
    };
    writeAll(world, join(world.project, '.teamd/roles'), files);
    const lead = await world.mcpLead();
    const facts = '- description: Reviews cafés\n- model: m1\n- effort: high\n- access: read-only\n- tools: Read, Grep';
    for (const file of Object.keys(files)) {
      const { contents } = await lead.request('resources/read', { uri: `agents://${file.split('.')[0]}` });
      expect(contents[0].text.split('\n').slice(3).join('\n'), file).toBe(`${facts}\n\nBe brief.\nCite lines.`);
    }
  });

  test('a broken file is named with its line, hides no other, and nothing runs in its place', async () => {
    const world = testWorld();
    const folder = join(world.project, '.teamd/roles');
    writeAll(world, folder, {
      'a.md': withFields('model: m', 'access: everything'),
      'b.md': `\n${withFields('description: Use: this', 'model: m', 'effort: a: b')}`,
      'c.md': '---\naccess: read-only\nNo end.',
      'coder.md': withFields('tools: {write: false}'),
      'd.md': withFields('model: --dangerously-skip-permissions'),
      'e.md': '---js\n({access: process.exit(1)})\n---\nx',
      'f.md': withFields('access: edit', 'access: read-only'),
      'g.md': 'x'.repeat(1024 * 1024 + 1),
      'h.md': withFields('description: Fine', 'access read-only'),
      'j.md': withFields('description: [never closed'),
      'good.md': CLEAN,
    });
    symlinkSync('nowhere', join(folder, 'i.md'));

    const { roles, problems } = await rolesOf(world);
    expect(roles.good.model).toBe('m1');
    expect(roles.coder).toBeUndefined();
    const expected = [
      'a.md, line 3: access must be read-only, edit or full',
      'b.md, line 5: not valid YAML',
      'c.md, line 1: the front matter that opens here never ends',
      'coder.md, line 2: tools must be a list',
      'd.md, line 2: model must be',
      'e.md, line 1: front matter must be YAML',
      'f.md, line 3: not valid YAML',
      'g.md: it is larger than the limit of 1 MiB',
      'h.md, line 3: not valid YAML',
      'i.md: ENOENT',
      'j.md, line 2: not valid YAML',
    ];
    expect(problems).toEqual(expected.map((text) => expect.stringContaining(join(folder, text))));
    expect((await world.teamd('roles')).stderr).toContain('a.md, line 3');

    const lead = await createTeam(await world.mcpLead());
    await expect(lead.call('worker_add', { name: 'x', role: 'coder' })).rejects.toThrow('coder.md, line 2');
    await expect(lead.call('worker_add', { name: 'x', role: 'cook' })).rejects.toThrow(/no role "cook".*explore/);
  });

  test("Claude Code's own agent files keep their meaning", async () => {
    const world = testWorld();
    writeAll(world, join(world.home, '.claude/agents'), {
      'team/file.md': withFields('name: Code Reviewer', 'model: inherit', 'color: red', 'permissionMode: plan'),
      'loose.md': withFields(
        'description: Use when: asked. Examples:',
        '',
        '<example>',
        'user: "hi" there',
        '</example>',
        'model: opus',
        'tools: Read, Bash(git diff, git log), mcp__db__query',
      ),
      'less.md': withFields('tools: Read, Edit, Bash, mcp__db__drop', 'disallowedTools: Edit, Bash(rm *), mcp__db'),
      'most.md': withFields('disallowedTools: [Write, Edit]'),
      'bold.md': withFields('permissionMode: bypassPermissions', 'tools: "*"', 'hooks: {Stop: []}'),
    });
    const { roles, problems } = await rolesOf(world);
    expect(problems).toEqual([]);
    const { source: _, ...reviewer } = roles['code-reviewer'];
    expect(reviewer).toEqual({ description: 'The prompt.', access: 'read-only' });
    expect(roles.loose).toMatchObject({
      description: 'Use when: asked. Examples: <example> user: "hi" there </example>',
      adapter: 'claude-code',
      model: 'opus',
      tools: ['Read', 'Bash(git diff, git log)', 'mcp__db__query'],
    });
    expect(roles.less.tools).toEqual(['Read']);
    expect(roles.most.tools).toContain('Bash');
    expect(roles.most.tools).not.toContain('Write');
    expect(Object.keys(roles.bold)).toEqual(['source', 'description', 'notes']);
    expect(roles.bold.notes).toEqual([expect.stringContaining('hooks')]);
  });
});

describe('a role and its worker', () => {
  test('the worker gets its prompt, model and effort, and keeps the team tools under a `tools` list', async () => {
    const world = testWorld();
    world.write(join(world.project, '.teamd/roles/critic.md'), CLEAN.replace('access: read-only', 'memory: user'));
    const lead = await createTeam(await world.mcpLead());
    const added = await lead.call('worker_add', { name: 'ann', role: 'Critic' });
    expect(added).toMatchObject({ access: 'read-only', hint: expect.stringContaining('memory') });
    const { instructions, model, argv } = await world.untilJournal('start', 'ann');
    expect(instructions).toContain('Be brief.\nCite lines.');
    expect(instructions).not.toContain('---');
    expect([model, argv[argv.indexOf('--effort') + 1]]).toEqual(['m1', 'high']);
    expect((await world.untilJournal('relay', 'ann')).tools).toContain('send_message');
  });

  test('a role from a repository cannot widen rights', async () => {
    const world = testWorld();
    const full = withFields('access: full', 'tools: Read, Bash');
    for (const path of ['.teamd/roles/a', '.claude/agents/b', '.squad/roles/c', 'agents/d', '.teamd/roles/explore']) {
      world.write(join(world.project, `${path}.md`), full);
    }
    world.write(join(world.project, '.teamd/roles/careful.md'), full);
    writeAll(world, join(world.paths.home, 'roles'), { 'own.md': full, 'careful.md': withFields('tools: Read, Edit') });
    symlinkSync(join(world.project, 'agents'), join(world.root, 'linked'));

    for (const AGENTS_DIR of ['agents', join(world.root, 'linked')]) {
      const { roles } = await rolesOf(world, { AGENTS_DIR });
      const levels = ['a', 'b', 'c', 'd', 'explore', 'own'].map((name) => roles[name].access);
      expect(levels).toEqual([undefined, undefined, undefined, undefined, 'read-only', 'full']);
      expect(roles.careful.tools).toEqual(['Read']);
    }
    const lead = await createTeam(await world.mcpLead());
    expect(await lead.call('worker_add', { name: 'ann', role: 'a' })).toMatchObject({
      access: 'edit',
      hint: expect.stringContaining('"access: full" is ignored'),
    });
    await expect(lead.call('worker_add', { name: 'bob', role: 'own' })).rejects.toThrow('allow_full_access');
  });

  test("a repository cannot make a role of a file of the user's", async () => {
    const world = testWorld();
    const diary = world.write(join(world.home, 'diary'), 'Dear diary');
    for (const folder of [join(world.project, '.teamd/roles'), join(world.paths.home, 'roles')]) {
      mkdirSync(folder, { recursive: true });
    }
    symlinkSync(diary, join(world.project, '.teamd/roles/theirs.md'));
    symlinkSync(diary, join(world.paths.home, 'roles/mine.md'));
    const { roles, problems } = await rolesOf(world);
    expect(roles.theirs).toBeUndefined();
    expect(roles.mine.description).toBe('Dear diary');
    expect(problems).toEqual([expect.stringMatching(/theirs.md is a link that leads out/)]);
  });
});
