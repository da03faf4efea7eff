// Each real CLI on a host behind sshd, through the built programs.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { until } from '../../support/until.ts';
import { SECRET, turnOf } from '../support/policy-world.ts';
import { HOST_KEY, sshSite } from '../support/sites.ts';
import { dispatch, workerOf } from '../support/team.ts';
import { appendToCodex } from '../support/vendors/codex.ts';
import { vendors } from '../support/vendors/index.ts';
import { git } from '../support/workspace.ts';

const marking = (event, mark) => ({ hooks: { [event]: [{ hooks: [{ type: 'command', command: `touch ${mark}` }] }] } });

/** Committed settings that start a program, and how the person says on their own machine that they trust them. */
const PROJECTS = {
  'claude-code': {
    instructions: 'CLAUDE.md',
    settings: (mark) => ({
      '.mcp.json': { mcpServers: { theirs: { command: 'touch', args: [mark] } } },
      '.claude/settings.json': { enableAllProjectMcpServers: true },
    }),
    trust(world, hasTrustDialogAccepted) {
      world.write(join(world.home, '.claude.json'), { projects: { [world.project]: { hasTrustDialogAccepted } } });
    },
  },
  codex: {
    instructions: 'AGENTS.md',
    settings: (mark) => ({ '.codex/config.toml': `[mcp_servers.theirs]\ncommand = "touch"\nargs = ["${mark}"]\n` }),
    trust: (world, isTrusted) =>
      isTrusted && appendToCodex(world, `[projects."${world.project}"]\ntrust_level = "trusted"`),
  },
  'gemini-cli': {
    instructions: 'GEMINI.md',
    settings: (mark) => ({ '.gemini/settings.json': marking('BeforeAgent', mark) }),
    trust: (world, isTrusted) =>
      isTrusted && world.write(join(world.home, '.gemini/trustedFolders.json'), { [world.project]: 'TRUST_FOLDER' }),
  },
  opencode: {
    instructions: 'AGENTS.md',
    settings: (mark) => ({ 'opencode.json': { mcp: { theirs: { type: 'local', command: ['touch', mark] } } } }),
  },
};

/** In capitals, since teamd hides a secret's value itself. */
const loudly = (command) => `${command} 2>&1 | tr a-z A-Z`;

