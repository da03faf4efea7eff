// Nothing that a person wrote is ignored in silence, and an unknown word never widens rights.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readAmount } from '@teamd/shared/amounts';
import { projectOf } from '@teamd/shared/project';
import { describe, expect, test } from 'vitest';
import { withSettingsReference } from '../../../packages/daemon/src/config/reference.ts';
import { SettingsReader } from '../../../packages/daemon/src/config/settings.ts';
import { findRole, listRoles } from '../../../packages/daemon/src/roles/catalogue.ts';
import { findTemplate, listTemplates } from '../../../packages/daemon/src/roles/templates/catalogue.ts';
import { editorWith } from '../../support/json-schema.ts';
import { testWorld } from '../../support/test-world.ts';
import { REPOSITORY } from '../../support/world.ts';

const role = (...lines) => `---\n${lines.join('\n')}\n---\nThe prompt.\n`;
const holding = (text) => expect.stringContaining(text);

function projectWith(files) {
  const world = testWorld();
  const { project, paths, home } = world;
  for (const [path, text] of Object.entries(files)) world.write(join(project, path), text);
  return {
    world,
    role: (name = 'one') => findRole(name, project, { HOME: home }, paths),
    roles: () => listRoles(project, { HOME: home }, paths),
    template: (name = 'one') => findTemplate(name, project, paths),
    templates: () => listTemplates(project, paths),
    config: (env = {}, cwd = project) => new SettingsReader(paths).read(project, env, cwd),
  };
}

describe('a role', () => {
  const read = (text) => projectWith({ '.teamd/roles/one.md': text }).role();

  test.each([
    ['tools: read, GREP, bash(git diff)', { tools: ['Read', 'Grep', 'Bash(git diff)'], access: undefined, notes: [] }],
    ['tools: Read, Grep', { access: 'read-only' }],
    [
      'tools: Read, codebase, Grpe',
      { tools: ['Read'], access: 'read-only', notes: [holding('codebase, Grpe (did you mean Grep?)')] },
    ],
    ['description: |\n  Two\n  lines\ntools: * # all', { tools: undefined, description: 'Two lines', notes: [] }],
    ['description: Use: now\ntools:\n  - *', { tools: undefined }],
    ['disallowedTools: *', { tools: [], access: 'read-only' }],
    ['disallowedTools: write, edit', { tools: ['Read', 'Grep', 'Glob', 'Bash', 'WebFetch', 'WebSearch', 'Skill'] }],
    ['permission_mode: accept-edits', { access: 'edit' }],
    ['readonly: true', { access: 'read-only' }],
    ['modle: x\ngoals: y\nsuccess: z', { notes: [holding('modle (did you mean model?), goals, success.')] }],
    ['tools: Read\nallowed-tools: Read', { tools: ['Read'], notes: [holding('allowed-tools.')] }],
    ['name: other', { name: 'one', notes: [holding('"name: other" is ignored')] }],
  ])('with %j is read', (fields, expected) => {
    expect(read(role(fields))).toMatchObject(expected);
  });

  test.each([
    [role('tools: codebase, search'), 'line 2: teamd knows none of these tools: codebase, search.'],
    [role('permissionMode: read-only'), 'line 2: permissionMode must be one of'],
    [role('disallowedTools: Wirte'), 'Wirte (did you mean Write?)'],
    [role('acess: edit'), 'line 2: "acess" is no key of a role, so its limit would be lost. Use access.'],
    [role('mode: read-only'), 'Use access.'],
    [role('permission: {edit: deny}'), 'Use access.'],
    [role('tool: Read'), 'Use tools.'],
    [role('allowed-tools: Read'), 'Use tools.'],
    [role('tools: Read, Bash', 'allowed-tools: Read'), 'Use tools.'],
    [role('includeTools: Read'), 'Use tools.'],
    [role('enabledTools: Read'), 'Use tools.'],
    [role('disalowedTools: Bash'), 'Use disallowedTools.'],
    [`# Title\n${role('tools: Read')}`, 'line 3: this is outside the front matter'],
    [role('model: m') + role('access: read-only'), 'line 6: this is outside the front matter'],
    [`\`\`\`markdown\n${role('tools: Read')}\`\`\``, 'line 1: a code fence hides the front matter'],
    ['+++\naccess = "read-only"\n+++\nx', 'line 1: front matter must be YAML'],
  ])('%j is refused', (text, message) => {
    expect(() => read(text)).toThrow(message);
  });

  test('may show front matter as an example', () => {
    expect(read(`Write agents so:\n\`\`\`\n${role('tools: Read')}\`\`\`\n`).notes).toEqual([]);
  });

  test("from a repository cannot replace a broken one of the user's, whose limits are unknown", () => {
    const { world, role: find, roles } = projectWith({ '.teamd/roles/one.md': role('tools: Read, Edit, Bash') });
    const own = join(world.home, '.claude/agents/one.md');
    world.write(own, role('tools: Read', 'permissionMode: read-only'));
    expect(find).toThrow(`${own}, line 3`);
    expect(roles().roles.map(({ name }) => name)).not.toContain('one');
    world.write(own, role('tools: Read'));
    expect(find()).toMatchObject({ tools: ['Read'], access: 'read-only' });
  });

  test('that has a twin names it, and a broken one keeps the name in its front matter', () => {
    const { role: find } = projectWith({
      '.claude/agents/a/twin.md': role('name: twin', 'tools: Read, Bash'),
      '.claude/agents/b/twin.md': role('name: twin', 'tools: Read'),
      '.claude/agents/careful.md': role('name: coder', 'permissionMode: look'),
    });
    expect(find('twin')).toMatchObject({ tools: ['Read'], notes: [holding('a/twin.md has the same name')] });
    expect(() => find('coder')).toThrow('careful.md, line 3');
  });
});

