// The tests share one team, and only the last ones change it.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { eventually, follow, memberRow, PHONE, sees, seriousFindings, useBrowser, WIDE } from '../support/browser.ts';
import { cardsInSight, focused, largeTeam, region } from '../support/large-team.ts';

const openPage = useBrowser();
let team: Awaited<ReturnType<typeof largeTeam>>;
beforeAll(async () => {
  team = await largeTeam();
}, 120_000);
afterAll(() => team.close());

async function open(options = {}) {
  const page = await openPage(team.world, { url: await team.link(), ...options });
  await sees(region(page, 'In progress'), 'needs approval');
  return page;
}

const card = (scope, id) => scope.getByRole('link', { name: new RegExp(`^${id} `) });
const headOf = (page, name) => eventually(() => region(page, name).getByRole('heading').textContent());
const host = (page, name) => page.getByRole('button', { name: new RegExp(`^${name}`) });

test('it opens on the board, with each cause once and what runs in sight, and draws few of its 1,061 cards', async () => {
  const page = await open();
  const causes = await region(page, 'Needs attention').getByRole('listitem').allInnerTexts();
  expect(causes).toHaveLength(2);
  expect(causes[0]).toMatch(/^needs approval\s+t67 .*holds up 3 tasks.*rm -r build/s);
  expect(causes[1]).toMatch(/^needs a cancelled task.*holds up 300 tasks.*t301/s);
  await eventually(async () => (await cardsInSight(region(page, 'In progress'))).slice(0, 2)).toEqual(['t67', 't61']);
  await headOf(page, 'Pending').toBe('Pending 760');
  await headOf(page, 'Closed').toBe('Closed 61');
  expect(await page.locator('.card').count()).toBeLessThan(60);

  await follow(page, 'Chat');
  await page.reload();
  await region(page, 'Messages').waitFor();
});

test('the filters are in the address, and find a closed task that was not read at first', async () => {
  const page = await open();
  await follow(page, 'holds up 3 tasks');
  await eventually(() => cardsInSight(region(page, 'Board'))).toEqual(['t608', 't848', 't67']);
  await follow(page, 'Clear filters');

  await page.getByLabel('Filter by host').selectOption('ada');
  await headOf(page, 'In progress').toBe('In progress 8');
  await page.getByLabel('Filter by worker').selectOption('w235');
  await page.reload();
  await eventually(() => cardsInSight(region(page, 'Board'))).toEqual(['t295']);
  await follow(page, '300 stuck');
  await follow(page, 'Show all tasks');
  await follow(page, '300 stuck');
  await headOf(page, 'Pending').toBe('Pending 300');
  await headOf(page, 'In progress').toBe('In progress 0');
  await follow(page, 'Clear filters');

  await page.getByLabel('Filter tasks').pressSequentially('the KEEL');
  await eventually(() => cardsInSight(region(page, 'Board'))).toEqual(['t1']);
  expect(page.url()).toContain('find=the+KEEL');
});

test('a column is one stop for Tab, its keys reach every card, and it is as it was after a task has been read', async () => {
  const page = await open();
  await card(region(page, 'Pending'), 't302').focus();
  await page.keyboard.press('ArrowDown');
  await focused(page).toMatch(/^t303 /);
  await page.keyboard.press('End');
  await focused(page).toMatch(/^t1061 /);
  await eventually(() => cardsInSight(region(page, 'Pending'))).toContain('t1061');
  await page.keyboard.press('Tab');
  await focused(page).toMatch(/^t67 /);
  await page.keyboard.press('Enter');
  await region(page, 'Board').waitFor({ state: 'detached' });
  await page.goBack();
  await eventually(() => cardsInSight(region(page, 'Pending'))).toContain('t1060');
});

test('workers are folded by host, except one that needs attention, and are found by name and by keyboard', async () => {
  const page = await open();
  const rows = () => eventually(() => page.locator('.member .name').allInnerTexts());
  await rows().toEqual(['lead', 'w7']);
  expect(await host(page, 'This machine').innerText()).toMatch(/232\s+1 needs approval\s+231 working$/);
  expect(await host(page, 'bell').innerText()).toMatch(/8\s+8 idle$/);

  await page.getByLabel('Find a member').fill('curie w25');
  await rows().toEqual(['w250', 'w251', 'w252', 'w253', 'w254', 'w255', 'w256']);
  await memberRow(page, 'w255').click();
  await page.getByLabel('Find a member').fill('');
  await rows().toEqual(['lead', 'w7', 'w255']);

  await host(page, 'This machine').focus();
  await page.keyboard.press('Enter');
  await rows().toHaveLength(234);
  await page.keyboard.press('ArrowDown');
  await focused(page).toMatch(/\bw1\b/);
  await page.keyboard.press('End');
  await focused(page).toMatch(/w255/);
  expect(await page.locator('.members :is(a, button):not([tabindex="-1"])').count()).toBe(1);
});

test.each([
  ['light', WIDE],
  ['dark', PHONE],
])('no serious axe finding and no sideways scrolling: %s, %o', async (colorScheme, viewport) => {
  const page = await open({ colorScheme, viewport });
  const home = page.url();
  for (const [route, shown] of [
    ['', '.causes'],
    ['graph=1&state=running', '.graph .card[data-faint]'],
    ['find=nothing', '.board .empty'],
    ['pane=teams', '.fold'],
  ]) {
    await page.goto(`${home}&${route}`);
    await page.locator(shown).last().waitFor();
    expect([route, ...(await seriousFindings(page))]).toEqual([route]);
    expect(
      await page.evaluate(() =>
        [...document.querySelectorAll('html, .board')].some((one) => one.scrollWidth > one.clientWidth),
      ),
    ).toBe(false);
  }
});

test('on a phone, each column is one tap away', async () => {
  const page = await open({ viewport: PHONE, hasTouch: true });
  const tabs = page.getByRole('navigation', { name: 'Columns' });
  for (const [name, first] of Object.entries({ Pending: 't302', 'In review': undefined, Closed: 't301' })) {
    const { x, y, width, height } = await tabs.getByRole('link', { name }).boundingBox();
    await page.touchscreen.tap(x + width / 2, y + height / 2);
    await region(page, name).waitFor();
    await eventually(async () => (await cardsInSight(region(page, 'Board')))[0]).toBe(first);
  }
});

test('live changes leave the reader in place, and an old task that closes moves to Closed', async () => {
  const page = await open();
  const working = region(page, 'In progress');
  await card(working, 't67').focus();
  for (const key of ['PageDown', 'PageDown']) await page.keyboard.press(key);
  await focused(page).toMatch(/^t81 /);
  await eventually(() => cardsInSight(working)).toContain('t81');
  const before = await cardsInSight(working);

  for (const id of ['t62', 't63', 't64']) await team.lead.call('task_update', { id, action: 'cancel' });
  await headOf(page, 'In progress').toBe('In progress 237');
  await headOf(page, 'Closed').toBe('Closed 64');
  await eventually(async () => (await cardsInSight(working))[0]).toBe(before[0]);
  await team.lead.call('task_update', { id: 't81', action: 'cancel' });
  await focused(page).toMatch(/^t82 /);
});

test('a removed worker is listed apart, with its transcript', async () => {
  const page = await open();
  await team.world.during(team.lead.call('worker_remove', { name: 'w2' }));
  await host(page, 'Removed').click();
  await follow(page.getByRole('list', { name: 'Removed' }), /^w2/);
  await sees(page.getByRole('complementary'), 'Task t2');
});
