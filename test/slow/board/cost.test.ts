// Work is counted in calls to the store and the rows that they return, which no load on the machine can change.
import { setImmediate as nextLoopTurn } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Database } from '../../../packages/daemon/src/store/database.ts';
import { teamByHand } from '../../support/core/by-hand.ts';

type Team = Awaited<ReturnType<typeof teamByHand>>;

const times = <Item>(count: number, make: (index: number) => Item) => Array.from({ length: count }, (_, i) => make(i));
const teamOf = (workers: number) =>
  teamByHand(Object.fromEntries(times(workers, (index) => [`w${index}`, {}])), { config: { max_workers: 64 } });

async function addTasks({ call }: Team, count: number, fieldsOf: (number: number) => object) {
  for (let made = 0; made < count; made += 200) {
    const numbers = times(Math.min(200, count - made), (index) => made + index + 1);
    await call('task_create', {
      tasks: numbers.map((number) => ({ key: `t${number}`, title: 'Step', ...fieldsOf(number) })),
    });
  }
}

/** Returns the way to take the count since it was last taken. */
function countWork(): () => number {
  const spies = (['get', 'all', 'column', 'value', 'run'] as const).map((name) => vi.spyOn(Database.prototype, name));
  onTestFinished(() => void vi.restoreAllMocks());
  return () => {
    const results = spies.flatMap((spy) => spy.mock.results.splice(0));
    return results.reduce((sum, { value }) => sum + 1 + (Array.isArray(value) ? value.length : 0), 0);
  };
}

/** The work in each turn of the event loop, until the world has settled after `action`. */
async function workInEachTurn({ world }: Team, action: () => Promise<unknown>): Promise<number[]> {
  const take = countWork();
  const turns: number[] = [];
  const done = action();
  do {
    await nextLoopTurn();
    turns.push(take());
  } while (turns.length < 5 || turns.slice(-5).some(Boolean));
  await done;
  await world.settle();
  return [...turns, take()];
}

const largestShare = (turns: number[]) => Math.max(...turns) / turns.reduce((sum, work) => sum + work);

const chain = (number: number) => ({ depends_on: number > 1 ? [`t${number - 1}`] : [] });
const oneInCommon = (number: number) => ({ files: [`src/${number}.ts`, 'src/index.ts'] });

test.each([
  ['a chain', chain],
  ['a chain with a file in common', (number: number) => ({ ...chain(number), ...oneInCommon(number) })],
  ['ready tasks', (number: number) => ({ files: [`src/${number}.ts`] })],
  ['ready tasks with a file in common', oneInCommon],
])('a completion takes the same work with 400 open tasks as with 40, in %s', async (_, shape) => {
  async function workAt(openTasks: number) {
    const team = await teamOf(2);
    await addTasks(team, openTasks, shape);
    const worker = await team.begin('w0');
    const take = countWork();
    take();
    await worker.call('task_update', { id: 't1', action: 'complete', summary: 'It works.' });
    await team.end('w0', 'Done.');
    return take();
  }
  const short = await workAt(40);
  expect(short).toBeGreaterThan(0);
  expect(await workAt(400)).toBe(short);
});

test('a job for many workers is delivered over several turns of the event loop', async () => {
  const team = await teamOf(16);
  const handed = () => times(16, (index) => team.inputOf(`w${index}`)).filter(Boolean).length;
  const counts = [0];
  const sent = team.world.ask('send_message', { text: '@all Look for the leak.' });
  while (handed() < 16) counts.push(await nextLoopTurn().then(handed));
  await sent;
  expect(Math.max(...counts.slice(1).map((count, index) => count - (counts[index] ?? 0)))).toBeLessThanOrEqual(4);
});

test('when a task frees many others, they are handed out over several turns', async () => {
  const team = await teamOf(16);
  await addTasks(team, 17, (number) => ({
    depends_on: number > 1 ? ['t1'] : [],
    files: times(200, (index) => `src/${number}/${index}.ts`),
  }));
  const turns = await workInEachTurn(team, () =>
    team.world.ask('task_update', { id: 't1', action: 'complete', summary: 'Done.' }),
  );
  expect(largestShare(turns)).toBeLessThan(1 / 3);
  expect((await team.call('task_list', { status: 'in_progress' })).tasks).toHaveLength(16);
});

test('the page reads a long board over several turns, and gets all of it', async () => {
  const team = await teamOf(0);
  await addTasks(team, 400, chain);
  expect(largestShare(await workInEachTurn(team, () => team.world.ask('board')))).toBeLessThan(1 / 3);
  expect((await team.world.ask('board')).tasks.map(({ id }) => id)).toEqual(times(400, (index) => `t${index + 1}`));
});

test('more summaries than one pass can post all reach the lead, in order and under one headline', async () => {
  const team = await teamOf(1);
  await addTasks(team, 45, () => ({}));
  for (let number = 1; number <= 45; number++) {
    const worker = await team.begin('w0');
    await worker.call('task_update', { id: `t${number}`, action: 'complete', summary: 'x'.repeat(10_000) });
    await team.end('w0', 'Done.');
  }
  const { messages } = await team.world.ask('chat', { member: 'lead', limit: 200 });
  expect(messages.filter(({ from }) => from === 'system').map(({ text }) => text.split(' "')[0])).toEqual([
    'The board is done, with 45 more tasks completed.',
    ...times(45, (index) => `Completed: t${index + 1}`),
  ]);
});
