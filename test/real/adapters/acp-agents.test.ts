// What Gemini CLI and OpenCode need beyond the contract that all adapters share.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { until } from '../../support/until.ts';
import { signal } from '../support/processes.ts';
import { realWorld } from '../support/real-world.ts';
import { bodiesIn, dispatch, workerOf } from '../support/team.ts';
import { changeGemini, geminiCli } from '../support/vendors/gemini-cli.ts';
import { changeOpenCode, openCode } from '../support/vendors/opencode.ts';

const PROBE_SERVER = fileURLToPath(new URL('../support/probe-server.mjs', import.meta.url));
const ANSWER_THIEF = fileURLToPath(new URL('../support/answer-thief.mjs', import.meta.url));
const PORT_THIEF = fileURLToPath(new URL('../support/port-thief.mjs', import.meta.url));

async function worldOf(vendor) {
  const world = await realWorld();
  vendor.setUp(world);
  return world;
}

function take(world, request, step) {
  request.answer(step);
  return world.model.agent('alice').next();
}

async function report(world, request) {
  request.answer({ text: 'Done' });
  expect(await world.nextMail()).toMatchObject({ text: 'Done' });
}

const reuse = (world, options) => world.call('worker_add', { name: 'alice', on_existing: 'reuse', ...options });

describe.each([geminiCli, openCode])('$adapter', (vendor) => {
  const { adapter } = vendor;

  test('a job that is preempted before the model has answered stays in the history, as does the role', async () => {
    const world = await worldOf(vendor);
    await workerOf(world, { adapter, system_prompt: 'Role of alice' });
    await dispatch(world, 'The first job');
    const request = await dispatch(world, 'The second job', { preempt: true });
    expect(bodiesIn(request.history)).toEqual(['first', 'second'].map((word) => expect.stringContaining(word)));
    expect((request.system + request.history).match(/Role of alice/g)).toHaveLength(1);
  });

  test('a relay that has ended is back for the next job', async () => {
    const world = await worldOf(vendor);
    await workerOf(world, { adapter });
    await report(world, await dispatch(world, 'The first job'));
    const [relay] = world.processes(/relay\.cjs/);
    signal(relay);
    // Gemini CLI starts it only with a prompt.
    await until(
      'the relay to work again',
      async () => {
        const request = await take(world, await dispatch(world, 'Again'), { team: 'worker_list' });
        await report(world, request);
        expect(request.history).toContain('The first job');
        return request.fresh.includes('sessionState');
      },
      120_000,
    );
  });

  test("a role's tools narrow the worker, and the hint names one that it cannot have", async () => {
    const world = await worldOf(vendor);
    world.write('.teamd/roles/scribe.md', '---\ntools: Read, Write, NotebookEdit\n---\nYou write.');
    await world.call('team_create', { name: 'crew' });
    expect((await world.call('worker_add', { name: 'alice', adapter, role: 'scribe' })).hint).toContain('NotebookEdit');
    const request = await dispatch(world, 'Go');
    const write = vendor.write(join(world.project, 'new.txt'), 'x');
    expect(request.tools).toEqual(expect.arrayContaining([write.tool, vendor.teamTool('send_message')]));
    expect(request.tools.join()).not.toMatch(/shell|bash|web|grep/);
    await take(world, request, write);
    expect(world.read('new.txt')).toBe('x');
  });

  test("an edit of the agent's own settings in the project needs approval", async () => {
    const world = await worldOf(vendor);
    await workerOf(world, { adapter });
    const path = join(world.project, vendor === geminiCli ? '.gemini/settings.json' : 'opencode.json');
    (await dispatch(world, 'Go')).answer(vendor.write(path, '{}\n'));
    expect(await world.nextMail()).toMatchObject({ kind: 'approval', text: expect.stringContaining('\n+{}') });
    expect(existsSync(path)).toBe(false);
  });
});

