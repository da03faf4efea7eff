import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { script, testWorld, until, untilEnded } from '../../support/test-world.ts';
import { DIST } from '../../support/world.ts';

/** `run` resolves with the result whether or not it is an error. */
async function caller({ config, env } = {}) {
  const world = testWorld({ config });
  const lead = await world.mcpLead({ env });
  const request = (args, { signal, _meta } = {}) =>
    lead.request(
      'tools/call',
      { name: 'run_agent', arguments: { agent: 'general', cwd: '.', ...args }, _meta },
      signal,
    );
  const run = async (prompt, args = {}) => {
    const { structuredContent, isError } = await request({ prompt, ...args });
    return { ...structuredContent, isError };
  };
  return { world, lead, request, run };
}

const untilAllEnded = (world) => until('the agent to end', () => world.workerProcesses().length === 0);
const STUCK = script({ say: 'half done' }, { command: true }, { gate: 'never' });

describe('run_agent', () => {
  test('it returns the answer, leaves no process, and shows no team', async () => {
    const { world, lead, request } = await caller();
    const { content, structuredContent, isError, _meta } = await request({ prompt: ' @bob hello ' });
    expect(structuredContent).toEqual({
      result: 'general got: @bob hello',
      agent: 'general',
      status: 'success',
      exit_code: 0,
      execution_time: expect.any(Number),
      request_id: expect.any(String),
      session_id: _meta.session_id,
    });
    expect([JSON.parse(content[0].text), isError]).toEqual([structuredContent, false]);
    expect(world.workerProcesses()).toEqual([]);
    expect(world.journal('start')).toMatchObject([
      { cwd: world.project, instructions: expect.stringContaining('Carry') },
    ]);
    expect(await lead.call('team_list')).toEqual({ teams: [] });
    expect((await world.status()).teams).toEqual([]);
    expect((await world.teamd('logs', 'general')).stdout).toContain('general got');
  });

  test('it sends progress to a client that asks for it', async () => {
    const { world, lead, request, run } = await caller();
    await run('unasked');
    expect(lead.notifications).toEqual([]);
    const running = request(
      { prompt: script({ say: 'looking' }, { gate: 'go' }, { say: 'ok' }) },
      { _meta: { progressToken: 0 } },
    );
    await until('progress', () => lead.notifications.length >= 3);
    expect(lead.notifications.slice(0, 3).map(({ params }) => params)).toEqual([
      { progressToken: 0, progress: 1, message: 'starting claude-code' },
      { progressToken: 0, progress: 2, message: 'looking' },
      { progressToken: 0, progress: 3, message: expect.stringContaining('wait-for go') },
    ]);
    world.openGate('go');
    await running;
  });

  test('extra_args reach the agent as text, never as flags', async () => {
    const { world, run } = await caller();
    await run('job', { extra_args: ['--add-dir', '/some where'] });
    expect(world.mailOf('general')[0].text).toMatch(/^job\n.*\n--add-dir\n\/some where$/s);
    expect(world.journal('start')[0].argv.join(' ')).not.toMatch(/add-dir|some where/);
  });

  test('a long answer is cut to a tool result, and kept whole in a file', async () => {
    const { request } = await caller();
    const { content, structuredContent } = await request({ prompt: script({ say: 'a"😀', times: 20_000 }) });
    expect(content[0].text.length).toBeLessThanOrEqual(30_000);
    expect(structuredContent.result.length).toBeGreaterThan(20_000);
    expect(readFileSync(/in (.*\.md)/.exec(structuredContent.hint)[1], 'utf8')).toBe('a"😀'.repeat(20_000));
  });

  test('bad arguments are refused before anything starts', async () => {
    const { world, run } = await caller();
    for (const [args, error] of [
      [{ cwd: 'absent' }, /folder .*absent does not exist/],
      [{ cwd: undefined }, /cwd is required/],
      [{ prompt: ' ' }, /`prompt` is empty/],
      [{ prompt: 'x'.repeat(1024 * 1024 + 1) }, /limit is 1 MiB/],
      [{ session_id: '../x' }, /session_id: use/],
      [{ extra_args: Array(21).fill('x') }, /extra_args/],
      [{ adapter: 'hal' }, /no adapter "hal"/],
    ]) {
      expect(await run('job', args)).toEqual({ status: 'error', error: expect.stringMatching(error), isError: true });
    }
    expect(await run('job', { agent: '../cook' })).toMatchObject({
      status: 'error',
      isError: true,
      available_agents: expect.arrayContaining(['explore']),
    });
    expect(world.journal()).toEqual([]);
  });

  test('a CLI that fails to start is told from one that is missing', async () => {
    const { world, run } = await caller();
    const env = { FAKE_CLAUDE_ON_START: '[{"crash":"no licence"}]' };
    const { stderr } = await world.spawn(['run', 'general', 'job'], { env }).ended;
    expect(stderr).toMatch(/did not start.*no licence/);
    world.configure({ adapters: { 'claude-code': { command: 'absent' } } });
    expect(await run('job')).toMatchObject({
      exit_code: 127,
      isError: true,
      error: expect.stringContaining('not on PATH'),
    });
  });
});

