// A conversation for each task, pinned messages and the size of the context, on the real CLIs.
import { describe, expect, test } from 'vitest';
import { until } from '../../support/until.ts';
import { realWorld } from '../support/real-world.ts';
import { dispatch, workerOf } from '../support/team.ts';
import { vendors } from '../support/vendors/index.ts';
import { changeOpenCode, openCode } from '../support/vendors/opencode.ts';

const TOKENS_PER_REQUEST = 110;
const SIZES = { 'claude-code': 200_000, codex: 258_400, 'gemini-cli': 1_048_576, opencode: 64_000 };

const update = (action, summary) => ({ team: 'task_update', input: { action, summary } });
const timesIn = ({ history }, text) => history.split(text).length - 1;

describe.each(vendors)('$adapter', (vendor) => {
  test('a coder and a reviewer have a conversation for each task, go back to it, and read a pin once in each', async () => {
    const world = await realWorld();
    vendor.setUp(world);
    const profile = { adapter: vendor.adapter, fresh: true };
    const alice = await workerOf(world, { ...profile, isolation: 'worktree', system_prompt: 'Role of alice' });
    await world.call('worker_add', { ...profile, name: 'rita', access: 'read-only' });
    const rita = world.model.agent('rita');
    const turn = async (agent, step) => {
      const opening = await agent.answer(step);
      await agent.answer({ text: 'Done.' });
      return opening;
    };
    await world.teamd('say', '--pin', 'Use tabs');
    const tasks = [{ title: 'Heron' }, { title: 'Otter', depends_on: ['Heron'] }];
    await world.call('task_create', { tasks: tasks.map((task) => ({ ...task, reviewer: 'rita' })) });

    const requests = [
      await turn(alice, update('complete', 'A first try')),
      await turn(rita, update('reject', 'It has no legs')),
      await turn(alice, update('complete', 'With legs now')),
      await turn(rita, update('approve', 'Fine')),
      await turn(alice, update('complete', 'It swims')),
      await turn(rita, update('approve', 'Fine')),
    ];
    const [, , again, reviewedAgain, second, secondReview] = requests;
    expect(requests.map((request) => timesIn(request, 'Use tabs'))).toEqual([1, 1, 1, 1, 1, 1]);
    expect(timesIn(again, 'Task t1: Heron')).toBe(2);
    expect(timesIn(reviewedAgain, 'Review t1')).toBe(2);
    expect(second.history).toMatch(/Task t2: Otter.*With legs now/s);
    expect(second.system + second.history).toContain('Role of alice');
    expect(second.history).not.toContain('Task t1');
    expect(secondReview.history).not.toContain('Review t1');
    await until('the board to be done', async () => (await world.nextMail()).text.includes('It swims'));
    expect((await world.call('worker_list')).usage.tokens).toBe(12 * TOKENS_PER_REQUEST);
  });

  test('worker_list says how full its context is', async () => {
    const world = await realWorld();
    vendor.setUp(world);
    if (vendor.adapter === 'opencode')
      changeOpenCode(world, ({ provider }) => {
        provider.scripted.models.first.limit = { context: 64_000, output: 4_000 };
        return { provider };
      });
    await workerOf(world, { adapter: vendor.adapter, model: vendor.models[0] });
    const contextNow = async () => (await world.call('worker_list')).workers[0].context;
    expect(await contextNow()).toBeUndefined();
    for (const inputTokens of [3_000, 5_000]) {
      (await dispatch(world, 'A job')).answer({ text: 'It is done', inputTokens });
      await world.nextMail();
    }
    await world.teamd('restart');
    // They differ in how much of the last answer they count.
    expect(await contextNow()).toEqual({ used: expect.closeTo(5_000, -2), size: SIZES[vendor.adapter] });
  });
});

test('OpenCode says nothing of the context of a model whose size it does not know', async () => {
  const world = await realWorld();
  openCode.setUp(world);
  await workerOf(world, { adapter: 'opencode' });
  (await dispatch(world, 'A job')).answer({ text: 'It is done' });
  await world.nextMail();
  expect((await world.call('worker_list')).workers[0]).not.toHaveProperty('context');
});
