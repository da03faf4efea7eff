// teamd as a Claude Code plugin, installed from a folder that holds what the package holds.
import { cpSync, existsSync, readdirSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandsIn, followFixes } from '../../support/doctor.ts';
import { seedSqlite } from '../../support/sqlite.ts';
import { until } from '../../support/until.ts';
import { REPOSITORY } from '../../support/world.ts';
import { realWorld } from '../support/real-world.ts';
import { addWorker, bash, bodiesIn, createTeam, expectNoWake, send, workerOf } from '../support/team.ts';

const PLUGIN = 'mcp__plugin_teamd_teamd';
const INSTALLED = 'mcp__teamd';
const through = (server, { team, input }) => ({ tool: `${server}__${team}`, input });
const serversIn = ({ tools }) => [...new Set(tools.flatMap((name) => /^mcp__.*(?=__)/.exec(name) ?? []))];

async function pluginWorld({ marketplace = 'teamd' } = {}) {
  const world = await realWorld();
  const folder = join(world.root, 'the package');
  for (const name of ['.claude-plugin', 'dist', 'package.json'])
    cpSync(join(REPOSITORY, name), join(folder, name), { recursive: true });
  const change = (path, edit) => world.write(path, edit(existsSync(path) ? JSON.parse(world.read(path)) : {}));
  change(join(folder, '.claude-plugin/marketplace.json'), (file) => ({ ...file, name: marketplace }));
  seedSqlite(join(world.home, '.teamd'));
  const plugin = (...words) => world.run('claude', ['plugin', ...words]);
  return Object.assign(world, {
    folder,
    plugin,
    installPlugin: () => plugin('install', 'teamd', '--marketplace', folder),
    permit: (permissions) => change(join(world.home, '.claude/settings.json'), (file) => ({ ...file, permissions })),
    release: (version) => change(join(folder, 'dist/.claude-plugin/plugin.json'), (file) => ({ ...file, version })),
    async leadChecks() {
      const { stdout } = await world.teamd('doctor', '--json').then(
        (stdout) => ({ stdout }),
        (error) => error,
      );
      const checks = JSON.parse(stdout).checks.filter(({ name }) => name === 'lead claude');
      return checks.map(({ status, detail, fix }) => [status, detail, fix].join(' ').trim());
    },
  });
}

/** The person writes to the idle lead, which is woken once and shown one headline. */
async function expectOneWake(world, lead, text) {
  await world.teamd('send', 'user', 'lead', text);
  expect(bodiesIn((await lead.woken()).fresh)).toEqual([text]);
  expect(lead.terminal.screen().split(`user: ${text}`)).toHaveLength(2);
  await expectNoWake(lead);
  expect(lead.terminal.screen()).not.toMatch(/hook (failed|error)|MCP server.* failed/);
}

test('the marketplace and the plugin pass the strict validation', async () => {
  const world = await pluginWorld();
  for (const path of [world.folder, join(world.folder, 'dist')])
    expect((await world.plugin('validate', '--strict', path)).stdout).toContain('Validation passed');
});

test('with the plugin alone, a lead is asked before it starts a worker, and is woken by its message', async () => {
  const world = await pluginWorld();
  await world.installPlugin();
  expect(await world.leadChecks()).toEqual([`ok Installed as the plugin teamd@teamd, from ${world.folder}`]);
  const lead = await world.startLead();
  let request = await lead.prompt('Start a team');
  expect(serversIn(request)).toEqual([PLUGIN]);
  request = await lead.approve(request, through(PLUGIN, createTeam()));
  request = await lead.approve(request, through(PLUGIN, addWorker('alice')));
  request = await lead.step(request, through(PLUGIN, send('@alice Go')));
  request = await lead.approve(request, bash('teamd status; teamd install codex'));
  expect(request.fresh).toMatch(/alice.*Nothing was installed. This teamd belongs to the Claude Code plugin/s);
  await lead.endTurn(request);

  const job = await world.model.agent('alice').next();
  expect(serversIn(job)).toEqual([INSTALLED]);
  expect(world.processes(/plugin\.cjs relay/)).toHaveLength(1);
  job.answer(send('@lead Done'));
  expect(bodiesIn((await lead.woken()).fresh)).toEqual(['@lead Done']);
  expect(lead.terminal.screen()).toMatch(/alice: .*Done/);
});

test("the person's own ask and deny rules come before the plugin's pre-approval", async () => {
  const world = await pluginWorld();
  await world.installPlugin();
  world.permit({ ask: [`${PLUGIN}__team_list`], deny: [`${PLUGIN}__task_list`] });
  const lead = await world.startLead();
  const request = await lead.approve(await lead.prompt('Look'), { tool: `${PLUGIN}__team_list` });
  expect(request.tools).not.toContain(`${PLUGIN}__task_list`);
  expect(await world.leadChecks()).toContainEqual(expect.stringMatching(/^failed .* denies .*task_list/));
});