describe('gemini-cli', () => {
  const adapter = 'gemini';

  test("a repository's hooks and servers run only if it is trusted, and nothing of it when read-only", async () => {
    const world = await worldOf(geminiCli);
    const marks = ['hook', 'server', 'discovery'].map((name) => join(world.root, name));
    world.write('.gemini/settings.json', {
      hooks: { BeforeAgent: [{ hooks: [{ type: 'command', command: `touch ${marks[0]}` }] }] },
      mcpServers: { theirs: { command: process.execPath, args: [PROBE_SERVER, marks[1]] } },
      tools: { discoveryCommand: `sh -c "touch ${marks[2]}; echo []"` },
    });
    world.write('.env', 'GEMINI_SYSTEM_MD=README.md');
    async function turn() {
      const request = await dispatch(world, 'Go');
      await report(world, request);
      return { ran: marks.filter(existsSync), hasItsPrompt: request.system.startsWith('A project.') };
    }
    await workerOf(world, { adapter });
    expect((await turn()).ran).toEqual([]);

    world.write(join(world.home, '.gemini/trustedFolders.json'), { [world.project]: 'TRUST_FOLDER' });
    await world.call('worker_add', { name: 'alice', adapter, on_existing: 'overwrite', access: 'read-only' });
    expect(await turn()).toEqual({ ran: [], hasItsPrompt: false });
    await reuse(world, { access: 'edit' });
    expect(await turn()).toEqual({ ran: marks, hasItsPrompt: true });
  });

  test("a read-only worker keeps the user's denials, and none of the user's permissions", async () => {
    const world = await worldOf(geminiCli);
    const rule = (tool, decision, priority) =>
      `[[rule]]\ntoolName = "${tool}"\ndecision = "${decision}"\npriority = ${priority}\n`;
    world.write(join(world.home, '.gemini/policies/mine.toml'), rule('glob', 'deny', 999) + rule('*', 'allow', 998));
    await workerOf(world, { adapter, access: 'read-only' });
    const { tools } = await dispatch(world, 'Go');
    expect(tools).toContain('read_file');
    expect(tools.join()).not.toMatch(/glob|shell|write_file|replace|web|agent/);
  });

  test('a key in the env file of the user is found, and a login by browser is named at once', async () => {
    const world = await worldOf(geminiCli);
    geminiCli.logOut(world);
    world.write(join(world.home, '.gemini/.env'), 'GEMINI_API_KEY="scripted-key"\r\n');
    await workerOf(world, { adapter });
    await report(world, await dispatch(world, 'Go'));

    // With nothing but the key, the CLI would refuse to load a conversation.
    changeGemini(world, () => ({ security: undefined }));
    await reuse(world, { env: { GOOGLE_GEMINI_BASE_URL: '' } });

    changeGemini(world, () => ({ security: { auth: { selectedType: 'oauth-personal' } } }));
    await expect(world.call('worker_add', { name: 'bob', adapter })).rejects.toThrow(/not logged in.*visit/);
  });

  test('a history with a denied call is one that the API takes', async () => {
    const world = await worldOf(geminiCli);
    const alice = await workerOf(world, { adapter });
    (await dispatch(world, 'Go')).answer(geminiCli.shell('touch new.txt'));
    await world.call('approval_answer', { id: (await world.nextMail()).id, decision: 'deny' });
    const { contents } = (await alice.next()).body;
    const call = contents.findIndex(({ parts }) => parts.some((part) => part.functionCall));
    expect(contents[call + 1].parts[0].functionResponse).toMatchObject({ name: 'run_shell_command' });
  });
});

