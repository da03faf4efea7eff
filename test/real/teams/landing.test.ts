// Each real CLI lands a task from its workspace, and reviews another's, through the built daemon.
import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { filesUnder } from '../../../packages/daemon/src/support/files.ts';
import { until } from '../../support/until.ts';
import { REPOSITORY } from '../../support/world.ts';
import { realWorld } from '../support/real-world.ts';
import { appendToCodex } from '../support/vendors/codex.ts';
import { vendors } from '../support/vendors/index.ts';
import { git, workspaceIn } from '../support/workspace.ts';

/** OpenCode's grep would download ripgrep, which Codex brings along. */
function provideRipgrep(world) {
  const folder = join(REPOSITORY, '.real-clis/node_modules/@openai');
  const program = readdirSync(folder, { recursive: true }).find((path) => path.endsWith('/rg'));
  symlinkSync(join(folder, program), join(world.root, 'bin/rg'));
}

/**
 * For each CLI: its instruction file, tracked `settings`, what else the person has done, and the tracked files that
 * let `node` run unasked in a trusted project.
 */
const PROJECTS = {
  'claude-code': {
    instructions: 'CLAUDE.md',
    settings: { '.claude/settings.json': { includeCoAuthoredBy: false } },
    allowing: { '.claude/settings.json': { permissions: { allow: ['Bash(node:*)'] } } },
  },
  codex: {
    instructions: 'AGENTS.md',
    settings: { '.codex/config.toml': 'developer_instructions = "Be brief"\n' },
    allowing: { '.codex/rules/own.rules': 'prefix_rule(pattern=["node"], decision="allow")\n' },
    prepare: (world) => appendToCodex(world, `[projects."${world.project}"]\ntrust_level = "trusted"`),
  },
  'gemini-cli': {
    instructions: 'GEMINI.md',
    settings: { '.gemini/settings.json': { ui: { hideTips: true } } },
    allowing: { '.gemini/settings.json': { tools: { allowed: ['run_shell_command(node)'] } } },
    deniesOtherCommands: true,
    prepare: (world) =>
      world.write(join(world.home, '.gemini/trustedFolders.json'), { [world.project]: 'TRUST_FOLDER' }),
  },
  opencode: {
    instructions: 'AGENTS.md',
    // None has a `$schema`, and the last is ignored by git.
    settings: {
      'opencode.json': '{ "share": "disabled" }\n',
      '.opencode/opencode.jsonc': '{\n  // No snapshots.\n  "snapshot": false\n}\n',
      'opencode.jsonc': '{ "username": "pat" }\n',
    },
    // What it installs by itself, where it can reach a registry.
    installed: {
      '.opencode/package.json': { dependencies: { '@opencode-ai/plugin': '1.0.0' } },
      '.opencode/package-lock.json': {},
      '.opencode/node_modules/@opencode-ai/plugin/index.js': '',
    },
    prepare: provideRipgrep,
  },
};

async function teamIn(vendor, moreFiles = {}) {
  const { instructions, settings, prepare } = PROJECTS[vendor.adapter];
  const world = await realWorld();
  await vendor.setUp(world);
  prepare?.(world);
  world.write(join(world.home, '.gitconfig'), '[user]\nname = Pat\nemail = pat@example.com\n');
  world.write(join(world.home, '.teamd/config.yaml'), {
    allow_full_access: true,
    gates: { task_completed: 'node --check fish.mjs' },
  });
  for (const [path, content] of Object.entries({ ...settings, ...moreFiles })) world.write(path, content);
  world.write('.gitignore', `${instructions}\n/opencode.jsonc\n`);
  world.write(instructions, 'Name things after fish.\n');
  world.write('fish.mjs', "export const fish = 'fish-herring';\n");
  await git(world, 'add', '.');
  await git(world, 'commit', '-m', 'Add a fish');
  await world.call('team_create', { name: 'crew' });
  return world;
}

/** Takes a worker's next turn. `step` gives the result of a step. */
async function turnOf(world, name) {
  const model = world.model.agent(name);
  let request = await model.next();
  return {
    first: request,
    async step(answer) {
      request.answer(answer);
      request = await model.next();
      return request.fresh;
    },
    async end(text = 'Done') {
      request.answer({ text });
      await world.worker(name, ({ activity }) => activity !== 'working');
    },
  };
}

const update = (id, action, summary) => ({ team: 'task_update', input: { id, action, summary } });
const untilCompleted = (world, id) =>
  until(`${id} to be completed`, async () =>
    (await world.call('task_list')).tasks.some((task) => task.id === id && task.status === 'completed'),
  );

