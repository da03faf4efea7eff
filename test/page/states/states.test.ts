import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { signal } from '../../real/support/processes.ts';
import { boardOf, quick, task } from '../../support/board.ts';
import { commandHost } from '../../support/hosts/command-host.ts';
import { script } from '../../support/test-world.ts';
import {
  eventually,
  follow,
  memberRow,
  PHONE,
  press,
  sees,
  seriousFindings,
  useBrowser,
  WIDE,
} from '../support/browser.ts';

const open = useBrowser();

const COLUMNS = /^(Pending|In progress|In review|Closed)$/;
const card = (page, id) =>
  page.getByRole('region', { name: COLUMNS }).getByRole('link', { name: new RegExp(`^${id} `) });
const holdups = (page) => page.getByRole('list', { name: 'What holds up work' });
const pane = (page) => page.getByRole('complementary', { name: 'Member' });
const buttons = (page) => pane(page).locator('.controls').getByRole('button').allInnerTexts();
const forever = [{ gate: 'never' }];

/** The card, Diagnostics, `teamd why` and `teamd status` all say this, with the same reason and remedy. */
async function allSay(world, page, id, label, words) {
  await sees(card(page, id), label);
  await sees(card(page, id), words);
  const { state, failure } = await world.ask('why_task', { id });
  expect(state.label).toBe(label);
  const [why, status] = await Promise.all([world.teamd('why', id), world.teamd('status')]);
  const firstLine = failure ? `| ${failure.split('\n')[0]}` : state.reason;
  expect(why.stdout).toContain(`: ${label}\n  ${firstLine}\n`);
  if (!state.cause) return;
  const entry = holdups(page)
    .getByRole('listitem')
    .filter({ has: page.getByRole('link', { name: id, exact: true }) });
  await sees(entry, words);
  await sees(entry, (state.on_page ?? state.remedy).replaceAll('`', ''));
  expect(why.stdout).toContain(state.remedy);
  expect(status.stdout.split('\n').find((line) => line.includes(`${id} (`))).toContain(state.remedy);
}

/** A column draws only the cards in sight. */
async function openBoard(world) {
  const page = await open(world, { viewport: { ...WIDE, height: 1_800 } });
  await follow(page, /^Board/);
  await follow(page, 'Diagnostics');
  return page;
}

