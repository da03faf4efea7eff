// The web page on a full board with hundreds of workers: how soon it opens, how smooth it is, and what it costs the daemon.
import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { limits } from '@teamd/shared/limits';
import { MAX_TASKS_PER_CALL } from '@teamd/shared/operations/tasks';
import { launchChromium } from '../scripts/chromium.mjs';
import { until } from '../test/support/until.ts';
import { signInLink } from '../test/support/web.ts';
import { times } from './support/driven-team.ts';
import { fileOf, hostedTeam, WORKERS } from './support/hosted-team.ts';
import { activityOf } from './support/processes.ts';
import { atMost, median, single, spread } from './support/results.ts';
import { nowMs, timed } from './support/stage.ts';

const TOOL_CALL_MS = 20;
const COMPLETION_MS = 2_000;
const WINDOW_MS = 10_000;
const LONG_FRAME_MS = 50;
const OPENINGS = { rounds: 9, warmUp: 1 };
const RUNNING_CARD = 'section[aria-label="In progress"] .card';

/** Every worker has a task. Half of the others are ready, and each of the rest needs the one before it. */
async function fullBoard(stage) {
  const holding = [];
  const { world, lead, errors } = await hostedTeam(
    stage,
    { workers: WORKERS, hosts: 8, files: 20 },
    async (worker, input) => {
      const number = /Task t(\d+): Step/.exec(input)?.[1];
      if (!number) throw new Error(`A worker got something other than a task: ${input}`);
      holding.push({ worker, number });
    },
  );
  let made = 0;
  const next = () => {
    const isChained = ++made > WORKERS && made % 2 === 0;
    return { key: `t${made}`, title: `Step ${made}`, depends_on: isChained ? [`t${made - 1}`] : [] };
  };
  const add = (count) => lead.call('task_create', { tasks: times(count, next) });
  for (let left = limits.openTasksPerTeam; left > 0; left -= MAX_TASKS_PER_CALL)
    await add(Math.min(left, MAX_TASKS_PER_CALL));
  await until('every worker to have a task', () => holding.length === WORKERS, 1_200_000);

  const completeOne = async () => {
    const { worker, number } = holding.shift();
    writeFileSync(join(worker.folder, fileOf(number)), `Done in t${number}\n`);
    await worker.call('task_update', { id: `t${number}`, action: 'complete', summary: 'It works, and has a test.' });
    worker.endTurn('Done.');
    await add(1);
  };
  /** Runs `scene` while the team works at a fixed rate. */
  const whileBusy = async (scene) => {
    let calls = 0;
    const completions = [];
    const timers = [
      setInterval(() => holding[calls++ % holding.length]?.worker.readFile(randomUUID()), TOOL_CALL_MS),
      setInterval(() => completions.push(completeOne().catch((error) => errors.push(error))), COMPLETION_MS),
    ];
    try {
      return await scene();
    } finally {
      timers.forEach(clearInterval);
      await Promise.all(completions);
    }
  };
  return { world, errors, whileBusy };
}

/** The times between the page's frames, while `act` is done over and over. */
async function framesDuring(tab, act) {
  const frames = tab.evaluate(async (ms) => {
    const nextFrame = () => new Promise(requestAnimationFrame);
    const stamps = [await nextFrame()];
    while (stamps.at(-1) - stamps[0] < ms) stamps.push(await nextFrame());
    return stamps.slice(1).map((stamp, index) => stamp - stamps[index]);
  }, WINDOW_MS);
  for (let step = 0, end = nowMs() + WINDOW_MS; nowMs() < end; step++) await act(step);
  return frames;
}

export async function page(stage) {
  const { world, errors, whileBusy } = await fullBoard(stage);
  // On Ctrl+C Playwright would exit at once, and leave the daemon and its workers running.
  const browser = stage.keep(await launchChromium(world.home, { handleSIGINT: false, handleSIGTERM: false }));
  const tab = await browser.newPage({ viewport: { width: 1360, height: 820 } });
  await tab.goto(await signInLink(world));
  const home = new URL('/', tab.url()).href;
  const leave = () => tab.goto('about:blank');
  const open = async (hash = '', shown = RUNNING_CARD) => {
    await leave();
    return timed(async () => {
      await tab.goto(home + hash, { waitUntil: 'commit' });
      await tab.waitForFunction(
        (selector) => document.querySelector(selector)?.checkVisibility({ visibilityProperty: true }),
        shown,
      );
    });
  };
  await tab.locator(RUNNING_CARD).first().waitFor();
  const graphHash = `${new URL(tab.url()).hash}&graph=1`;
  const openGraph = () => open(graphHash, '.graph .card');
  const opening = await whileBusy(() => stage.interleave({ board: () => open(), graph: openGraph }, OPENINGS));

  const wheel = async (step) => {
    await tab.mouse.wheel(0, step % 60 < 30 ? 100 : -100);
    await stage.pause(30);
  };
  const frames = {};
  await whileBusy(async () => {
    await open();
    frames['the board, left alone'] = await framesDuring(tab, () => stage.pause(100));
    await tab.getByRole('region', { name: 'Pending' }).hover();
    frames['scrolling a column'] = await framesDuring(tab, wheel);
    await openGraph();
    await tab.locator('.graph').hover();
    frames['panning the graph'] = await framesDuring(tab, wheel);
  });

  const pid = world.daemonPid();
  const shareOfCore = (prepare) => async () => {
    await prepare();
    const before = activityOf(pid).cpuMs;
    const ms = await timed(() => stage.pause(WINDOW_MS));
    return (100 * (activityOf(pid).cpuMs - before)) / ms;
  };
  const cpu = await whileBusy(() =>
    stage.interleave({ open: shareOfCore(open), closed: shareOfCore(leave) }, { rounds: 5 }),
  );
  if (errors[0]) throw errors[0];

  const longShare = (gaps) => (100 * gaps.filter((ms) => ms > LONG_FRAME_MS).length) / gaps.length;
  return [
    {
      title: `Opening the page, with 1,000 open tasks and ${WORKERS} busy workers`,
      figures: [
        spread('until a task in progress shows', opening.board),
        spread('until the graph shows', opening.graph),
      ],
      targets: [atMost('the slower median, in ms', Math.max(median(opening.board), median(opening.graph)), 2_000)],
    },
    {
      title: 'The time between two frames',
      figures: Object.entries(frames).map(([scene, gaps]) => spread(scene, gaps)),
      targets: Object.entries(frames).map(([scene, gaps]) =>
        atMost(`${scene}: % over ${LONG_FRAME_MS} ms`, longShare(gaps), 5),
      ),
    },
    {
      title: "The daemon's CPU, in percent of one core",
      figures: [single('with the board open', median(cpu.open), '%'), single('with no page', median(cpu.closed), '%')],
      targets: [atMost('the difference', median(cpu.open) - median(cpu.closed), 20)],
    },
  ];
}