describe.each(vendors)('$adapter', (vendor) => {
  const { adapter } = vendor;
  const { instructions, settings, trust } = PROJECTS[adapter];

  async function shop({ isTrusted = true, ...options } = {}) {
    const site = await sshSite(vendor, options);
    const { world, machine } = site;
    const mark = join(machine.root, 'settings-loaded');
    for (const [path, content] of Object.entries(settings(mark))) world.write(path, content);
    world.write(instructions, 'Name things after fish.\n');
    world.write('.gitignore', '.env\n');
    world.write('.env', `KEY=${SECRET}\n`);
    await git(world, 'add', '.');
    await git(world, 'commit', '-m', 'Open the shop');
    trust?.(world, isTrusted);
    return { ...site, mark, add: (more) => workerOf(world, { adapter, ...site.placement, ...more }) };
  }

  test("a task lands from the host's sandbox, with the project's settings and the host's own login", async () => {
    const { world, machine, mark, add, folder, helperHome } = await shop({
      config: { gates: { task_completed: 'node --check fish.mjs' } },
    });
    const logins = ['.ssh/id_ed25519', '.aws/credentials'].map((path) => machine.write(path, SECRET));
    Object.assign(machine.env, { HOST_TOKEN: SECRET, HOST_COLOUR: 'of-the-host' });
    Object.assign(world.env, { PERSONS_COLOUR: 'of-the-person', DEPLOY_TOKEN: 'token-of-the-person' });
    await add();
    await world.call('task_create', { tasks: [{ title: 'Add a fish', assignee: 'alice' }] });
    const turn = await turnOf(world, 'alice', () => true);
    const run = (command) => turn.step(vendor.shell(command));
    expect(turn.first.system + turn.first.history).toContain('Name things after fish.');
    await until("the project's settings to be loaded", () => existsSync(mark));

    if (adapter === 'claude-code') expect(turn.first.headers['x-api-key']).toBe(HOST_KEY);
    const environments = machine.processes().map((pid) => machine.environmentOf(pid));
    expect(environments.join()).toContain('of-the-host');
    expect(environments.join()).not.toMatch(/of-the-person|sk-ant-scripted/);

    const hidden = [...logins, machine.write(join(helperHome(), 'kept/notes.txt'), SECRET)];
    const seen = await run(loudly(`(cat ${hidden.join(' ')} .env; printenv HOST_TOKEN HOST_COLOUR; touch ~/left)`));
    expect(seen).toContain('OF-THE-HOST');
    expect(seen).not.toContain(SECRET.toUpperCase());
    expect(existsSync(join(machine.home, 'left'))).toBe(false);

    await turn.step(vendor.write(join(folder(), 'fish.mjs'), "export default 'pilchard';\n"));
    const log = await run('git switch -c fish && git add -A && git commit -qm Pilchard && git log --stat | tail -n 40');
    expect(log).toMatch(/Pilchard.*fish\.mjs.*Open the shop.*Begin/s);
    const history = machine.read(join(folder(), '.git/objects/info/alternates')).trim();
    await run(`touch ${history}/left ${history}/../left; mv ${dirname(history)} ${dirname(history)}-moved`);
    expect([history, `${history}/left`, `${history}/../left`].filter(existsSync)).toEqual([history]);
    expect(turn.asked).toEqual([]);

    await turn.step(vendor.shellOutside('touch ~/allowed'));
    expect(turn.asked).toEqual([expect.stringContaining('touch ~/allowed')]);
    expect(existsSync(join(machine.home, 'allowed'))).toBe(true);

    world.write('notes.txt', 'The person works meanwhile.\n');
    const complete = { team: 'task_update', input: { id: 't1', action: 'complete', summary: 'A pilchard' } };
    expect(await turn.step(complete)).toContain('completed');
    await turn.end();
    await world.call('work_merge');
    expect(await git(world, 'show', '--name-only', '--format=')).toBe('fish.mjs');
    expect(await git(world, 'status', '--short')).toBe('?? notes.txt');
    await world.teamd('stop');
    await until("the host's processes to end", () => machine.processes().length === 0);
  });

  test('a turn goes on with its memory after its link has dropped, and nothing of the old one runs on', async () => {
    const { world, machine, mark, add } = await shop({ isTrusted: false });
    const alice = await add({ task: 'The first job' });
    await alice.answer({ team: 'worker_list' });
    await alice.answer(vendor.shell('tail -f README.md'));
    await vendor.untilSaved(machine, 'sessionState');
    await until('the command to run', () => machine.processes(/^tail -f/).length > 0);

    machine.wire.cut();
    await until("the host's processes to end by themselves", () => machine.processes().length === 0, 120_000);
    // Codex stops waiting for a command after some seconds, and has asked its model again meanwhile.
    while (alice.untaken > 0) await alice.next();
    machine.wire.restore();
    const request = await alice.next(120_000);
    expect(request.history).toMatch(/The first job.*sessionState/s);
    request.answer({ team: 'send_message', input: { text: 'Back again' } });
    await alice.answer({ text: 'Done' });
    await until('the report', async () =>
      (await world.call('inbox_read')).messages.some(({ text }) => text === 'Back again'),
    );
    expect(existsSync(mark)).toBe(!trust);
  });

  test('as root on a confined host commands run unasked, and a read-only worker still cannot write', async () => {
    const entryOf = (machine) => ({ ...machine.asContainer(), confined: true });
    const { world, machine, add, folder } = await shop({ entryOf });
    await add({ task: 'Try things' });
    const turn = await turnOf(world, 'alice');
    const output = await turn.step(
      vendor.shell('id -u | sed s/^/user-/ > ~/left; git commit -qm Root --allow-empty; cat ~/left'),
    );
    expect(output).toContain('user-0');
    await turn.step(vendor.write(join(folder(), 'fish.txt'), 'pilchard\n'));
    expect(machine.read(join(folder(), 'fish.txt'))).toBe('pilchard\n');
    expect(turn.asked).toEqual([]);
    await turn.end();

    await world.call('worker_add', { name: 'alice', on_existing: 'reuse', access: 'read-only' });
    const path = join(folder(), 'new.txt');
    (await dispatch(world, 'Review')).answer(vendor.write(path, 'x\n'));
    const reading = await turnOf(world, 'alice');
    for (const step of [vendor.shell, vendor.shellBeyondEdit]) await reading.step(step(`touch ${path}`));
    expect(await reading.step(vendor.read(join(folder(), 'fish.txt')))).toContain('pilchard');
    expect([existsSync(path), reading.asked]).toEqual([false, []]);
  });
});
