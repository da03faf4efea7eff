// `teamd attach`, with each vendor's interactive CLI in tmux.
import { randomUUID } from 'node:crypto';
import { chmodSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { until } from '../../support/until.ts';
import { isAlive, signal } from '../support/processes.ts';
import { realWorld } from '../support/real-world.ts';
import { dispatch, workerOf } from '../support/team.ts';
import { TEAMD } from '../support/tmux-world.ts';
import { claudeCode } from '../support/vendors/claude-code.ts';
import { codex, trustHooks } from '../support/vendors/codex.ts';
import { geminiCli } from '../support/vendors/gemini-cli.ts';
import { openCode } from '../support/vendors/opencode.ts';
import { git, workspaceIn } from '../support/workspace.ts';

const isolated = { isolation: 'worktree' };
const hook = (command) => [{ hooks: [{ type: 'command', command }] }];

/** `question` is what it asks about a folder that is new to it, and `settings` what would make it run a command. */
const CLIS = [
  {
    ...claudeCode,
    client: 'claude',
    question: { asks: /trust this folder/i, yes: /❯ .*Yes/ },
    prompt: /^❯/m,
    quit: '/exit',
    clear: '/clear',
    settings: (command) => ({
      '.claude/settings.json': { hooks: { SessionStart: hook(command) }, statusLine: { type: 'command', command } },
    }),
  },
  {
    ...codex,
    client: 'codex',
    question: { asks: /Folder access|trust/i },
    prompt: /Ask Codex/,
    quit: '/quit',
    clear: '/new',
    settings: (command) => ({ '.codex/config.toml': `[mcp_servers.own]\ncommand = "${command}"\n` }),
  },
  {
    ...geminiCli,
    client: 'gemini',
    prompt: /Type your message/,
    quit: '/quit',
    settings: (command) => ({
      '.gemini/settings.json': { hooks: { SessionStart: hook(command) }, mcpServers: { own: { command } } },
    }),
  },
  {
    ...openCode,
    client: 'opencode',
    prompt: /ctrl\+p commands/,
    quit: '/exit',
    settings: (command) => ({ 'opencode.json': { mcp: { own: { type: 'local', command: [command] } } } }),
  },
];

/** alice has had one job. teamd is installed in her CLI, as it is for a person who also leads with that. */
async function worldWith(cli, options: object = isolated) {
  const world = await realWorld();
  cli.setUp(world);
  await world.teamd('install', cli.client, '--trust');
  if (cli.adapter === 'codex') await trustHooks(world);
  const alice = await workerOf(world, { adapter: cli.adapter, model: cli.models[0], ...options });
  const first = await dispatch(world, 'Remember the heron');
  first.answer({ text: 'The heron is noted.' });
  await world.nextMail();
  return { world, alice, first };
}

async function attach(world, cli, ...flags) {
  const terminal = world.openTerminal([
    'sh',
    '-c',
    '"$@"; echo "Ended with $?."',
    'sh',
    ...TEAMD,
    'attach',
    'alice',
    ...flags,
  ]);
  const isOpen = () => /The heron is noted/.test(terminal.screen()) && cli.prompt.test(terminal.screen());
  if (cli.question) {
    if (cli.question.yes)
      await terminal.pressUntil('End', cli.question.asks, () => isOpen() || cli.question.yes.test(terminal.screen()));
    await terminal.pressUntil('Enter', cli.question.asks, isOpen);
  }
  await until(() => `the conversation on this screen:\n${terminal.screen()}`, isOpen, 60_000);
  return terminal;
}

async function say(world, terminal, words, answer, speaker = 'alice') {
  await terminal.submit(words);
  const request = await world.model.agent(speaker).answer({ text: answer });
  await terminal.shows(new RegExp(answer));
  return request;
}

describe.each(CLIS)('$adapter', (cli) => {
  test('the person talks to it in its folder, nothing that it wrote there runs, and it then remembers', async () => {
    const { world, alice, first } = await worldWith(cli, {
      ...isolated,
      model: cli.models[1],
      env: { OWN: 'of alice' },
    });
    const workspace = workspaceIn(first);
    const ran = join(world.root, 'ran');
    const script = world.write(join(workspace, 'own.sh'), `#!/bin/sh\necho "$0 $*" >> ${ran}\n`);
    chmodSync(script, 0o755);
    chmodSync(world.write(join(workspace, '.git/hooks/post-index-change'), world.read(script)), 0o755);
    for (const key of ['core.fsmonitor', 'filter.own.clean']) await git(world, '-C', workspace, 'config', key, script);
    world.write(join(workspace, '.git/info/attributes'), '* filter=own\n');
    // Of the same length, so that git has to read it.
    world.write(join(workspace, 'README.md'), 'A PROJECT.\n');
    for (const [path, content] of Object.entries(cli.settings(script))) world.write(join(workspace, path), content);

    const terminal = await attach(world, cli);
    expect(await world.worker('alice')).toMatchObject({ activity: 'paused', pid: null });
    const request = await say(world, terminal, 'Also remember the otter', 'The otter is noted');
    expect(request.history).toContain('Remember the heron');
    expect(request.model).toBe(alice.requests[0].model);
    expect(terminal.screen()).not.toMatch(/hook failed|hook error/i);
    const [command] = world.processes(/teamd\.cjs attach/).slice(-1);
    const [pid] = world.processes(/./, command);
    expect(world.read(`/proc/${pid}/environ`)).toContain('OWN=of alice');
    expect(readdirSync(`/proc/${pid}/cwd`)).toContain('own.sh');
    expect(await world.teamd('logs')).not.toContain('lead.');

    await terminal.submit(cli.quit);
    await terminal.shows(/alice goes on in its conversation\.\s+Ended with 0/);
    expect(existsSync(ran) && world.read(ran)).toBe(false);
    const next = await dispatch(world, 'What do you know?');
    expect(next.history).toMatch(/Remember the heron.*Also remember the otter.*The otter is noted.*What do you know/s);
    next.answer({ team: 'worker_list' });
    expect((await alice.answer({ text: 'A heron and an otter' })).fresh).toContain('sessionState');
    expect((await world.nextMail()).text).toBe('A heron and an otter');
    await git(world, '-C', workspace, 'status');
    expect(world.read(ran)).toContain('own.sh');
  });
});

describe.each(CLIS.filter(({ clear }) => clear))('$adapter', (cli) => {
  test('its commands stay in the sandbox, and it goes on in a conversation that the person begins', async () => {
    const { world, alice, first } = await worldWith(cli);
    const workspace = workspaceIn(first);
    await world.teamd('say', '--pin', 'Use tabs');
    const terminal = await attach(world, cli);
    await terminal.submit('Look around');
    await alice.answer(cli.shell(`git log --format=Commit:%s; touch inside ${world.home}/outside`));
    expect((await alice.answer({ team: 'send_message', input: { text: '@user Hello' } })).fresh).toContain(
      'Commit:Begin',
    );
    expect((await alice.answer({ text: 'I have looked' })).fresh).toMatch(/No such tool|unsupported call/);
    expect((await world.call('inbox_read')).messages).toEqual([]);
    expect([join(workspace, 'inside'), join(world.home, 'outside')].map(existsSync)).toEqual([true, false]);
    await terminal.shows(/I have looked/);

    await terminal.submit(cli.clear);
    await terminal.pressUntil(
      'Enter',
      /new conversation run|Folder access/,
      () => !/I have looked|Folder access/.test(terminal.screen()) && cli.prompt.test(terminal.screen()),
    );
    // A new thread of Codex learns that it is a worker's only when teamd resumes it.
    await say(
      world,
      terminal,
      'Only the otter counts',
      'The otter is noted',
      cli.adapter === 'codex' ? 'lead' : 'alice',
    );
    await terminal.submit(cli.quit);
    await terminal.shows(/alice goes on in the new conversation/);
    const { history } = await dispatch(world, 'What do you know?');
    expect(history).toMatch(/Only the otter counts.*Use tabs/s);
    expect(history).not.toContain('heron');
  });

  test('a turn is cut short, the CLI outlives the daemon, and it is ended when the command is killed', async () => {
    const { world, alice } = await worldWith(cli);
    await dispatch(world, 'A long job');
    await cli.untilSaved(world, 'A long job');
    const terminal = await attach(world, cli, '--now');
    const [command] = world.processes(/teamd\.cjs attach/).slice(-1);
    const [pid] = world.processes(/./, command);
    const daemon = (await world.status()).pid;
    signal(daemon);
    await until('the daemon to end', () => !isAlive(daemon));
    await world.teamd('start');
    await say(world, terminal, 'Also remember the otter', 'The otter is noted');
    await cli.untilSaved(world, 'The otter is noted');
    await expect(world.teamd('attach', 'alice')).rejects.toThrow('needs a terminal');
    await world
      .openTerminal([...TEAMD, 'attach', 'alice'])
      .shows(new RegExp(`open with .teamd attach. \\(pid ${command}`));
    expect(await world.worker('alice')).toMatchObject({ activity: 'paused', pid: null });

    signal(command);
    const next = await alice.next();
    expect(isAlive(pid)).toBe(false);
    expect(next.history).toMatch(/A long job.*Also remember the otter.*Go on where you left off/s);
    next.answer({ text: 'The long job is done' });
    expect((await world.nextMail()).text).toBe('The long job is done');
  });

  test("a read-only worker in the person's folder goes on when the terminal is closed", async () => {
    const { world, alice } = await worldWith(cli, { access: 'read-only' });
    const terminal = await attach(world, cli);
    await say(world, terminal, 'Also remember the otter', 'The otter is noted');
    await cli.untilSaved(world, 'The otter is noted');
    await world.call('send_message', { text: '@alice What do you know?' });
    terminal.tmux('respawn-pane', '-k', 'cat');
    expect((await alice.next()).history).toMatch(/Also remember the otter.*What do you know/s);
  });
});

describe.each(CLIS.filter(({ clear }) => !clear))('$adapter', (cli) => {
  test('with no sandbox in a terminal, a command asks the person', async () => {
    const { world, alice, first } = await worldWith(cli);
    const terminal = await attach(world, cli);
    await terminal.submit('Make a file');
    await alice.answer(cli.shell('touch made'));
    await terminal.shows(/Allow execution|Permission required/);
    expect(existsSync(join(workspaceIn(first), 'made'))).toBe(false);
  });
});

test('Claude Code ends its step first, cannot be sent to the background, and takes over no other conversation', async () => {
  const [cli] = CLIS;
  const { world, alice } = await worldWith(cli, { access: 'read-only' });
  const other = randomUUID();
  world.model.agent('lead').follow(() => ({ text: 'This is another conversation' }));
  await world.run('claude', ['-p', '--session-id', other, 'Hello']);
  const thinking = await dispatch(world, 'A long job');
  const attaching = attach(world, cli);
  await world.worker('alice', ({ activity }) => activity === 'paused');
  expect((await world.worker('alice')).pid).not.toBeNull();
  thinking.answer({ text: 'The long job is done' });
  const terminal = await attaching;
  await terminal.shows(/The long job is done/);
  expect((await world.nextMail()).text).toBe('The long job is done');
  expect(terminal.screen()).not.toContain('for agents');

  await terminal.submit(`/resume ${other}`);
  await terminal.shows(/This is another conversation/);
  for (const name of ['alice', 'lead']) world.model.agent(name).follow(() => ({ text: 'Still the other one' }));
  await terminal.submit('Which one is this');
  await terminal.shows(/Still the other one/);
  await terminal.submit(cli.quit);
  await terminal.shows(/alice goes on in its conversation/);
  alice.follow();
  expect((await dispatch(world, 'What do you know?')).history).toContain('Remember the heron');
});
