// What one task or one message costs must not grow with the team. Rows and statements are counted, never time.
import { limits } from '@teamd/shared/limits';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { playerIn } from '../../support/core/by-hand.ts';
import { heldGates, repositoryOf } from '../../support/core/repository.ts';
import { coreWorld } from '../../support/core/test-world.ts';

const LONG = { timeout: 300_000 };

/** Counts each statement that any store runs, and each row that one returns. */
function meter() {
  const scratch = new Sqlite(':memory:');
  const statement = Object.getPrototypeOf(scratch.prepare('SELECT 1'));
  scratch.close();
  let counted = 0;
  const watch = (method, through) => {
    const real = statement[method];
    statement[method] = function (...parameters) {
      counted++;
      return through(real.apply(this, parameters));
    };
    onTestFinished(() => void Object.assign(statement, { [method]: real }));
  };
  watch('get', (row) => row);
  watch('run', (result) => result);
  watch('all', (rows) => {
    counted += rows.length;
    return rows;
  });
  watch('iterate', function* (rows) {
    for (const row of rows) {
      counted++;
      yield row;
    }
  });
  return async (work) => {
    const before = counted;
    await work();
    return counted - before;
  };
}

async function largeTeam() {
  const world = coreWorld({ byHand: true, config: { max_workers: 1_000 } });
  const lead = await world.claudeLead();
  const call = (...args) => lead.call(...args).finally(() => lead.endTurn());
  await call('team_create', { name: 't', budget: { tokens: 1e12 } });
  const names = [];
  const add = () => {
    const name = `worker-${names.length}`;
    return call('worker_add', { name, env: { SHARD: `${names.push(name)}` } });
  };
  const growTo = async (size) => {
    while (names.length < size) await add();
  };
  return { world, lead, call, names, add, growTo, ...playerIn(world) };
}

test('a message, a task and worker_add cost as much among 1,000 workers as among 50', LONG, async () => {
  const costOf = meter();
  const { world, call, names, add, growTo, begin, end, turn, inputOf } = await largeTeam();
  const [first, second] = ['worker-0', 'worker-1'];
  const message = async () => {
    await call('send_message', { text: `@${first} Ask your neighbour` });
    await turn(first, `@${second} What is it?`, 'Asked.');
    await turn(second, 'Nothing.');
    if (inputOf(first)) await turn(first, 'It is nothing.');
  };
  const task = async () => {
    await call('task_create', { title: 'Step' });
    await (await begin(first)).call('task_update', { action: 'complete', summary: 'Done' });
    await end(first, 'Done.');
  };
  const costsAt = async (size) => {
    await growTo(size - 1);
    const adding = await costOf(add);
    // The first text after that reads the workers' `env` anew.
    await message();
    const costs = { add: adding, message: await costOf(message), task: await costOf(task) };
    const asked = names.slice(2);
    await call('send_message', { text: `${asked.map((name) => `@${name}`).join(' ')} Look around`, gather: true });
    for (const name of asked) await begin(name);
    const amongBusy = { messageAmongBusy: await costOf(message) };
    for (const name of asked.slice(0, -2)) await end(name, 'Seen.');
    const lateAnswer = await costOf(() => end(asked.at(-2), 'Seen.'));
    await call('send_message', { text: `@${asked.at(-1)} Stop`, no_reply: true });
    await end(asked.at(-1), 'Seen.');
    while ((await call('inbox_read', { auto_ack: true, limit: 100 })).messages.length > 0);
    await world.clock.advance(10_000);
    return { ...costs, ...amongBusy, lateAnswer };
  };
  const [few, many] = [await costsAt(50), await costsAt(1_000)];
  for (const [what, cost] of Object.entries(many)) expect.soft(cost, what).toBeLessThan(few[what] * 1.25);

  const fits = (result) => expect.soft(JSON.stringify(result).length).toBeLessThan(limits.toolResultChars);
  const listed = [];
  for (let hint = 'more'; hint; ) {
    const page = await call('worker_list', { offset: listed.length });
    fits(page);
    listed.push(...page.workers.map(({ name }) => name));
    hint = page.hint;
  }
  expect(listed).toEqual(names);
  expect((await call('worker_list', { name: 'worker-999' })).workers.find(({ recent }) => recent).name).toBe(
    'worker-999',
  );
  fits(await call('send_message', { text: '@all Hello', no_reply: true }));
  fits(await call('team_create', { name: 't' }));
  fits(await call('team_list'));
  for (const view of ['status', 'overview'] as const)
    expect(JSON.stringify(await world.ask(view)).length).toBeLessThan(limits.frameBytes / 8);
  await expect(call('send_message', { text: '@nobody Hello' })).rejects.toThrow(/^.{1,1200} more\.$/);
});

test('handing in a task costs as much behind 24 others in the landing queue as behind 4', LONG, async () => {
  const costOf = meter();
  const names = Array.from({ length: 25 }, (_, index) => `w${index}`);
  const config = { max_workers: names.length, gate_concurrency: 1 };
  const { world, begin, handIn } = await repositoryOf(names, { gates: { task_completed: 'gate' }, config });
  heldGates(world);
  const costs = [];
  for (const name of names) {
    await begin(name, `echo 1 > ${name}.txt`);
    costs.push(
      await costOf(() => {
        handIn(name).catch(() => {});
        return world.settle();
      }),
    );
  }
  expect((await world.events('task.changed')).filter(({ data }) => data.what === 'completed')).toEqual([]);
  expect(costs[24]).toBeLessThanOrEqual(costs[4]);
});