test('each reason for waiting is on its card and in Diagnostics, as `why` and `status` give it', async () => {
  const names = ['ann', 'asker', 'quitter', 'locked', 'limited', 'crasher', 'idle'];
  const workers = Object.fromEntries(names.map((name) => [name, name === 'crasher' ? { role: 'inspector' } : {}]));
  const { world, create, update, until } = await boardOf(workers);
  const page = await openBoard(world);
  await sees(pane(page), 'Nothing.');
  await create(
    task('Rework the cart', forever, { assignee: 'ann', files: ['src/**'] }),
    task('Fix the total', forever, { assignee: 'idle', files: ['src/cart.ts'] }),
    task('Test on a phone', forever, { role: 'qa' }),
    task('Dropped', forever, { role: 'qa' }),
    task('Write the docs', forever, { depends_on: ['Dropped'] }),
    task('Clean up', [{ approval: 'rm -rf build' }], { assignee: 'asker' }),
    task('Do the impossible', [{ say: 'It cannot be done.' }], { assignee: 'quitter' }),
    task('Call the API', [{ fail: 'login' }], { assignee: 'locked' }),
    task('Translate it all', [{ fail: 'usage_limit', resetsInS: 7_200 }], { assignee: 'limited' }),
    task('Read it over', Array(4).fill({ crash: 'out of memory' }), { role: 'inspector' }),
  );
  await update('t4', 'cancel');
  await Promise.all([until('t7', 'stuck'), until('t8', 'stuck'), world.untilEvent('worker.dead')]);

  await allSay(world, page, 't2', 'shares files with t1', 'files in common');
  await allSay(world, page, 't3', 'nobody has its role', 'of the role "qa"');
  await allSay(world, page, 't5', 'needs a cancelled task', 't4 (cancelled)');
  await allSay(world, page, 't6', 'needs approval', 'rm -rf build');
  await allSay(world, page, 't7', 'given up', 'quitter has stopped');
  await allSay(world, page, 't8', 'login refused', 'authentication_failed');
  await allSay(world, page, 't9', 'usage limit', 'waits for its usage limit to reset');
  await allSay(world, page, 't10', 'worker dead', 'out of memory');
  await sees(memberRow(page, 'locked'), 'login refused');
  expect((await world.teamd('status', '--line')).stdout).toContain('1 dead · 2 stuck');
  expect(await holdups(page).getByRole('listitem').count()).toBe(8);

  const home = page.url();
  for (const [colorScheme, viewport] of [
    ['light', WIDE],
    ['dark', PHONE],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(viewport);
    await page.goto(`${home}&pane=side`);
    await holdups(page).waitFor();
    expect(await seriousFindings(page)).toEqual([]);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(viewport.width);
  }

  await page.setViewportSize(WIDE);
  await memberRow(page, 'crasher').click();
  await follow(pane(page), 'Transcript');
  await sees(pane(page), '--on_existing reuse');
  expect(await buttons(page)).toEqual(['Remove']);
});

test("a worker's pause, a stopped team and a budget reach the card while it is in sight", async () => {
  const { world, create } = await boardOf({ ann: {} });
  await create(task('Rework the cart', [{ say: 'Which port?' }]));
  await world.untilEvent('turn.ended');
  const page = await openBoard(world);
  await sees(card(page, 't1'), 'Which port?');
  await press(page, 'Pause');
  await allSay(world, page, 't1', 'paused', 'ann was paused');
  await world.ask('team_stop');
  await allSay(world, page, 't1', 'team stopped', 'stopped the team');
  await world.ask('team_resume');
  await world.ask('budget_set', { budget: { tokens: 1 } });
  await allSay(world, page, 't1', 'budget spent', 'paused at a budget');
  expect(await buttons(page)).toEqual(['Pause', 'Remove']);
});

test('a state that time alone can end is read again, with no notice from the daemon', async () => {
  const { world, create } = await boardOf({ ann: {}, ben: {} });
  await create(
    task('Rework the cart', [{ say: 'Which port?' }], { assignee: 'ann' }),
    task('Fix the total', forever, { assignee: 'ben' }),
  );
  await world.untilEvent('turn.ended');
  const page = await openBoard(world);
  await allSay(world, page, 't1', 'asks the lead', 'Which port?');
  await page.route('**/api/**', async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: (await response.text()).replaceAll('asks the lead', 'read again') });
  });
  await sees(card(page, 't1'), 'read again');
  await page.unrouteAll({ behavior: 'ignoreErrors' });
});

test('a rejection, a conflict and a lost host', async () => {
  let host: ReturnType<typeof commandHost>;
  const prepare = (world) => {
    world.write(join(world.project, 'notes.txt'), 'old\n');
    world.git(world.project, 'add', '.');
    world.git(world.project, 'commit', '-m', 'First');
    host = commandHost(world);
    world.configure({ hosts: { big: host.settings } });
  };
  const isolated = { isolation: 'worktree' };
  const workers = { ann: isolated, ben: isolated, far: { ...isolated, host: 'big' } };
  const { world, create, update, until } = await boardOf(workers, { prepare });
  const page = await openBoard(world);
  const rewrite = (text) => [{ write: 'notes.txt', text }, { gate: text }, { complete: 'Done' }, ...forever];
  await create(
    task('One way', rewrite('one'), { assignee: 'ann', reviewer: 'lead' }),
    task('Another way', rewrite('other'), { assignee: 'ben' }),
    task('Far away', forever, { assignee: 'far' }),
  );
  await Promise.all([world.untilAtGate('ann'), world.untilAtGate('ben')]);
  world.openGate('one');
  await until('t1', 'submitted');
  await update('t1', 'reject', { summary: 'It has no test' });
  await allSay(world, page, 't1', 'sent back', 'It has no test');
  await update('t1', 'complete', { summary: 'Good enough' });
  await until('t1', 'submitted', 2);
  await update('t1', 'approve');
  await until('t1', 'completed');
  world.openGate('other');
  await allSay(world, page, 't2', 'sent back: conflict', 'notes.txt');

  await memberRow(page, 'far').click();
  await follow(pane(page), 'Details');
  await eventually(() => pane(page).locator('.facts').innerText()).toMatch(/Host\s+big/);
  await follow(pane(page), 'Diagnostics');
  await world.untilAtGate('far');
  rmSync(join(host.bin, 'node'));
  for (const pid of host.processes()) signal(pid);
  await sees(memberRow(page, 'far'), 'host out of reach');
  await sees(card(page, 't3'), 'far waits for its host big');
  await sees(holdups(page), 'far waits for its host big');
});

