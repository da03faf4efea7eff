// What a worker sends to its model over a long backlog, in one conversation and in one for each task.
import { join } from 'node:path';
import { workerOf } from '../test/real/support/team.ts';
import { until } from '../test/support/until.ts';
import { atMost, single } from './support/results.ts';

const TASKS = 20;
const LINES = 200;
const BYTES_PER_TOKEN = 4;

const moduleOf = (number) =>
  Array.from({ length: LINES }, (_, line) => `export const rate${number}x${line} = ${line} * 1.07;\n`).join('');

/** An ordinary small task: it reads a module, changes a line, searches for its uses and hands it in. */
function stepsOf(world, number) {
  const file_path = join(world.project, `src/rates-${number}.js`);
  return [
    { tool: 'Read', input: { file_path } },
    { tool: 'Edit', input: { file_path, old_string: 'x7 = 7 * 1.07', new_string: 'x7 = 7 * 1.19' } },
    { tool: 'Grep', input: { pattern: `rate${number}x7`, output_mode: 'content' } },
    { team: 'task_update', input: { action: 'complete', summary: `Rate 7 of module ${number} is now 19%.` } },
    { text: 'Done.' },
  ];
}

async function play(stage, fresh) {
  const world = await stage.realWorld();
  const numbers = Array.from({ length: TASKS }, (_, index) => index + 1);
  for (const number of numbers) world.write(`src/rates-${number}.js`, moduleOf(number));
  const alice = await workerOf(world, { fresh, role: 'coder' });
  await world.teamd('say', '--pin', 'Change only what the task names, and add no library.');
  const steps = numbers.flatMap((number) => stepsOf(world, number));
  const sizes = [];
  alice.follow(({ body }) => {
    sizes.push(Buffer.byteLength(JSON.stringify(body)));
    // The CLI compacts by what the API says it has read.
    return { ...steps[sizes.length - 1], inputTokens: Math.round(sizes.at(-1) / BYTES_PER_TOKEN) };
  });
  const titleOf = (number) => `Correct rate 7 in src/rates-${number}.js`;
  const tasks = numbers.map((number) => ({
    title: titleOf(number),
    depends_on: number > 1 ? [titleOf(number - 1)] : [],
  }));
  await world.call('task_create', { tasks });
  await until('every step', () => sizes.length === steps.length, 600_000);
  await world.worker('alice', ({ activity }) => activity !== 'working');
  const isChanged = (number) => world.read(`src/rates-${number}.js`).includes('1.19');
  if (sizes.length !== steps.length || !numbers.every(isChanged)) throw new Error('The tasks did not go as scripted.');
  return { total: sizes.reduce((sum, size) => sum + size), first: sizes[0], last: sizes.at(-1) };
}

export async function freshConversations(stage) {
  const [fresh, lasting] = [await play(stage, true), await play(stage, false)];
  return [
    {
      title: `Bytes sent to the model over ${TASKS} tasks`,
      figures: [
        single('with fresh', fresh.total, 'bytes'),
        single('without', lasting.total, 'bytes'),
        single('the first request', fresh.first, 'bytes'),
        single('the last request, with fresh', fresh.last, 'bytes'),
        single('the last request, without', lasting.last, 'bytes'),
      ],
      targets: [atMost('with fresh, against without', fresh.total / lasting.total, 1)],
    },
  ];
}