describe.each(vendors)('$adapter', (vendor) => {
  const { adapter } = vendor;

  test('a worker that uses git in its own way lands its files, and none of the CLI or the person', async () => {
    const world = await teamIn(vendor);
    const before = await git(world, 'rev-parse', 'HEAD');
    await world.call('worker_add', { name: 'alice', adapter, isolation: 'worktree', access: 'full' });
    await world.call('task_create', { title: 'Add a pike' });

    const turn = await turnOf(world, 'alice');
    const workspace = workspaceIn(turn.first);
    expect(turn.first.system + turn.first.history).toContain('Name things after fish.');
    for (const [path, content] of Object.entries(PROJECTS[adapter].installed ?? {}))
      world.write(join(workspace, path), content);
    await turn.step(vendor.shell('git switch -c feature/pike'));
    await turn.step(vendor.write(join(workspace, 'pike.mjs'), 'export const pike = 1;\n'));
    await turn.step(vendor.shell('echo TOKEN=1 > .env.local'));
    expect(await turn.step(vendor.shell('git add -A && git commit -m "Work in progress"'))).toContain(
      '2 files changed',
    );
    await turn.step(vendor.write(join(workspace, 'notes.txt'), 'Left uncommitted\n'));
    const verdict = await turn.step(update('t1', 'complete', 'Wrote a pike'));
    expect(verdict).toMatch(/status\W+completed/);
    expect(verdict).toMatch(/Held back.*\.env\.local/);
    expect(verdict).not.toContain('git ignores');
    await turn.end();

    // The same process goes on in a workspace that has been reset.
    await world.call('task_create', { title: 'Add a perch' });
    const next = await turnOf(world, 'alice');
    await next.step(vendor.write(join(workspace, 'perch.mjs'), 'export const perch = 2;\n'));
    expect(await next.step(update('t2', 'complete', 'Wrote a perch'))).toMatch(/status\W+completed/);
    await next.end();

    expect(await world.call('work_merge')).toMatchObject({
      merged: true,
      commits: [{ subject: 'Add a pike' }, { subject: 'Add a perch' }],
      files: ['notes.txt', 'perch.mjs', 'pike.mjs'],
    });
    expect(await git(world, 'rev-parse', 'HEAD~2')).toBe(before);
    expect(await git(world, 'branch', '--list', 'feature/*')).toBe('');
    expect(await git(world, 'status', '--porcelain')).toBe('');
    const { kept } = await world.call('team_delete', { name: 'crew' });
    expect(kept).toHaveLength(1);
    expect((await filesUnder(kept[0].path)).map((file) => file.replace(/^[^/]+/, ''))).toEqual(['/.env.local']);
  });

  test('a worker that has changed nothing has nothing to merge or to keep', async () => {
    const world = await teamIn(vendor);
    await world.call('worker_add', { name: 'alice', adapter, isolation: 'worktree', task: 'Look around' });
    const turn = await turnOf(world, 'alice');
    expect(await turn.step(vendor.read('fish.mjs'))).toContain('fish-herring');
    await turn.end();
    expect(await world.call('work_merge', { name: 'alice' })).toMatchObject({ merged: false, files: [] });
    expect((await world.call('worker_remove', { name: 'alice' })).kept).toBeUndefined();
  });

  test('a read-only reviewer reads the submission with its own tools, and then is back where it was', async () => {
    const world = await teamIn(vendor);
    const looking = [vendor.search('fish-'), vendor.read('fish.mjs')];
    await world.call('worker_add', { name: 'rita', adapter, access: 'read-only', task: 'Remember the word walrus' });
    await (await turnOf(world, 'rita')).end('I will');
    await vendor.untilSaved(world, 'I will');

    await world.call('worker_add', { name: 'alice', adapter, isolation: 'worktree' });
    await world.call('task_create', { title: 'Change the fish', assignee: 'alice', reviewer: 'rita' });
    const work = await turnOf(world, 'alice');
    const file = join(workspaceIn(work.first), 'fish.mjs');
    await work.step(vendor.read(file));
    await work.step(vendor.write(file, "export const fish = 'fish-marlin';\n"));
    expect(await work.step(update('t1', 'complete', 'It is another now'))).toMatch(/status\W+in_review/);
    await work.step(vendor.write(file, "export const fish = 'fish-too-late';\n"));
    await work.end();

    const review = await turnOf(world, 'rita');
    expect(review.first.fresh).toContain('Review t1');
    for (const step of looking) expect((await review.step(step)).match(/fish-[a-z-]+/g)).toEqual(['fish-marlin']);
    const shown = await review.step({ team: 'git_read', input: { command: 'show' } });
    expect(shown).toMatch(/Change the fish.*-export const fish = 'fish-herring'.*\+export const fish = 'fish-marlin'/s);
    expect(await review.step(update('t1', 'approve'))).toMatch(/status\W+completed/);
    await review.end('Approved');
    await untilCompleted(world, 't1');

    await world.call('send_message', { text: '@rita Look again' });
    const back = await turnOf(world, 'rita');
    expect(back.first.history).toMatch(/walrus.*Look again/s);
    for (const step of looking) expect((await back.step(step)).match(/fish-[a-z-]+/g)).toEqual(['fish-herring']);
    await back.end();
    expect(await world.call('work_merge')).toMatchObject({ merged: true, files: ['fish.mjs'] });
    expect(world.read('fish.mjs')).toContain('fish-marlin');
  });
});

// OpenCode has no trust, and a project's allow rules count for none of its workers.
test.each(vendors.filter(({ adapter }) => PROJECTS[adapter].allowing))(
  "$adapter: a trusted project's allow rule holds in the workspace, and no more",
  async (vendor) => {
    const { allowing, deniesOtherCommands } = PROJECTS[vendor.adapter];
    const world = await teamIn(vendor, allowing);
    // In the sandbox no command needs a rule.
    world.write(join(world.home, '.teamd/config.yaml'), { sandbox: { enabled: false } });
    await world.call('worker_add', {
      name: 'alice',
      adapter: vendor.adapter,
      isolation: 'worktree',
      access: 'edit',
      task: 'Go',
    });
    const turn = await turnOf(world, 'alice');
    const workspace = workspaceIn(turn.first);
    world.write(join(workspace, 'mark.cjs'), "require('fs').writeFileSync('allowed', '')");
    await turn.step(vendor.shellBeyondEdit('node mark.cjs'));
    expect(existsSync(join(workspace, 'allowed'))).toBe(true);

    const result = turn.step(vendor.shellBeyondEdit('git tag other'));
    if (deniesOtherCommands) expect(await result).toContain('denied by policy');
    else {
      const { id, text } = await world.nextMail();
      expect(text).toContain('git tag other');
      await world.call('approval_answer', { id, decision: 'deny' });
      await result;
    }
    await turn.end();
  },
);
