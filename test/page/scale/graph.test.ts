import { expect, onTestFinished, test } from 'vitest';
import { eventually, follow, PHONE, press, sees, useBrowser } from '../support/browser.ts';
import { cardsInSight, focused, region, servedTeam, times } from '../support/large-team.ts';

const openPage = useBrowser();

async function teamOf(workers) {
  const team = await servedTeam({ workers });
  onTestFinished(() => team.close());
  return team;
}

async function openGraph(team, options = {}) {
  const page = await openPage(team.world, { url: await team.link(), ...options });
  await follow(page, 'Graph');
  const graph = region(page, 'Dependency graph');
  await eventually(() => cardsInSight(graph)).not.toEqual([]);
  const view = () =>
    graph.locator('.frame > div').evaluate(({ style }) => {
      const { a: scale, e: x, f: y } = new DOMMatrix(style.transform);
      return { scale, x: Math.round(x), y: Math.round(y) };
    });
  return { page, graph, view, card: (id) => graph.locator(`[data-task=${id}]`) };
}

const chain = (number) => ({ depends_on: number > 1 ? [`t${number - 1}`] : [] });

/** A chain of 1,000 whose first 30 are done. */
async function chainUnderWay() {
  const team = await teamOf(1);
  await team.addTasks(1_000, chain);
  for (let done = 0; done < 30; done++) await team.complete('w1');
  return team;
}

test('it opens on what runs with the done folded, and holds still through changes and a visit to a task', async () => {
  const team = await chainUnderWay();
  const { page, graph, view, card } = await openGraph(team);
  expect(await cardsInSight(graph)).toContain('t31');
  expect(await graph.locator('.card').count()).toBeLessThan(150);
  expect(await card('t30').count()).toBe(0);
  await sees(card('t31'), '✓1');

  const start = await view();
  const { x, y } = await card('t32').boundingBox();
  await page.mouse.move(x + 20, y + 20);
  await page.mouse.down();
  await page.mouse.move(x + 50, y + 60, { steps: 3 });
  await page.mouse.up();
  await eventually(view).toEqual({ ...start, x: start.x + 30, y: start.y + 40 });
  const place = await card('t32').boundingBox();

  await team.complete('w1');
  await team.addTasks(5, chain);
  await sees(card('t31'), 'done');
  await sees(page, '973 waiting');
  expect(await card('t32').boundingBox()).toEqual(place);
  await press(graph, 'Fold 1 closed');
  await card('t31').waitFor({ state: 'detached' });

  const left = await view();
  await card((await cardsInSight(graph)).at(10)).click();
  await graph.waitFor({ state: 'detached' });
  await page.goBack();
  await eventually(view).toEqual(left);
  await press(graph, 'Show 31 closed');
  await page.getByLabel('Filter tasks').fill('t2');
  await eventually(() => cardsInSight(graph)).toContain('t2');
});

test('the wheel, the buttons and the keyboard pan, zoom and fit, and the arrows lead from card to card', async () => {
  const team = await teamOf(1);
  await team.addTasks(300, chain);
  const { page, graph, view, card } = await openGraph(team);
  const scale = () => eventually(async () => (await view()).scale);
  const start = await view();
  await card('t2').hover();
  await page.mouse.wheel(0, 100);
  await eventually(view).toEqual({ ...start, y: start.y - 100 });
  await page.keyboard.down('Control');
  await page.mouse.wheel(0, -100);
  await page.keyboard.up('Control');
  await scale().toBeGreaterThan(start.scale);

  await press(graph, 'Fit all');
  await eventually(() => cardsInSight(graph)).toEqual([]);
  const frame = await graph.locator('.frame').boundingBox();
  const all = await graph.locator('.blocks[data-kind=waiting]').boundingBox();
  expect([all.x > frame.x, all.y > frame.y, all.width < frame.width, all.height < frame.height]).not.toContain(false);
  await graph.locator('.frame').click();
  await scale().toBe(start.scale);
  await press(graph, 'Go to the most pressing task');
  await eventually(view).toEqual(start);

  await graph.getByRole('button', { name: 'Zoom out' }).focus();
  await page.keyboard.press('Shift+Tab');
  await focused(page).toMatch(/^t1 /);
  for (const _ of times(6, Number)) await page.keyboard.press('ArrowRight');
  await focused(page).toMatch(/^t7 /);
  await eventually(() => cardsInSight(graph)).toContain('t7');
  await page.keyboard.press('+');
  await scale().toBeGreaterThan(start.scale);
  await page.keyboard.press('0');
  await scale().toBeLessThan(0.45);
  await page.keyboard.press('ArrowLeft');
  await eventually(() => cardsInSight(graph)).toContain('t6');
  await page.keyboard.press('Enter');
  await eventually(() => page.url()).toContain('task=t6');
});

test('on a phone two fingers zoom, and a thicket of arrows is thinned and says so', async () => {
  const team = await teamOf(1);
  const layerBefore = (number) => times(20, (index) => `t${20 * Math.floor((number - 21) / 20) + index + 1}`);
  await team.addTasks(1_000, (number) => ({ depends_on: number > 20 ? layerBefore(number) : [] }));
  const { page, graph, view } = await openGraph(team, { viewport: PHONE, hasTouch: true });
  expect(await cardsInSight(graph)).toContain('t1');
  await sees(graph, 'Too many arrows');

  const start = await view();
  const { y } = await graph.boundingBox();
  const browser = await page.context().newCDPSession(page);
  const fingers = (type, ...xs) =>
    browser.send('Input.dispatchTouchEvent', { type, touchPoints: xs.map((x, id) => ({ id, x, y: y + 100 })) });
  await fingers('touchStart', 150, 200);
  await fingers('touchMove', 125, 225);
  await fingers('touchEnd');
  await eventually(async () => (await view()).scale).toBeCloseTo(2 * start.scale);
});

test('a board in a background tab is not read, and catches up with all that came and went meanwhile', async () => {
  const team = await teamOf(0);
  await team.addTasks(60);
  const page = await openPage(team.world, { url: await team.link() });
  await sees(page, '60 stuck');
  const setHidden = (hidden) =>
    page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, hidden);
  await setHidden(true);
  await team.addTasks(240);
  for (const id of ['t1', 't70']) await team.lead.call('task_update', { id, action: 'cancel' });
  await page.getByRole('link', { name: 'Board 298' }).waitFor();
  expect(await page.getByText('60 stuck').count()).toBe(1);
  await setHidden(false);
  await eventually(() => cardsInSight(region(page, 'Closed'))).toEqual(['t70', 't1']);
});

test('a team that grows large does not leave the chat, and Closed reads on to its oldest task', async () => {
  const team = await teamOf(0);
  const page = await openPage(team.world, { url: await team.link() });
  await sees(page, 'Ask the lead to give its workers a job');
  await team.addTasks(900);
  await page.getByRole('link', { name: 'Board 900' }).waitFor();
  expect(await region(page, 'Board').count()).toBe(0);

  for (let number = 1; number <= 800; number++)
    await team.lead.call('task_update', { id: `t${number}`, action: 'cancel' });
  await follow(page, /^Board/);
  const closed = region(page, 'Closed');
  await sees(closed.getByRole('heading'), '800');
  await closed.getByRole('link').first().focus();
  await eventually(async () => {
    await page.keyboard.press('End');
    return (await cardsInSight(closed)).at(-1);
  }).toBe('t1');
});
