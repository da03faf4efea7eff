import { expect, test } from 'vitest';
import { busyTeam } from '../../support/busy-team.ts';
import { testWorld } from '../../support/test-world.ts';
import { eventually, follow, PHONE, sees, seriousFindings, useBrowser, WIDE } from '../support/browser.ts';
import { fileOf, linesIn } from '../support/diffs.ts';

const open = useBrowser();

const region = (page, name) => page.getByRole('region', { name, exact: true });

test('the board shows the graph, gate output and diffs, and the timeline shows waits and the budget', async () => {
  const { world, update } = await busyTeam();
  const page = await open(world);
  await follow(page, /^Board/);

  await sees(region(page, 'Closed'), 'Rewrite the notes');
  await sees(region(page, 'In progress'), 'Break something');
  await sees(region(page, 'Pending'), 'after t2');
  await follow(page, 'Graph');
  const graph = region(page, 'Dependency graph');
  await eventually(async () => (await graph.locator('.lines').first().getAttribute('d')).match(/M/g)).toHaveLength(2);
  const [needed, needing] = await Promise.all(
    [/^t1/, /^t3/].map((name) => graph.getByRole('link', { name }).boundingBox()),
  );
  expect(needed.x + needed.width).toBeLessThan(needing.x);

  await follow(graph, /^t1/);
  await eventually(() => linesIn(fileOf(page, 'notes.txt'))).toEqual(['-old line', '+new line']);
  await follow(page, /^Board/);
  await follow(page, 'Columns');
  await follow(region(page, 'In progress'), /^t2/);
  await sees(region(page, 'Task t2'), 'broken.txt must not exist');
  await eventually(() => linesIn(fileOf(page, 'broken.txt'))).toEqual(['+oops']);
  await follow(page, /^Board/);
  await update('t3', 'cancel');
  await sees(region(page, 'Closed'), 'Sum up');

  await follow(page, 'Timeline');
  await page.getByRole('img', { name: /^bob: worked \w+ · waited/ }).waitFor();
  await page.getByRole('img', { name: /^Usage over time, now \$0\.\d\d of \$2\.00/ }).waitFor();
});

test.each([
  ['light', WIDE],
  ['dark', WIDE],
  ['dark', PHONE],
])('no view has a serious axe finding or scrolls sideways: %s, %o', async (colorScheme, viewport) => {
  const { world, lead } = await busyTeam();
  const text =
    '# Report\n- [x] a [link](https://example.com)\n\n| a | b |\n|---|---|\n| 1 | 2 |\n```js\nlet a = "b"; // c\n```';
  await lead.call('send_message', { text: `${text}\n@bob ${'wide'.repeat(60)}`, mentions: ['user'] });
  const page = await open(world, { colorScheme, viewport });
  await sees(page, 'Report');
  const home = page.url();

  for (const [route, shown] of [
    ['', '.hljs-string'],
    ['view=board', '.causes'],
    ['view=board&graph=1', '.graph .card'],
    ['view=timeline', '.curve'],
    ['pane=teams', '.member'],
    ['pane=side', '.call'],
    ['pane=side&task=t2', '.gate'],
    ['pane=side&tab=details', '.facts'],
    ['pane=side&tab=diagnostics&why=m1', '.checks'],
  ]) {
    await page.goto(`${home}&${route}`);
    await page.locator(shown).last().waitFor();
    expect([route, ...(await seriousFindings(page))]).toEqual([route]);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(viewport.width);
  }
});

test('an address that names a task and no team opens that task in the newest team', async () => {
  const world = testWorld();
  await world.call('team_create', { name: 't' });
  await world.call('task_create', { title: 'Find me' });
  const page = await open(world);
  await sees(page, 'Board');
  const { origin } = new URL(page.url());
  await page.goto('about:blank');
  await page.goto(`${origin}/#task=t1`);
  await sees(page.getByRole('region', { name: 'Task t1' }), 'Find me');
});

test('empty views say what to do, the keyboard reaches them, and the theme can be switched', async () => {
  const world = testWorld();
  const page = await open(world);
  await sees(page, 'Ask your coding agent for one');
  expect(await seriousFindings(page)).toEqual([]);
  await world.call('team_create', { name: 't' });
  await sees(page, 'Ask the lead to give its workers a job');

  const enter = async (name) => {
    const isThere = () => page.evaluate('document.activeElement.ariaLabel ?? document.activeElement.innerText');
    for (let presses = 0; presses < 30 && (await isThere()) !== name; presses++) await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
  };
  const background = () => page.evaluate('getComputedStyle(document.body).backgroundColor');
  const light = await background();
  await enter('Switch between light and dark');
  expect(await background()).not.toBe(light);
  await enter('Board');
  await sees(page, 'Ask the lead to split the work into tasks');
  await enter('Timeline');
  await sees(page, 'Give one a job in the chat');
});
