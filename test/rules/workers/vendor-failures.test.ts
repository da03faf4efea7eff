// An overloaded API, a lost login, a usage limit and a refused conversation, as a team meets them.
import { describe, expect, test } from 'vitest';
import type { Failure } from '../../../packages/daemon/src/adapters/contract.ts';
import { teamByHand } from '../../support/core/by-hand.ts';

const MINUTE = 60_000;
const THREE = { alice: {}, bob: {}, carol: {} };
const failed = (cause: Failure['cause'], more = {}) => ({ outcome: 'failed', cause, detail: 'No', ...more }) as const;

async function teamOf(workers: Record<string, object>) {
  const team = await teamByHand({});
  const { world, begin, end, inputOf } = team;
  world.addCli('codex');
  for (const [name, options] of Object.entries(workers)) await team.call('worker_add', { name, ...options });
  return {
    ...team,
    async fail(name: string, ...how: Parameters<typeof failed>) {
      await begin(name);
      await end(name, failed(...how));
    },
    /** Lets time pass until the worker is sent something, and gives how long that took. */
    async waitOf(name: string) {
      const start = world.clock.now();
      while (!inputOf(name) && (await world.clock.ringNext(world.clock.uptime() + 60 * MINUTE)));
      return world.clock.now() - start;
    },
    /** All that the lead has been sent, also what wakes nobody. */
    async notices() {
      const pushed = await team.heard();
      const { messages } = await team.call('inbox_read', { auto_ack: true });
      return [...pushed, ...messages.map(({ text }) => text)];
    },
  };
}

describe('an overloaded API', () => {
  test('is tried again later and later, with no notice and no fallback, and the job gets its answer', async () => {
    const { world, job, fail, waitOf, turn, notices, stateOf } = await teamOf({ alice: { fallback: 'codex' } });
    const id = await job('@alice Go');
    for (const least of [5_000, 10_000, 20_000, 40_000]) {
      await fail('alice', 'overloaded');
      const wait = await waitOf('alice');
      expect(wait).toBeGreaterThanOrEqual(least);
      expect(wait).toBeLessThanOrEqual(1.5 * least);
    }
    await turn('alice', 'Done');
    expect([await notices(), await stateOf(id)]).toEqual([['Done'], 'answered']);
    expect(await world.events('worker.fell_back')).toEqual([]);
  });

  test('is given the time that it asks for, unless a new job comes', async () => {
    const { world, job, fail, waitOf } = await teamOf({ alice: {} });
    await job('@alice Go');
    await fail('alice', 'overloaded', { resetsAt: world.clock.now() + 2 * MINUTE });
    expect(await waitOf('alice')).toBeGreaterThanOrEqual(2 * MINUTE);
    await fail('alice', 'overloaded', { resetsAt: world.clock.now() + 2 * MINUTE });
    await job('@alice Hurry');
    expect(await waitOf('alice')).toBeLessThanOrEqual(30_000);
  });

  test("holds back that vendor's other workers, each for another time, and no other vendor's", async () => {
    const { world, job, fail, inputOf } = await teamOf({ ...THREE, dave: { adapter: 'codex' } });
    await job('@alice Go');
    await fail('alice', 'overloaded');
    await job('@bob @carol @dave Go');
    await world.settle();
    expect(['bob', 'carol', 'dave'].filter(inputOf)).toEqual(['dave']);
    await world.clock.advance(12_000);
    const handed = (await world.events('mail.handed')).filter(({ member }) => ['bob', 'carol'].includes(member));
    expect(new Set(handed.map(({ at }) => at)).size).toBe(2);
  });

  test('holds back other workers while one CLI retries by itself', async () => {
    const { job, begin, waitOf } = await teamOf({ alice: {}, bob: {} });
    await job('@alice Go');
    (await begin('alice')).emit({ type: 'throttled' });
    await job('@bob Go');
    expect(await waitOf('bob')).toBeGreaterThanOrEqual(5_000);
  });

  test('that lasts gives one notice for all workers, whose jobs stay open', async () => {
    const { world, job, fail, turn, waitOf, inputOf, notices } = await teamOf(THREE);
    await job('@alice @bob @carol Go');
    for (let minute = 0; minute < 90; minute++) {
      for (const name of Object.keys(THREE).filter(inputOf)) await fail(name, 'overloaded');
      await world.clock.advance(MINUTE);
    }
    expect(await notices()).toEqual([expect.stringMatching(/held up for over 5 minutes.*overloaded/)]);
    for (const name of Object.keys(THREE)) {
      await waitOf(name);
      await turn(name, `${name} is done`);
    }
    expect(await notices()).toEqual(['alice is done', 'bob is done', 'carol is done']);
  });

  test('does not bring back a turn that the person has interrupted', async () => {
    const { world, job, fail, inputOf, stateOf } = await teamOf({ alice: {} });
    const id = await job('@alice Go');
    await fail('alice', 'overloaded');
    await world.ask('worker_interrupt', { name: 'alice' });
    await world.clock.advance(MINUTE);
    expect([inputOf('alice'), await stateOf(id)]).toEqual(['', 'interrupted']);
  });

  test('gets the job again from a CLI that has dropped it', async () => {
    const { job, fail, waitOf, inputOf, turn, notices } = await teamOf({ alice: {} });
    await job('@alice Count the sheep');
    await fail('alice', 'overloaded', { isInputLost: true });
    expect(await waitOf('alice')).toBeGreaterThanOrEqual(5_000);
    expect(inputOf('alice')).toContain('Count the sheep');
    await turn('alice', 'Nine');
    expect(await notices()).toEqual(['Nine']);
  });
});