describe('it cannot recurse', () => {
  test('its only tool is git_read, and only if it is read-only', async () => {
    const { world, run } = await caller();
    const calls = ['run_agent', 'worker_add', 'send_message', 'git_read'].map((tool) => ({
      tool,
      args: { command: 'status' },
    }));
    for (const agent of ['general', 'explore']) await run(script(...calls, { say: 'ok' }), { agent });
    expect(world.journal('relay').map(({ tools }) => tools)).toEqual([[], ['git_read']]);
    expect(world.journal('tool').map(({ error }) => /may not call/.test(error))).toEqual([
      ...Array(7).fill(true),
      false,
    ]);
  });

  test.each([
    ['with', '', /inside a worker/],
    ['without', 'unset TEAMD_WORKER TEAMD_WORKER_TOKEN;', /cannot start other agents/],
  ])("what it starts cannot run an agent, %s the worker's mark", async (_, unset, refusal) => {
    const { world, run } = await caller();
    const [claude, said] = [join(world.bin, 'claude'), join(world.root, 'said')];
    // Only the first start tries, so that a fault here cannot start agents without end.
    const nested = `[ -e ${said} ] || (${unset} "${process.execPath}" "${DIST}/teamd.cjs" run general hi 2>${said} </dev/null)`;
    world.write(claude, readFileSync(claude, 'utf8').replace('exec', `${nested}\nexec`));
    await run('job');
    expect(readFileSync(said, 'utf8')).toMatch(refusal);
    expect(world.journal('start')).toHaveLength(1);
  });
});

describe('it stops the agent and its commands', () => {
  test('at the timeout, which is an error of the tool', async () => {
    const { world, run } = await caller({ env: { EXECUTION_TIMEOUT_MS: '300' } });
    expect(await run(STUCK)).toMatchObject({ exit_code: 124, isError: true });
    expect(world.workerProcesses()).toEqual([]);
  });

  test('on cancellation, and its session can go on', async () => {
    const { world, request, run } = await caller();
    const cancel = new AbortController();
    const running = request({ prompt: STUCK, session_id: 'one' }, { signal: cancel.signal });
    await world.untilAtGate();
    cancel.abort();
    await expect(running).rejects.toThrow('cancelled');
    await untilAllEnded(world);
    world.openGate('never');
    expect(await run('next', { session_id: 'one' })).toMatchObject({ result: 'general got: next' });
    expect(world.journal('start')[1].resumed).toBe(true);
    expect(world.journal('input')[1].mail).toMatchObject([{ text: 'next' }]);
  });

  test.each(['SIGTERM', 'SIGKILL'])('when its caller gets %s', async (signal) => {
    const { world, lead, run } = await caller();
    run(STUCK).catch(() => {});
    await world.untilAtGate();
    lead.process.kill(signal);
    await untilAllEnded(world);
  });

  test.each([
    ['is killed', (world) => process.kill(world.daemonPid(), 'SIGKILL'), /daemon ended during the run/],
    ['is restarted', (world) => world.teamd('restart'), /daemon ended during the run/],
    ['is stopped', (world) => world.teamd('stop'), /teamd stop/],
  ])('when the daemon %s, and never runs the job again', async (_, end, error) => {
    const { world, run } = await caller();
    const running = run(STUCK, { session_id: 'one' });
    await world.untilAtGate();
    await end(world);
    expect(await running).toMatchObject({ status: 'error', isError: true, error: expect.stringMatching(error) });
    await untilAllEnded(world);
    world.openGate('never');
    expect(await run('next', { session_id: 'one' })).toMatchObject({ result: 'general got: next' });
    expect(world.journal('start').map(({ resumed }) => resumed)).toEqual([false, true]);
  });

  test('when the caller and the daemon die together', async () => {
    const { world, lead, run } = await caller();
    run(STUCK).catch(() => {});
    await world.untilAtGate();
    const daemon = world.daemonPid();
    for (const [pid, signal] of [
      [daemon, 'SIGSTOP'],
      [lead.pid, 'SIGKILL'],
      [daemon, 'SIGKILL'],
    ])
      process.kill(pid, signal);
    await untilEnded(daemon);
    await untilAllEnded(world);
    expect(world.journal('start')).toHaveLength(1);
  });
});

describe('teamd run', () => {
  test('it prints the answer alone, whole, and goes on with --session', async () => {
    const world = testWorld();
    const first = await world.spawn(['run', 'coder', '-'], { input: '\ufefffrom stdin' }).ended;
    expect(first).toMatchObject({ status: 0, stdout: 'coder got: from stdin\n' });
    const [, session] = /--session (\w+)/.exec(first.stderr);
    const second = await world.teamd('run', 'coder', script({ recall: true }), '--session', session, '--json');
    expect(JSON.parse(second.stdout)).toMatchObject({ result: 'I remember: from stdin', session_id: session });
    const long = await world.teamd('run', 'coder', script({ say: '\u001b[2J', times: 10_000 }));
    expect(long.stdout).toBe(`${'\\u001b[2J'.repeat(10_000)}\n`);
  });

  test('it exits 1 on failure and 2 on wrong usage, and Ctrl-C stops the agent', async () => {
    const world = testWorld();
    expect(await world.teamd('run', 'cook', 'job')).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringMatching(/no role "cook".*explore/),
    });
    expect(await world.teamd('run', 'coder')).toMatchObject({ status: 2 });
    const { child } = world.spawn(['run', 'coder', STUCK]);
    await world.untilAtGate();
    child.kill('SIGINT');
    await untilAllEnded(world);
    const { status, stderr } = await world.teamd('run', 'coder', STUCK, '--timeout', '0.2');
    expect([status, stderr]).toEqual([1, expect.stringContaining('timed out after 200 ms')]);
  });
});