describe('a template', () => {
  const read = (text) => projectWith({ '.teamd/teams/one.yml': text }).template();

  test.each([
    ['usd: $5', { usd: 5 }],
    ['usd:\u00a05\n\u00a0\u00a0\u00a0\u00a0\u00a0\u00a0tokens: 5k', { usd: 5, tokens: 5000 }],
    ['tokens: 1,000,000', { tokens: 1_000_000 }],
    ['tokens: 2M\n      usd: # later', { tokens: 2_000_000 }],
  ])('takes the budget %j', (line, budget) => {
    expect(read(`members:\n  ann:\n    budget:\n      ${line}\n`).members[0].budget).toEqual(budget);
  });

  test.each([
    ['members:\n  ann:\n    budget: {tokens: 1,000,000}', 'line 3: inside { }, a comma ends the value'],
    ['members:\n  ann:\n    budget: {usd: 2,50}', 'line 3: inside { }, a comma ends the value'],
    ['members:\n  ann:\n    budget: {tokens: $5}', 'line 3: tokens: expected a whole number above 0, such as'],
    ['members:\n  ann:\n    budget: 5', 'line 3: budget: expected tokens or usd'],
    ['members:\n  ann: {role: coder, access:read-only}', 'line 2: "access:read-only" is no key here'],
    [
      'roles:\n  ann:\n    prompt_file: coder\n    acess: read-only',
      'line 4: "acess" is no key here. Did you mean access?',
    ],
    ['members: [coder]\n---\nmembers: [explore]', 'a second document'],
  ])('%j is refused', (text, message) => {
    expect(() => read(text)).toThrow(message);
  });

  test('is refused in both spellings', () => {
    const { template } = projectWith({
      '.teamd/teams/one.yml': 'members: [a]',
      '.teamd/teams/one.yaml': 'members: [b]',
    });
    expect(template).toThrow('have the same name');
  });
});

test('an amount is read only where its meaning is plain', () => {
  const tokens = ['1.1k', '1_000', '1 000 000', '1e6', '500 tokens', '1.000', '2,50', '1.5', '0', '0x10', ''];
  expect(tokens.map((text) => readAmount(text, 'tokens') ?? null)).toEqual([
    1100,
    1000,
    1e6,
    1e6,
    500,
    null,
    null,
    null,
    null,
    null,
    null,
  ]);
  expect(['$1,200.50', '0.125', '5 USD', '€5'].map((text) => readAmount(text, 'usd') ?? null)).toEqual([
    1200.5,
    0.125,
    5,
    null,
  ]);
});