test('gates that wait for a sandbox', async () => {
  const { world, create } = await boardOf({ ann: {} }, { config: { sandbox: {}, gates: { task_completed: 'true' } } });
  const page = await openBoard(world);
  await create(quick('Rework the cart'));
  await allSay(world, page, 't1', 'gates held', 'no sandbox');
});

test("a removed worker's transcript keeps its address, and lanes with long names can be told apart", async () => {
  const { world, lead, tell } = await boardOf({ 'frontend-dev-1': {}, 'frontend-dev-2': {} });
  await tell('frontend-dev-1', { say: 'Words of the first' });
  await world.untilEvent('turn.ended');
  await tell('frontend-dev-2', { say: 'Words of the second' }, ...forever);
  await world.untilAtGate();
  const page = await open(world);
  await memberRow(page, 'frontend-dev-2').click();
  const address = page.url();
  await lead.call('worker_remove', { name: 'frontend-dev-2' });
  await sees(pane(page), /^removed$/);
  await page.reload();
  await sees(pane(page), /^Words of the second/);
  expect(await buttons(page)).toEqual([]);

  await page.goto(address.replace(/member=\d+/, 'member=999'));
  await sees(pane(page), 'No such member');
  await follow(page, 'Timeline');
  const lanes = page.getByRole('list', { name: 'Workers over time' });
  await eventually(() => lanes.getByRole('link').allInnerTexts()).toEqual(['frontend-dev-1', 'frontend-dev-2']);
  await lanes.getByRole('link', { name: 'frontend-dev-2' }).press('Enter');
  await sees(pane(page), /^Words of the second/);
});

test('the timeline marks a crash, and a large team shows its first lanes until more are asked for', async () => {
  const { world, lead } = await boardOf({ ann: {} }, { config: { max_workers: 14 } });
  await lead.call('send_message', { text: `@ann ${script(...forever)}` });
  await world.untilAtGate();
  const page = await open(world);
  await follow(page, 'Timeline');
  const lanes = page.getByRole('list', { name: 'Workers over time' });
  await eventually(() => lanes.locator('rect.working').count()).toBe(1);
  process.kill(world.daemonPid(), 'SIGKILL');
  await sees(page, 'teamd not running');
  await eventually(() => lanes.locator('rect.working').count()).toBe(2);

  await lead.call('worker_add', { name: 'helper', count: 13 });
  await sees(page, '12 of 14');
  await page.getByRole('button', { name: 'Show all' }).press('Enter');
  await eventually(() => lanes.getByRole('listitem').count()).toBe(14);
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.setViewportSize(PHONE);
  await eventually(() => page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.width);
  await eventually(() => page.getByRole('region', { name: 'Timeline' }).evaluate((one) => one.scrollWidth)).toBe(
    PHONE.width,
  );
  expect(await seriousFindings(page)).toEqual([]);
  await page.getByRole('searchbox', { name: 'Find a worker' }).fill('-13');
  await eventually(() => lanes.getByRole('link').allInnerTexts()).toEqual(['helper-13']);
});
