// The page's own commands and prompt, with a real Claude Code lead, real Claude Code and Codex workers, and Chromium.
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { follow, press, sees, useBrowser } from '../../page/support/browser.ts';
import { seedSqlite } from '../../support/sqlite.ts';
import { until } from '../../support/until.ts';
import { REPOSITORY } from '../../support/world.ts';
import { realWorld } from '../support/real-world.ts';
import { addWorker, createTeam } from '../support/team.ts';
import { claudeCode } from '../support/vendors/claude-code.ts';
import { codex } from '../support/vendors/codex.ts';
import { workspaceIn } from '../support/workspace.ts';
import { Reader } from './reader.ts';

const open = useBrowser();
const readInRepository = (path: string) => readFileSync(join(REPOSITORY, path), 'utf8');

const TASKS = [
  { title: 'Add discount(cents, percent)', body: 'Return whole cents. Write a test.', assignee: 'alice' },
  { title: 'Add format(cents)', body: 'Print dollars. Write a test.', assignee: 'bob', reviewer: 'user' },
];
const discount = (result: string) => `export const discount = (cents, percent) => ${result};\n`;
const DISCOUNTED = '(cents * (100 - percent)) / 100';
const testOf = (name: string, check: string) =>
  `import assert from 'node:assert';\nimport { ${name} } from './${name}.js';\nassert.equal(${check});\n`;
const complete = (id: string, summary: string) => ({ team: 'task_update', input: { id, action: 'complete', summary } });

/** A machine with only the two CLIs and teamd's package file, whose owner has let Claude Code into ~/shop. */
async function newcomersWorld() {
  const world = await realWorld();
  const bin = join(world.root, 'bin');
  for (const name of ['claude', 'codex'])
    symlinkSync(join(REPOSITORY, '.real-clis/node_modules/.bin', name), join(bin, name));
  Object.assign(world.env, { npm_config_prefix: world.root, npm_config_offline: 'true' });
  // In the repository, `npm pack` would rebuild what other tests are running.
  const copy = join(world.root, 'package');
  cpSync(world.dist, join(copy, 'dist'), { recursive: true });
  world.write(join(copy, 'package.json'), { ...JSON.parse(readInRepository('package.json')), scripts: {} });
  await world.run('npm', ['pack', '--pack-destination', world.home], { cwd: copy });
  world.dist = join(world.root, 'lib/node_modules/teamd/dist');
  seedSqlite(join(world.home, '.teamd'));
  world.env.PATH = world.env.PATH.replace(/:[^:]*\.real-clis[^:]*/, '');
  codex.setUp(world);
  world.project = join(world.home, 'shop');
  const state = join(world.home, '.claude.json');
  const projects = { [world.project]: { hasTrustDialogAccepted: true } };
  world.write(state, { ...JSON.parse(world.read(state)), projects });
  world.write(join(world.home, '.gitconfig'), '[user]\nname = Pat\nemail = pat@example.com\n');
  return world;
}

/** Resolves once the worker has its task. */
async function scripted(world, name: string) {
  const model = world.model.agent(name);
  let request = await model.next();
  const folder = workspaceIn(request);
  return {
    at: (path: string) => join(folder, path),
    /** Returns the last step's result. */
    async act(...steps): Promise<string> {
      for (const step of steps) {
        request.answer(step);
        request = await model.next();
      }
      return request.fresh;
    },
    async finish() {
      request.answer({ text: 'Done.' });
      await world.worker(name, ({ activity }) => activity === 'idle');
    },
  };
}

test('the walk-through works as written, and shows what is printed', { timeout: 420_000 }, async () => {
  const world = await newcomersWorld();
  const reader = new Reader(world);
  await reader.follow(1, { cwd: world.home });
  await reader.follow(2, { cwd: world.home });
  await reader.follow(3);

  const lead = await world.startLead();
  const prompt = reader.prompt(4);
  let request = await lead.prompt(prompt);
  expect(request.fresh).toContain(prompt);
  for (const step of [
    createTeam({ name: 'cart' }),
    addWorker('alice', { adapter: 'claude-code', isolation: 'worktree' }),
    addWorker('bob', { adapter: 'codex', isolation: 'worktree' }),
  ])
    request = await lead.approve(request, step);
  await lead.endTurn(await lead.step(request, { team: 'task_create', input: { tasks: TASKS } }));
  const wakes: string[] = [];
  lead.model.follow(({ fresh }) => {
    wakes.push(fresh);
    return { text: 'Noted.' };
  });
  const [alice, bob] = [await scripted(world, 'alice'), await scripted(world, 'bob')];
  for (const name of ['alice', 'bob']) await world.worker(name, ({ activity }) => activity === 'working');
  await reader.follow(4);

  const refusal = await alice.act(
    claudeCode.write(alice.at('discount.js'), discount(DISCOUNTED)),
    claudeCode.write(alice.at('discount.test.js'), testOf('discount', 'discount(999, 10), 899')),
    complete('t1', 'Added discount(), with a test.'),
  );
  expect(refusal).toContain('899.1');
  await reader.follow(5);
  const verdict = await alice.act(
    claudeCode.write(alice.at('discount.js'), discount(`Math.round(${DISCOUNTED})`)),
    claudeCode.shell('npm test'),
    complete('t1', 'Added discount(), which rounds to whole cents, with a test.'),
  );
  expect(verdict).toContain('"completed"');
  await alice.finish();

  await bob.act(
    codex.write(bob.at('format.js'), "export const format = (cents) => '$' + (cents / 100).toFixed(2);\n"),
    codex.write(bob.at('format.test.js'), testOf('format', "format(899), '$8.99'")),
    codex.shell('npm test'),
    complete('t2', 'Added format(), with a test.'),
  );
  await bob.finish();
  await reader.follow(6, { exitCode: 4 });
  expect(readInRepository('docs/states.md')).toContain(await world.teamd('why', 't2'));
  const page = await open(world, { url: (await world.teamd('ui', '--print')).trim() });
  await follow(page.getByRole('navigation', { name: 'Waiting for your review' }), /^t2/);
  await sees(page, 'toFixed(2)');
  await press(page, 'Approve');

  await until('the lead to hear of the end', () => wakes.some((text) => text.includes('work_merge')));
  await world.teamd('wait');
  await reader.follow(7);
  expect((await world.run('git', ['ls-files'])).stdout).not.toContain('discount.js');
  await reader.follow(8);
  expect((await world.run('npm', ['test'])).stdout).toMatch(/pass 3/);
  await lead.exit();
  await reader.follow(9);
  await reader.expectPageIsTrue();
});