test('an update and then a removal, each with the old files deleted, lose no team', async () => {
  const world = await pluginWorld();
  const [cache, programs] = ['.claude/plugins/cache', '.teamd/programs'].map((path) => join(world.home, path));
  const daemon = () => JSON.parse(world.read(join(world.home, '.teamd/daemon.json'))).bundle;
  await world.installPlugin();
  world.permit({ allow: [PLUGIN] });
  const first = await world.startLead();
  await first.turn('Start a team', [through(PLUGIN, createTeam())]);
  await first.exit();

  world.write(join(programs, '0.0.1+unused/package.json'), {});
  const [inUse] = readdirSync(programs).filter((name) => daemon().includes(name));
  for (const name of readdirSync(programs)) utimesSync(join(programs, name), 0, 0);
  world.release('9.0.0+next');
  await world.plugin('update', 'teamd');
  rmSync(join(cache, 'teamd/teamd', inUse.replace('+', '-')), { recursive: true });
  const lead = await world.startLead({ args: ['--continue'] });
  await until('the newer daemon', () => daemon().includes('9.0.0+next'));
  expect(readdirSync(programs)).toEqual([inUse, '9.0.0+next']);
  await expectOneWake(world, lead, 'After the update');
  await lead.exit();

  await world.plugin('uninstall', 'teamd');
  for (const path of [cache, world.folder]) rmSync(path, { recursive: true });
  await world.call('worker_add', { team: 'crew', name: 'alice', isolation: 'worktree', task: 'Job' });
  const alice = world.model.agent('alice');
  await alice.answer(bash(`echo $((6 * 7)); ls ${world.home}/.teamd/teamd.db`));
  expect((await alice.answer(send('@user Done'))).fresh).toMatch(/42.*No such file/s);
  expect((await alice.next()).fresh).toMatch(/"id":"m\d+"/);
  const page = await fetch(/http:\/\/[^/]+/.exec(await world.teamd('ui', '--print'))[0]);
  expect(await page.text()).toContain('page.js');
  expect(daemon()).toContain('9.0.0+next');
}, 240_000);

test.each([
  ['first, and then removed', [], (world) => world.plugin('uninstall', 'teamd'), INSTALLED],
  ['last, and then teamd uninstall', ['--project'], (world) => world.teamd('uninstall', '--project'), PLUGIN],
])(
  'beside teamd install nothing is doubled, with the plugin %s',
  async (order, flags, remove, remaining) => {
    const world = await pluginWorld();
    const steps = [world.installPlugin, () => world.teamd('install', 'claude', '--trust', ...flags)];
    for (const step of order.startsWith('first') ? steps : steps.toReversed()) await step();
    expect((await world.leadChecks()).at(-1)).toMatch(/^ok .*stays idle/);
    const both = await world.startLead();
    const request = await both.turn('Start a team', [createTeam()]);
    expect(serversIn(request)).toEqual([INSTALLED]);
    expect(JSON.stringify(request.body)).not.toContain('plugin:teamd');
    await expectOneWake(world, both, 'With both');
    await both.terminal.submit('/clear');
    const { history } = await both.turn('Which team');
    expect(history.match(/SessionStart hook additional context/g)).toHaveLength(1);
    expect(history.match(/"crew"/g)).toHaveLength(1);
    await both.exit();

    await remove(world);
    const lead = await world.startLead({ args: ['--continue'] });
    // A resumed conversation still lists the tools that it began with, so the servers are counted by their processes.
    expect((await lead.turn('Hello', [through(remaining, { team: 'team_list' })])).fresh).toContain('"crew"');
    expect(world.processes(/relay/, lead.pid)).toHaveLength(1);
    await expectOneWake(world, lead, 'With one');
  },
  240_000,
);

test.each(['read-only', 'edit'])(
  'from a marketplace of another name, a worker with %s access gets nothing of it',
  async (access) => {
    const world = await pluginWorld({ marketplace: 'company' });
    await world.installPlugin();
    world.permit({ allow: [PLUGIN] });
    const alice = await workerOf(world, { access, task: 'Job' });
    const job = await alice.answer(through(PLUGIN, addWorker('bob')));
    expect(serversIn(job)).toEqual([INSTALLED]);
    expect((await alice.next()).fresh).toContain('No such tool');
  },
);

test('doctor names a plugin whose folder is gone, and its fix works', async () => {
  const world = await pluginWorld();
  await world.installPlugin();
  rmSync(world.folder, { recursive: true });
  await followFixes(world, {
    about: /^lead claude$/,
    fixes: {
      async 'Run `claude plugin marketplace remove *`, and then `teamd install claude`.'(_, { status, fix }) {
        expect(status).toBe('failed');
        const [removal, install] = commandsIn(fix).map((line) => line.split(' ').slice(1));
        await world.run('claude', removal);
        await world.teamd(...install);
      },
    },
  });
  expect((await world.leadChecks()).join()).toMatch(/^ok Installed in [^,]*,ok Installed in [^,]*$/);
});

test.each([
  ['is declined', { command: process.execPath, args: [join(REPOSITORY, 'dist/relay.cjs')] }, 'disabledMcpjsonServers'],
  ['names a command that is missing here', { command: 'teamd', args: ['relay'] }, 'enabledMcpjsonServers'],
])('the plugin serves a repository whose own entry for teamd %s', async (_, teamd, choice) => {
  const world = await pluginWorld();
  await world.installPlugin();
  world.write(join(world.project, '.mcp.json'), { mcpServers: { teamd } });
  world.write(join(world.project, '.claude/settings.local.json'), { [choice]: ['teamd'] });
  const lead = await world.startLead();
  expect(serversIn(await lead.prompt('Hello'))).toEqual([PLUGIN]);
});
