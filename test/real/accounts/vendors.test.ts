// Overloads, refusals, logins and the cache, on each real CLI.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { until } from '../../support/until.ts';
import { realWorld } from '../support/real-world.ts';
import { startSession } from '../support/session.ts';
import { dispatch, workerOf } from '../support/team.ts';
import { vendors } from '../support/vendors/index.ts';

/** What is added at the end costs no cache. */
const expectSameStart = (later, earlier) => expect(later.slice(0, earlier.length)).toBe(earlier);

/** Gemini CLI lists its skills in the order in which it happened to read their folders. */
function promptOf({ system }, { adapter }) {
  if (adapter !== 'gemini-cli') return system;
  const skill = /<skill>.*?<\/skill>/gs;
  const sorted = system.match(skill).sort();
  return system.replace(skill, () => sorted.shift());
}

describe.each(vendors)('$adapter', (vendor) => {
  async function newWorld() {
    const world = await realWorld();
    await vendor.setUp(world);
    return world;
  }

  async function finish(world, request, text) {
    request.answer({ text });
    expect(await world.nextMail()).toMatchObject({ from: 'alice', text });
    return request;
  }

  test('a throttle and an overload are told from a usage limit and from a refusal', async () => {
    const { model, send, next } = await startSession(vendor.adapter, await newWorld());
    const cases = [
      ...vendor.failures.overloads.map((failure) => [failure, 'overloaded']),
      [vendor.failures.limit((Math.floor(Date.now() / 1000) + 3600) * 1000), 'usage_limit'],
      [{ status: 400, type: 'invalid_request_error', message: 'A call has no result' }, 'conversation_refused'],
    ];
    for (const [failure, cause] of cases) {
      model.follow(() => failure);
      send('Go');
      expect([failure, (await next('turn_ended')).result]).toMatchObject([failure, { outcome: 'failed', cause }]);
    }
  });

  test('a job outlasts a throttle, under the same vendor and with no notice', async () => {
    const world = await newWorld();
    const fallback = vendor.adapter === 'codex' ? 'claude-code' : 'codex';
    const alice = await workerOf(world, { adapter: vendor.adapter, fallback });
    const isRetry = ({ fresh }) => fresh.includes('Go on where you left off');
    // With no wait of its own, so that the CLI gives up soon.
    const throttle = { ...vendor.failures.overloads[0], message: 'Too many requests. Please retry in 1ms.' };
    if (vendor.adapter === 'gemini-cli') throttle.message = 'MODEL_CAPACITY_EXHAUSTED: no capacity available';
    alice.follow((request) => (isRetry(request) ? { text: 'Nine sheep' } : throttle));
    await world.call('send_message', { text: '@alice Count the sheep' });
    expect(await world.nextMail()).toMatchObject({ from: 'alice', text: 'Nine sheep' });
    const [refused, retry] = alice.requests.slice(-2);
    expect(retry.history).toContain('Count the sheep');
    expect(retry.at - refused.at).toBeGreaterThanOrEqual(5_000);
    expect((await world.call('worker_list')).workers).toMatchObject([{ adapter: vendor.adapter }]);
  });

  test('a conversation that the API refuses for good starts afresh', async () => {
    const world = await newWorld();
    const alice = await workerOf(world, { adapter: vendor.adapter });
    await finish(world, await dispatch(world, 'First'), 'Words that the API will not take back');
    const refusal = { status: 400, type: 'invalid_request_error', message: 'Invalid signature in block' };
    alice.follow(({ history }) => (history.includes('will not take back') ? refusal : { text: 'Second done' }));
    await world.call('send_message', { text: '@alice Second job' });
    expect((await world.nextMail()).text).toContain('lost its memory (the API refuses its conversation)');
    expect(await world.nextMail()).toMatchObject({ from: 'alice', text: 'Second done' });
    expect(alice.requests.at(-1).history).toContain('Second job');
  });

  test('a wake keeps the system prompt and tells of new teammates, and a new gate reaches the worker', async () => {
    const world = await newWorld();
    const configure = (more = {}) => world.write(join(world.home, '.teamd/config.yaml'), { idle_sleep_s: 1, ...more });
    const untilAsleep = () => world.worker('alice', ({ activity, pid }) => activity === 'asleep' && !pid);
    configure();
    await workerOf(world, { adapter: vendor.adapter });
    const first = await finish(world, await dispatch(world, 'First'), 'One');
    await untilAsleep();
    world.write('scratch.txt', 'The person works on');
    await world.call('worker_add', { name: 'bob', adapter: 'claude-code' });

    const second = await finish(world, await dispatch(world, 'Second'), 'Two');
    expectSameStart(promptOf(second, vendor), promptOf(first, vendor));
    expect(second.tools).toEqual(first.tools);
    // Gemini CLI lists the folder's files anew in its first message.
    if (vendor.adapter !== 'gemini-cli') expectSameStart(second.history, first.history);
    expect(second.fresh).toContain('Your teammates: bob.');
    await untilAsleep();

    configure({ gates: { task_completed: 'make verify' } });
    const third = await finish(world, await dispatch(world, 'Third'), 'Three');
    expect(third.system + third.fresh).toContain('make verify');
    await untilAsleep();
    expectSameStart(promptOf(await dispatch(world, 'Fourth'), vendor), promptOf(third, vendor));
  });

  test("a refused login stops a task, and why and status give the vendor's words", async () => {
    const world = await newWorld();
    const alice = await workerOf(world, { adapter: vendor.adapter });
    const message = vendor.failures.login.message ?? 'This key was revoked';
    alice.follow(() => ({ ...vendor.failures.login, message }));
    await world.call('task_create', { title: 'Count the sheep' });
    const { state } = await world.worker('alice', (worker) => worker.state?.label === 'login refused');
    // Claude Code would retry for minutes before it quoted the API, and until then names only the kind of error.
    expect(state.reason).toContain(vendor.adapter === 'claude-code' ? 'authentication_failed' : message);
    await until('the task to be stuck', async () => (await world.teamd('why', 't1')).includes(': login refused'));
    expect(await world.teamd('status')).toMatch(/alice, t1 \(login refused\): .*It said: "/);
  });

  test('worker_list and doctor name the login', async () => {
    const world = await newWorld();
    await workerOf(world, { adapter: vendor.adapter });
    expect((await world.call('worker_list')).workers).toMatchObject([{ pays_with: vendor.paysWith }]);
    const { checks } = JSON.parse(await world.teamd('doctor', '--json').catch(({ stdout }) => stdout));
    const detail = `Workers pay with: ${vendor.paysWith}`;
    expect(checks).toContainEqual({ name: `login ${vendor.adapter}`, status: 'ok', detail });
    expect(world.model.agent('lead').requests).toEqual([]);
  });
});