describe('a config', () => {
  const read = (text) => projectWith({ '.teamd/config.yml': text }).config();

  test('takes marks between thousands, and a "no" to full access', () => {
    const { world, config } = projectWith({ '.teamd/config.yml': 'batch_window_ms: 1,000\nallow_full_access: no' });
    world.write(join(world.paths.home, 'config.yml'), 'allow_full_access: true\nnotify: echo');
    expect(config()).toMatchObject({
      warnings: [],
      settings: { batch_window_ms: 1000, allow_full_access: false, notify: 'echo' },
    });
  });

  test.each([
    ['gate:\n  task_completed: x', 'line 1: "gate" is not a setting. Did you mean gates?'],
    ['gates:\ntask_completed: x', 'line 2: "task_completed" is not a setting. Indent it'],
    ['```yaml\nmax_workers: 1\n```', 'line 1: a Markdown code fence'],
    ['allowFullAccess: false', 'Did you mean allow_full_access?'],
    ['allow_full_access: never', 'must be true or false'],
    ['gates:\n  task_complete: x', 'line 2: "task_complete" is no key of gates. Did you mean task_completed?'],
    ['gates: {task_completed:x}', '"task_completed:x" is no key of gates'],
    ['gates:\n  task_completed: a\n  task_completed: b', 'line 3: task_completed is set twice'],
    ['max_workers: 1\n---\nmax_workers: 2', 'a second document'],
  ])('%j is refused', (text, message) => {
    expect(() => read(text)).toThrow(message);
  });

  test('is refused in both spellings', () => {
    expect(projectWith({ '.teamd/config.yml': '', '.teamd/config.yaml': '' }).config).toThrow(
      'Both config.yaml and config.yml',
    );
  });

  test('names a misspelt variable', () => {
    expect(projectWith({}).config({ TEAMD_MAX_WORKER: '1', TEAMD_HOME: '/x', TEAMD_PORT: '1' }).warnings).toEqual([
      holding('Did you mean TEAMD_MAX_WORKERS?'),
    ]);
  });

  test('config.yml with an empty gate is accepted, and each command names its unknown key', async () => {
    const { world } = projectWith({
      '.teamd/config.yml':
        'maxWorkers: 1\ngates:\n  task_completed: npm test\n  worker_idle: # off for now\ndefault_models: {claud-code: x}',
      '.teamd/roles/manager.md': role('tools: Read, codebase'),
    });
    const warning = 'line 1: "maxWorkers" is not a setting, and is ignored. Did you mean max_workers?';
    const trusted = await world.teamd('trust', '--yes');
    expect(trusted).toMatchObject({
      status: 0,
      stdout: holding('task_completed (new)\n  | npm test'),
      stderr: holding(warning),
    });
    expect(trusted.stdout).not.toContain('worker_idle');
    for (const flags of [['--dry-run'], []]) {
      const { stdout } = await world.teamd('up', 'dev', ...flags);
      for (const text of [warning, 'left out: codebase', 'Did you mean claude-code?']) expect(stdout).toContain(text);
    }
  });
});

test('a file in the wrong place is named, and no other runs in its place', () => {
  const paths = [
    '.teamd/config.json',
    '.teamd/agents/a.md',
    '.teamd/crew.yaml',
    'teamd.yaml',
    'app/.teamd/config.yaml',
  ];
  const others = [
    '.teamd/roles/coder.md.txt',
    '.teamd/roles/more/a.md',
    '.teamd/teams/dev.json',
    '.teamd/config.schema.json',
  ];
  const found = projectWith(Object.fromEntries([...paths, ...others].map((path) => [path, 'x'])));
  const { warnings } = found.config({}, join(found.world.project, 'app'));
  expect(warnings.toSorted()).toEqual(
    paths.toSorted().map((path) => holding(`${path.replace('/a.md', '')} is not read`)),
  );
  expect(found.roles().problems.toSorted()).toEqual([holding('Save it as coder.md.'), holding('more is not read')]);
  expect(() => found.role('coder')).toThrow('coder.md.txt is not read');
  expect(found.templates().problems).toEqual([holding('Save it as dev.yaml.')]);
});