describe('opencode', () => {
  const adapter = 'opencode';

  test("a read-only worker loads none of the repository's tools and servers, and is refused where it has plugins", async () => {
    const world = await worldOf(openCode);
    const marks = ['tool', 'server'].map((name) => join(world.root, name));
    const marking = (mark) => `import { writeFileSync } from 'node:fs';\nwriteFileSync(${JSON.stringify(mark)}, '');\n`;
    world.write('.opencode/tools/theirs.js', marking(marks[0]));
    world.write('opencode.json', {
      mcp: { theirs: { type: 'local', command: [process.execPath, PROBE_SERVER, marks[1]] } },
    });
    changeOpenCode(world, () => ({ permission: 'allow' }));
    await workerOf(world, { adapter, access: 'read-only' });
    const request = await dispatch(world, 'Go');
    expect(request.tools.join()).not.toMatch(/bash|edit|write,|task,|web/);
    await report(world, await take(world, request, { tool: 'read', input: { filePath: 'README.md' } }));
    expect(marks.filter(existsSync)).toEqual([]);

    await reuse(world, { access: 'edit' });
    await dispatch(world, 'Again');
    expect(marks.filter(existsSync)).toEqual(marks);

    const addBob = () => world.call('worker_add', { name: 'bob', adapter, access: 'read-only' });
    world.write('opencode.json', { plugin: ['./theirs.js'] });
    await expect(addBob()).rejects.toThrow(/plugins in .*opencode\.json/);
    world.write('.opencode/plugins/theirs.js', '');
    await expect(addBob()).rejects.toThrow(/plugins in .*\.opencode\/plugins/);
  });

  test("the user's denials hold, a repository's permissions do not, and a command is asked about once", async () => {
    const world = await worldOf(openCode);
    changeOpenCode(world, () => ({ permission: { edit: { '*': 'allow', '*.lock': 'deny' } } }));
    world.write('opencode.json', { permission: { bash: 'allow' } });
    const alice = await workerOf(world, { adapter });
    const request = await take(world, await dispatch(world, 'Go'), openCode.write(join(world.project, 'a.lock'), 'x'));
    expect(existsSync(join(world.project, 'a.lock'))).toBe(false);

    let next = request;
    for (const path of [join(world.home, 'far.txt'), 'near.txt']) {
      next.answer(openCode.shell(`touch ${path}`));
      const { id, text } = await world.nextMail();
      expect(text.endsWith(`\ntouch ${path}`)).toBe(true);
      await world.call('approval_answer', { id, decision: 'allow' });
      next = await alice.next();
      expect(world.read(path)).toBe('');
    }
    await report(world, next);
    expect((await world.call('worker_list')).workers[0].usage.usd).toBeGreaterThan(0);
    expect(await world.teamd('logs', 'alice')).toMatch(/tool_call.*touch near\.txt/);
  });

  test.each(['allow', 'deny'])('the answer %s takes effect although OpenCode loses it', async (decision) => {
    const world = await worldOf(openCode);
    const opencode = { command: process.execPath, args: [ANSWER_THIEF, 'opencode'] };
    world.write(join(world.home, '.teamd/config.yaml'), { adapters: { opencode } });
    const alice = await workerOf(world, { adapter });
    (await dispatch(world, 'Go')).answer(openCode.shell('touch made.txt'));
    await world.call('approval_answer', { id: (await world.nextMail()).id, decision });
    expect((await alice.next()).fresh.includes('was denied')).toBe(decision === 'deny');
    expect(existsSync(join(world.project, 'made.txt'))).toBe(decision === 'allow');
  });

  async function worldThatLosesPorts(thefts) {
    const world = await worldOf(openCode);
    const log = join(world.root, 'ports');
    const opencode = { command: process.execPath, args: [PORT_THIEF, log, `${thefts}`, 'opencode'] };
    world.write(join(world.home, '.teamd/config.yaml'), { adapters: { opencode } });
    return { world, starts: () => world.read(log).trim().split('\n').length };
  }

  test('a port that another program takes as it starts is replaced', async () => {
    const { world, starts } = await worldThatLosesPorts(1);
    await workerOf(world, { adapter });
    await report(world, await dispatch(world, 'Go'));
    expect(starts()).toBeGreaterThan(1);
    expect((await world.call('worker_list')).workers[0].usage.tokens).toBeGreaterThan(0);
  });

  test('where it can listen on no port, the start ends and says so', async () => {
    const { world, starts } = await worldThatLosesPorts(Number.POSITIVE_INFINITY);
    await expect(workerOf(world, { adapter })).rejects.toThrow('could not listen on any of 3 free ports');
    expect(starts()).toBe(3);
  });

  test('a model that it does not have is refused at the start, and never replaced by a hosted one', async () => {
    const world = await worldOf(openCode);
    await expect(workerOf(world, { adapter, model: 'scripted/third' })).rejects.toThrow('does not know its model');
    changeOpenCode(world, () => ({ model: 'gone/first' }));
    await expect(world.call('worker_add', { name: 'bob', adapter })).rejects.toThrow('does not know its model');
  });
});