describe.each(['login', 'usage_limit', 'model'] as const)(
  'a failure of the kind %s that hits three workers',
  (cause) => {
    async function hitTeam() {
      const team = await teamOf(THREE);
      const ids = [];
      for (const name of Object.keys(THREE)) ids.push(await team.job(`@${name} Go`));
      for (const name of Object.keys(THREE)) await team.fail(name, cause);
      expect(await team.notices()).toEqual([expect.stringMatching(/alice's turn failed.*keep their jobs/s)]);
      expect(await Promise.all(ids.map(team.stateOf))).toEqual(['failed', 'seen', 'seen']);
      return team;
    }

    test('gives one notice, and the others go on once the first gets through', async () => {
      const { job, turn, notices } = await hitTeam();
      await job('@alice Again');
      for (const name of Object.keys(THREE)) await turn(name, `${name} is done`);
      expect(await notices()).toEqual(['alice is done', 'bob is done', 'carol is done']);
    });

    test('is tried again in silence, also by a new daemon, and told again to a lead who sends a job', async () => {
      const { world, job, fail, waitOf, notices } = await hitTeam();
      await world.restart();
      for (let round = 0; round < 5; round++) {
        expect(await waitOf('bob')).toBeGreaterThan(9 * MINUTE);
        for (const name of ['bob', 'carol']) await fail(name, cause);
      }
      expect(await notices()).toEqual([]);
      await job('@alice Again');
      await fail('alice', cause);
      expect(await notices()).toEqual([expect.stringContaining("alice's turn failed")]);
    });
  },
);

test('a worker that waits for a login does not keep the machine awake', async () => {
  const { world, job, fail } = await teamOf({ alice: {}, bob: {} });
  await job('@alice @bob Go');
  await world.clock.advance(MINUTE);
  for (const name of ['alice', 'bob']) await fail(name, 'login');
  await world.clock.advance(MINUTE);
  expect(world.holds.map(({ aborted }) => aborted)).toEqual([true]);
});

test('a lost login is told to each who waits for a job, and for each vendor', async () => {
  const { world, job, fail, notices, toPerson } = await teamOf({ alice: {}, bob: {}, dave: { adapter: 'codex' } });
  await job('@alice @dave Go');
  await world.ask('send_message', { text: '@bob Go' });
  for (const name of ['alice', 'bob', 'dave']) await fail(name, 'login');
  const failures = (await notices()).filter((text) => text.includes('turn failed'));
  expect(failures).toEqual([expect.stringContaining('claude-code'), expect.stringContaining('codex')]);
  expect(await toPerson()).toEqual([expect.stringContaining("bob's turn failed")]);
});

test('a usage limit with a reset gives one notice, all go on then, and the next limit gives another', async () => {
  const { world, job, fail, waitOf, notices } = await teamOf(THREE);
  await job('@alice @bob @carol Go');
  for (const hours of [0.75, 0.9]) {
    const resetsAt = world.clock.now() + hours * 60 * MINUTE;
    for (const name of Object.keys(THREE)) await fail(name, 'usage_limit', { resetsAt });
    expect(await notices()).toEqual([expect.stringContaining(new Date(resetsAt).toISOString())]);
    await waitOf('carol');
    expect(world.clock.now() - resetsAt).toBe(1_000);
  }
});

test('workers that fall back at one limit give one notice', async () => {
  const { job, call, fail, notices } = await teamOf({ alice: { fallback: 'codex' }, bob: { fallback: 'codex' } });
  await job('@alice @bob Go');
  for (const name of ['alice', 'bob']) await fail(name, 'usage_limit');
  expect(await notices()).toEqual([expect.stringContaining('goes on under codex')]);
  expect((await call('worker_list')).workers).toMatchObject([{ adapter: 'codex' }, { adapter: 'codex' }]);
});

describe('a conversation that the API refuses', () => {
  async function refusedTeam(times: number) {
    const team = await teamOf({ alice: {} });
    await team.job('@alice First');
    await team.turn('alice', 'Noted');
    await team.notices();
    const { conversation } = team.world.worker('alice');
    await team.job('@alice Second');
    for (let refusals = 0; refusals < times; refusals++) await team.fail('alice', 'conversation_refused');
    return { ...team, conversation };
  }

  test('once is kept', async () => {
    const { world, turn, notices, conversation } = await refusedTeam(1);
    await turn('alice', 'Done');
    expect([world.worker('alice').conversation, await notices()]).toEqual([conversation, ['Done']]);
  });

  test('twice gives way to a new one, which gets the job', async () => {
    const { world, begin, end, notices, conversation, inputOf, waitOf } = await refusedTeam(2);
    await waitOf('alice');
    expect(inputOf('alice')).toMatch(/start afresh.*Second/s);
    await begin('alice');
    await end('alice', 'Done');
    expect(world.worker('alice').conversation).not.toBe(conversation);
    expect(await notices()).toEqual([expect.stringContaining('lost its memory'), 'Done']);
  });

  test('comes back if the new one is refused too', async () => {
    const { job, begin, notices, conversation } = await refusedTeam(3);
    expect((await notices()).at(-1)).toContain('also in a new conversation');
    await job('@alice Third');
    expect((await begin('alice')).conversation).toBe(conversation);
  });
});

test('a login that another process has just renewed costs a restart, and not the job', async () => {
  const { world, job, fail, waitOf, turn, notices } = await teamOf({ alice: {} });
  await job('@alice Go');
  const { pid } = world.worker('alice');
  await fail('alice', 'login', { isWorthRestart: true });
  await waitOf('alice');
  expect(world.worker('alice').pid).not.toBe(pid);
  await turn('alice', 'Done');
  expect(await notices()).toEqual(['Done']);

  await job('@alice Go on');
  await fail('alice', 'login', { isWorthRestart: true });
  await waitOf('alice');
  await fail('alice', 'login', { isWorthRestart: true });
  expect(await notices()).toEqual([expect.stringContaining('login was refused')]);
});

test("a plan's near limit wakes nobody, paid extra usage does, and each is told once until it resets", async () => {
  const { world, heard, notices } = await teamOf(THREE);
  const tell = async (state: 'near_limit' | 'paid_extra', resetsAt: number) => {
    for (const name of Object.keys(THREE))
      world.worker(name).emit({ type: 'plan', state, limit: 'five hour', usedPercent: 91, resetsAt });
    await world.settle();
  };
  const resetsAt = world.clock.now() + MINUTE;
  await tell('near_limit', resetsAt);
  expect(await heard()).toEqual([]);
  await tell('paid_extra', resetsAt);
  expect(await heard()).toEqual([expect.stringMatching(/five hour.*91%/), expect.stringContaining('paid extra usage')]);
  await world.clock.advance(2 * MINUTE);
  await tell('near_limit', resetsAt + 300 * MINUTE);
  expect(await notices()).toEqual([expect.stringContaining('is near')]);
});
