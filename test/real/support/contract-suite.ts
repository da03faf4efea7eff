// What every adapter promises, checked on each real CLI through the built programs.
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import { copyInstallation } from '../../support/installation.ts';
import { until } from '../../support/until.ts';
import { signal } from './processes.ts';
import { bodiesIn, dispatch, send, workerOf } from './team.ts';

const PROBE_SERVER = fileURLToPath(new URL('./probe-server.mjs', import.meta.url));
const TOKENS_PER_REQUEST = 110;

/** No CLI takes this for a harmless command. */
const creating = (path) => `node -e "fs.writeFileSync('${path}', '')"`;
const tell = (world, text, options) => world.call('send_message', { text: `@alice ${text}`, ...options });
const unread = async (world) => (await world.call('inbox_read')).messages;
const untilIdle = (world) => world.worker('alice', ({ activity }) => activity === 'idle');
const tokensOf = async (world) => (await world.call('worker_list')).workers[0].usage.tokens;

async function expectReport(world, request, text) {
  request.answer({ text });
  expect(await world.nextMail()).toMatchObject({ from: 'alice', text });
}

/** Codex's takes no password, and so must refuse to lead anywhere on the machine. */
async function isSandboxProxy(world, address) {
  const through = (scheme) =>
    world.run('curl', ['-sS', '--max-time', '20', '--proxy', `${scheme}://${address}`, world.model.url], {
      reject: false,
      all: true,
    });
  const answers = await Promise.all(['http', 'socks5h'].map(through));
  return answers.some(({ all }) => /"status":"blocked"|Can't complete SOCKS5 connection/.test(all));
}

/** The addresses on which a site's workers listen, and answer with anything but "unauthorized". */
async function portsWithoutPassword({ world, machine }) {
  const pids = machine.processes(/^(?!.*daemon\.cjs)/);
  const sockets = (await world.run('ss', ['-Hlntp'])).stdout.split('\n');
  const open = [];
  for (const socket of sockets.filter((line) => pids.some((pid) => line.includes(`pid=${pid},`)))) {
    const address = socket.split(/\s+/)[3];
    if (await isSandboxProxy(world, address)) continue;
    if ((await fetch(`http://${address}/`)).status !== 401) open.push(address);
  }
  return open;
}

/** `openSite` makes one of sites.ts. */
export function adapterContract(vendor, openSite) {
  const addAlice = ({ world, placement }, options) =>
    workerOf(world, { adapter: vendor.adapter, ...placement, ...options });
  const settingsOf = (machine) => vendor.settings.map((file) => machine.read(join(machine.home, file)));

  /** Returns the file that the server leaves when it is started. */
  function addUserServer(machine) {
    const mark = join(machine.root, 'server-started');
    const server = join(machine.root, 'probe-server.mjs');
    // A host cannot see this repository's libraries.
    const flags = ['--bundle', '--platform=node', '--format=esm', `--outfile=${server}`];
    execaSync('esbuild', [PROBE_SERVER, ...flags], { preferLocal: true });
    vendor.addServer(machine, 'own', { command: process.execPath, args: [server, mark] });
    return mark;
  }

  /** Answers `request` with `step`, and returns the request that holds the result. */
  function take(world, request, step) {
    request.answer(step);
    return world.model.agent('alice').next();
  }

  test('a worker has its role, model, effort and tools, edits, remembers, and gives one outcome a job', async () => {
    const site = await openSite();
    const { world, machine } = site;
    const serverStarted = addUserServer(machine);
    const settings = settingsOf(machine);
    const [model] = vendor.models;
    await world.call('team_create', { name: 'crew' });
    const options = {
      adapter: vendor.adapter,
      ...site.placement,
      system_prompt: 'Role of alice',
      model,
      effort: 'low',
    };
    const { hint = '' } = await world.call('worker_add', { name: 'alice', ...options });

    let request = await dispatch(world, 'The first job');
    expect(request.system + request.history).toContain('Role of alice');
    expect(model).toContain(request.model);
    if (vendor.effortOf) expect(vendor.effortOf(request)).toBe('low');
    else expect(hint).toContain('effort');
    expect(request.tools).toEqual(expect.arrayContaining(['send_message', 'inbox_read'].map(vendor.teamTool)));
    expect(request.tools).not.toContain(vendor.teamTool('worker_add'));
    request = await take(world, request, vendor.write(join(site.folder(), 'new.txt'), 'Fresh words\n'));
    expect(world.read(join(site.folder(), 'new.txt'))).toBe('Fresh words\n');
    await expectReport(world, request, 'The first report');

    request = await dispatch(world, 'The second job');
    expect(request.history).toMatch(/The first job.*The first report.*The second job/s);
    request = await take(world, request, send('The second report'));
    request.answer({ text: 'Report sent.' });
    expect(await world.nextMail()).toMatchObject({ from: 'alice', text: 'The second report' });
    await untilIdle(world);
    expect(await unread(world)).toEqual([]);

    expect(await tokensOf(world)).toBe(4 * TOKENS_PER_REQUEST);
    expect(await world.teamd('logs', 'alice')).toMatch(/tool_call.*new\.txt.*tool_result.*The first report/s);
    await until("the user's MCP server to start", () => existsSync(serverStarted));
    expect(await portsWithoutPassword(site)).toEqual([]);
    await world.teamd('stop');
    expect(settingsOf(machine)).toEqual(settings);
    expect((await world.run('git', ['status', '--porcelain'], { cwd: site.folder() })).stdout).toBe('?? new.txt');
  });

  test('mail reaches a busy worker once, and preempt ends its command and loses no mail', async () => {
    const site = await openSite();
    const { world, machine } = site;
    for (const program of ['sh', 'tail']) vendor.allow(machine, program);
    const alice = await addAlice(site);
    const request = await dispatch(world, 'Wait');
    world.write(join(site.folder(), 'wait.sh'), 'touch waiting; until [ -e go ]; do sleep 0.1; done');
    request.answer(vendor.shell('sh wait.sh'));
    await until('the command to run', () => existsSync(join(site.folder(), 'waiting')));
    await tell(world, 'Meanwhile');
    alice.follow(({ history }) => ({ text: history.includes('Meanwhile') ? 'Heard it' : 'Waited' }));
    world.write(join(site.folder(), 'go'), '');
    await untilIdle(world);
    expect((await world.call('inbox_read', { auto_ack: true })).messages.at(-1).text).toBe('Heard it');

    alice.follow(undefined);
    (await dispatch(world, 'Follow the README')).answer(vendor.shell('tail -f README.md'));
    await until('the command to run', () => machine.processes(/^tail -f/).length > 0);
    await tell(world, 'Not to be lost');
    alice.follow(({ history }) => (history.includes('Drop that') ? { text: 'Dropped' } : new Promise(() => {})));
    await tell(world, 'Drop that', { preempt: true });
    await until('the command to end', () => machine.processes(/^tail -f/).length === 0);
    await untilIdle(world);
    expect((await unread(world)).at(-1)).toMatchObject({ from: 'alice', text: 'Dropped' });
    const jobs = ['Wait', 'Meanwhile', 'Follow the README', 'Not to be lost', 'Drop that'];
    expect(bodiesIn(alice.requests.at(-1).history)).toEqual(jobs.map((job) => expect.stringContaining(job)));
  });

  test('a worker goes on with its memory after kill -9 and after sleep, and with another model', async () => {
    const site = await openSite();
    const { world, machine } = site;
    site.configure({ idle_sleep_s: 2 });
    const alice = await addAlice(site, { model: vendor.models[0], task: 'The first job' });
    await take(world, await alice.next(), { team: 'worker_list' });
    await vendor.untilSaved(machine, 'sessionState');
    signal(await site.pid());

    let request = await alice.next();
    expect(request.history).toMatch(/The first job.*sessionState/s);
    await expectReport(world, request, 'The first report');
    await world.worker('alice', ({ activity, pid }) => activity === 'asleep' && pid === null);
    const tokens = await tokensOf(world);

    await world.call('worker_add', { name: 'alice', on_existing: 'reuse', model: vendor.models[1] });
    request = await dispatch(world, 'The second job');
    expect(vendor.models[1]).toContain(request.model);
    expect(request.history).toMatch(/The first job.*The first report.*The second job/s);
    expect(request.tools).toContain(vendor.teamTool('send_message'));
    request = await take(world, request, { team: 'worker_list' });
    expect(request.fresh).toContain('sessionState');
    await expectReport(world, request, 'The second report');
    expect(await tokensOf(world)).toBe(tokens + 2 * TOKENS_PER_REQUEST);
  });

  test('a worker whose relay never connects still has its final text forwarded', async () => {
    const site = await openSite();
    const { world } = site;
    world.dist = copyInstallation(world);
    world.write(join(world.dist, 'relay.cjs'), 'process.exit(1);');
    await addAlice(site);
    const request = await dispatch(world, 'Go');
    expect(request.tools).not.toContain(vendor.teamTool('send_message'));
    await expectReport(world, request, 'Done without tools');
  });

  test('a usage limit, an unknown model and a refused login each give their notice, and the next job works', async () => {
    const site = await openSite();
    const { world } = site;
    const alice = await addAlice(site);
    const resetsAt = (Math.floor(Date.now() / 1000) + 3600) * 1000;
    const { limit, model, login, tellsReset } = vendor.failures;
    const notices = [];
    for (const [failure, notice] of [
      [limit(resetsAt), 'hit a usage limit'],
      [model, 'does not know its model'],
      [login, 'login was refused'],
    ]) {
      alice.follow(() => failure);
      await tell(world, 'Go');
      notices.push(await world.nextMail());
      expect(notices.at(-1)).toMatchObject({ from: 'system', text: expect.stringContaining(notice) });
    }
    // Some APIs give a wait and not a time, so the reset is late by as long as the turn took.
    const shown = Date.parse(/that resets at (\S+Z)/.exec(notices[0].text)?.[1]);
    expect(Math.abs(shown - resetsAt) < 60_000).toBe(Boolean(tellsReset));
    alice.follow(undefined);
    await expectReport(world, await dispatch(world, 'Try again'), 'It works again');
  });

  test('a missing CLI and a missing login are named, with the fix', async () => {
    const site = await openSite();
    const { world, machine } = site;
    vendor.logOut(machine);
    mkdirSync(join(machine.root, 'empty'));
    await expect(addAlice(site, { env: { PATH: join(machine.root, 'empty') } })).rejects.toThrow(
      new RegExp(`\`${vendor.command}\` is not on PATH.*[Ii]nstall`),
    );
    // Some CLIs say so as they start, and others at their first turn.
    const notice = await world
      .call('worker_add', { name: 'alice', adapter: vendor.adapter, ...site.placement, task: 'Go' })
      .then(
        async () => (await world.nextMail()).text,
        (error) => error.stderr,
      );
    expect(notice).toContain('is not logged in');
  });

  test("a read-only worker cannot write, whatever the user's rules allow, and loads no other server", async () => {
    const site = await openSite();
    const { world, machine } = site;
    vendor.allow(machine, 'touch');
    const serverStarted = addUserServer(machine);
    await addAlice(site, { access: 'read-only' });

    let request = await dispatch(world, 'Review');
    const path = join(site.folder(), 'new.txt');
    expect(request.tools).toContain(vendor.teamTool('git_read'));
    const touch = 'touch new.txt';
    for (const step of [vendor.write(path, 'x\n'), vendor.shell(touch), vendor.shellBeyondEdit(touch)]) {
      request = await take(world, request, step);
    }
    request = await take(world, request, { team: 'git_read', input: { command: 'log' } });
    expect(request.fresh).toContain('Begin');
    await expectReport(world, request, 'Could only read');
    expect([path, serverStarted].filter(existsSync)).toEqual([]);

    // The same step works with more access, so it was the access that stopped it.
    await world.call('worker_add', { name: 'alice', on_existing: 'reuse', access: 'edit' });
    request = await take(world, await dispatch(world, 'Now write'), vendor.shell(touch));
    expect(request.history).toContain('Could only read');
    expect(existsSync(path)).toBe(true);
  });

  test('a command is denied and then allowed, an edit outside shows its diff, and the worker can report', async () => {
    const site = await openSite();
    const { world, machine } = site;
    const settings = settingsOf(machine);
    const alice = await addAlice(site);
    const [ran, outside] = ['ran.txt', 'outside.txt'].map((name) => join(machine.root, name));
    async function decide(request, step, decision, ...shown) {
      request.answer(step);
      const { id, text } = await world.nextMail();
      for (const words of ['alice', ...shown]) expect(text).toContain(words);
      await world.call('approval_answer', { id, decision, reason: 'Not today' });
      return alice.next();
    }

    const command = [vendor.shellBeyondEdit(creating(ran)), creating(ran)];
    let request = await decide(await dispatch(world, 'Go'), command[0], 'deny', command[1]);
    expect(request.fresh).toContain('Not today');
    await expectReport(world, request, 'It was denied');
    expect(existsSync(ran)).toBe(false);

    request = await decide(await dispatch(world, 'Again'), command[0], 'allow', command[1]);
    expect(existsSync(ran)).toBe(true);
    if (vendor.writesOnlyInside) {
      request = await take(world, request, vendor.write(outside, 'Far away\n'));
      expect(existsSync(outside)).toBe(false);
    } else {
      request = await decide(request, vendor.write(outside, 'Far away\n'), 'allow', outside, '+Far away');
      expect(world.read(outside)).toBe('Far away\n');
    }
    await expectReport(world, request, 'It was allowed');
    expect(settingsOf(machine)).toEqual(settings);
  });

  test('a worker with full access is asked nothing, and loses that access when it is narrowed', async () => {
    const site = await openSite();
    const { world, machine } = site;
    site.configure({ allow_full_access: true });
    const settings = settingsOf(machine);
    await addAlice(site, { access: 'full' });
    const [ran, outside, late] = ['ran.txt', 'outside.txt', 'late.txt'].map((name) => join(machine.root, name));
    let request = await take(world, await dispatch(world, 'Go'), vendor.shell(creating(ran)));
    request = await take(world, request, vendor.write(outside, 'x\n'));
    await expectReport(world, request, 'Nobody asked');
    expect([ran, outside].filter(existsSync)).toEqual(vendor.writesOnlyInside ? [ran] : [ran, outside]);

    await world.call('worker_add', { name: 'alice', on_existing: 'reuse', access: 'read-only' });
    request = await take(world, await dispatch(world, 'Again'), vendor.shell(creating(late)));
    await expectReport(world, request, 'Could only read');
    expect(existsSync(late)).toBe(false);
    expect(settingsOf(machine)).toEqual(settings);
  });

  test('a worker is read-only until its plan is approved, and plans again after a rejection', async () => {
    const site = await openSite();
    const { world } = site;
    const alice = await addAlice(site, { plan_approval: true, task: 'Build it' });
    const path = join(site.folder(), 'new.txt');
    async function propose(plan, decision) {
      const request = await alice.answer(vendor.write(path, 'x\n'));
      await alice.answer({ text: plan });
      const { id, text } = await world.nextMail();
      expect(text).toContain(plan);
      expect(existsSync(path)).toBe(false);
      await world.call('plan_answer', { id, decision, reason: 'Think of the tests' });
      return request;
    }

    await propose('The first plan', 'reject');
    expect((await propose('The second plan', 'approve')).fresh).toContain('Think of the tests');
    const request = await take(world, await alice.next(), vendor.write(path, 'x\n'));
    expect(request.history).toContain('The second plan');
    expect(existsSync(path)).toBe(true);
    await expectReport(world, request, 'Built');
  });
}
