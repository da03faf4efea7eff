// The terminal programs of Codex, OpenCode and Gemini CLI as leads.

import { join } from 'node:path';
import { until } from '../../support/until.ts';
import { Lead } from './lead.ts';
import { isAlive, signal } from './processes.ts';
import { realWorld } from './real-world.ts';
import { addWorker, createTeam, readReadme, tellLead } from './team.ts';
import { appendToCodex, codex } from './vendors/codex.ts';
import { geminiCli } from './vendors/gemini-cli.ts';
import { openCode } from './vendors/opencode.ts';

const leadIn = (world, terminal, busy, question) => new Lead(terminal, world.model.agent('lead'), { busy, question });

export const codexLead = {
  client: 'codex',
  setUp(world) {
    codex.setUp(world);
    appendToCodex(world, `[projects.${JSON.stringify(world.project)}]\ntrust_level = "trusted"`);
    // The default model, which hides a server's tools unless its entry says otherwise.
    const config = join(world.home, '.codex/config.toml');
    world.write(config, world.read(config).replace('gpt-5.5', codex.models[0]));
  },
  headless: ['exec', '--dangerously-bypass-hook-trust'],
  teamCommand: '$team',
  ownStep: codex.shell('cat README.md'),
  async start(world, args = []) {
    const hasTrusted = () => world.read(join(world.home, '.codex/config.toml')).includes('trusted_hash');
    const terminal = world.openTerminal(['codex', ...args]);
    if (!hasTrusted()) {
      await terminal.pressUntil('2', /Hooks need review/, () => hasTrusted() || /› 2\./.test(terminal.screen()));
      await terminal.pressUntil('Enter', /Hooks need review/, hasTrusted);
    }
    await terminal.shows(/Ask Codex/);
    return leadIn(world, terminal, /esc to interrupt/, /Allow the teamd MCP server/);
  },
};

export const openCodeLead = {
  client: 'opencode',
  setUp: openCode.setUp,
  headless: ['run'],
  teamCommand: '/team',
  loadsCommandsLate: true,
  emptyInput: /Ask anything/,
  ownStep: openCode.shell('cat README.md'),
  async start(world, args = []) {
    const terminal = world.openTerminal(['opencode', ...args]);
    await terminal.shows(/ctrl\+p commands/);
    return leadIn(world, terminal, /esc (again to )?interrupt/, /Permission required/);
  },
};

export const geminiLead = {
  client: 'gemini',
  setUp(world) {
    geminiCli.setUp(world);
    world.write(join(world.home, '.gemini/trustedFolders.json'), { [world.project]: 'TRUST_FOLDER' });
  },
  headless: ['-p'],
  teamCommand: '/team',
  loadsCommandsLate: true,
  emptyInput: /Type your message/,
  ownStep: { tool: 'read_file', input: { file_path: 'README.md' } },
  async start(world, args = []) {
    const terminal = world.openTerminal(['gemini', ...args]);
    await terminal.shows(/Type your message/);
    return leadIn(world, terminal, /esc to cancel|Executing Hook/, /Allow execution of MCP tool/);
  },
};

/** A world in which the CLI is logged in, and `teamd install` is all that has been done for teamd. */
export async function worldFor(vendor, flags = ['--trust']) {
  const world = await realWorld();
  vendor.setUp(world);
  await world.teamd('install', vendor.client, ...flags);
  return world;
}

/** A CLI may take a prompt before it has loaded the earlier turns, which then replace that prompt on the screen. */
export async function resume(world, vendor, args) {
  const lead = await vendor.start(world, args);
  await lead.terminal.shows(/Ending \d+\./);
  return lead;
}

/** Has the lead start a team with one Claude Code worker, who stays in her job and can write at any time. */
export async function startTeam(world, lead, { team = 'crew', name = 'alice' } = {}) {
  const last = await lead.turn(`Start ${team}`, [createTeam({ name: team }), addWorker(name, { task: 'A job' })]);
  let request = await world.model.agent(name).next();
  return {
    last,
    async write(text) {
      const { id, next } = await tellLead(world, name, request, text);
      request = next;
      return id;
    },
    async finish(text) {
      // After other work the text is its report, even if it only signs off.
      request.answer(readReadme(world));
      await world.model.agent(name).answer({ text });
    },
  };
}

/** Kills the daemon under an idle lead, and has the person write to it. */
export async function wokenAfterCrash(world, lead) {
  const lastMoment = async () => (await world.teamd('logs')).match(/(?<=moment=)\w+/g).at(-1);
  await until('the turn to be over', async () => (await lastMoment()) === 'finished');
  const { pid } = await world.status();
  signal(pid);
  await until('the daemon to end', () => !isAlive(pid));
  await world.teamd('say', '@lead After the crash');
  return lead.woken();
}

/** Waits until `teamd why` gives this reason for a message to the lead. */
export async function untilReason(world, id, pattern) {
  let why = '';
  await until(
    () => `${pattern} in: ${why}`,
    async () => {
      why = await world.teamd('why', id);
      return pattern.test(why);
    },
  );
}