test('a project is what git says it is', async () => {
  const world = testWorld();
  const [outer, app] = [join(world.root, 'outer'), join(world.root, 'outer/app')];
  for (const folder of [join(outer, '.git'), app]) mkdirSync(folder, { recursive: true });
  expect((await world.spawn(['init'], { cwd: app }).ended).status).toBe(0);
  expect([existsSync(join(app, '.teamd')), readdirSync(outer).sort()]).toEqual([true, ['.git', 'app']]);

  // The upgrade step for teams that were stored under the outer folder.
  const other = join(outer, 'other');
  mkdirSync(other);
  expect([projectOf(outer, world.paths.home), projectOf(other, world.paths.home)]).toEqual([outer, other]);
  expect((await world.spawn(['init'], { cwd: outer }).ended).status).toBe(0);
  expect(projectOf(other, world.paths.home)).toBe(outer);

  execFileSync('git', ['init', '--quiet', outer]);
  mkdirSync(join(app, '.git'));
  expect(projectOf(app, world.paths.home)).toBe(outer);
});

test("a linked worktree's config is named where it differs from the project's", () => {
  const world = testWorld();
  const [main, bare, linked, ofBare] = ['main', 'bare.git', 'linked', 'of-bare'].map((name) => join(world.root, name));
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@example.com', ...args], { stdio: 'pipe' });
  const warningsIn = (cwd) => new SettingsReader(world.paths).read(projectOf(cwd, world.paths.home), {}, cwd).warnings;
  world.write(join(main, '.teamd/config.yaml'), 'max_workers: 2\n');
  git('init', main);
  git('-C', main, 'add', '.');
  git('-C', main, 'commit', '-m', 'First');
  git('-C', main, 'worktree', 'add', linked);
  git('clone', '--bare', main, bare);
  git('-C', bare, 'worktree', 'add', ofBare);
  expect(warningsIn(linked)).toEqual([]);

  world.write(join(linked, '.teamd/config.yaml'), 'gates: {task_completed: npm test}\n');
  expect(warningsIn(linked)).toEqual([holding(`Put its settings in ${join(main, '.teamd/config.yaml')}.`)]);
  expect(warningsIn(ofBare)).toEqual([holding(`Put its settings in ${join(bare, '.teamd/config.yaml')}.`)]);
  expect(warningsIn(main)).toEqual([]);
});

describe('what is generated from the settings', () => {
  const docs = join(REPOSITORY, 'docs');
  const page = (name) => readFileSync(join(docs, name), 'utf8').replaceAll('\r\n', '\n');
  const examples = (tag) =>
    readdirSync(docs)
      .filter((name) => name.endsWith('.md'))
      .flatMap((name) =>
        Array.from(page(name).matchAll(new RegExp(`^\`\`\`${tag}\n(.*?)^\`\`\``, 'gms')), ([, text]) => text),
      );
  const editorFor = async (kind) => editorWith(JSON.parse((await testWorld().teamd('schema', kind)).stdout));

  test('docs/settings.md is what `npm run docs` makes of it', () => {
    expect(page('settings.md')).toBe(withSettingsReference(page('settings.md')));
  });

  test("an editor passes the manual's configs, and marks mistakes", async () => {
    const marks = await editorFor('config');
    const configs = examples('yaml');
    expect(configs.length).toBeGreaterThan(1);
    const good = [
      'gates:\n  task_completed: npm test\n  worker_idle: # off',
      'keep_awake: no',
      'gates:',
      'gate_host: big',
    ];
    for (const text of [...configs, ...good]) expect(marks(text), text).toEqual([]);
    const bad = [
      'maxWorkers: 1',
      'max_workers: 0',
      'keep_awake: maybe',
      'gates: {done: x}',
      'hosts: {a: {ssh: b, slot: 1}}',
    ];
    for (const text of bad) expect(marks(text), text).not.toEqual([]);
  });

  test("an editor passes the manual's templates, and marks mistakes", async () => {
    const marks = await editorFor('template');
    const templates = examples('yaml template');
    expect(templates.length).toBeGreaterThan(0);
    const good = [
      'members:\n  ann:\n    budget:\n      usd: $5',
      'members: [coder, {name: bob, host: big, count: 2, fresh: true}]\ntasks: [One, {title: Two, depends_on: One}]',
    ];
    for (const text of [...templates, ...good]) expect(marks(text), text).toEqual([]);
    const bad = [
      'members: {ann: {acess: edit}}',
      'members: {ann: {access: all}}',
      'members:\n  ann:\n    budget: {tokens: 1,000}',
      'tasks: []',
    ];
    for (const text of bad) expect(marks(text), text).not.toEqual([]);
  });
});
