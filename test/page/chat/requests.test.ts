import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createTeam, script, testWorld } from '../../support/test-world.ts';
import { eventually, messageWith, PHONE, press, sees, seriousFindings, useBrowser } from '../support/browser.ts';

const open = useBrowser();

const RECORD_NOTIFICATIONS = `window.notified = [];
  window.Notification = class extends Notification {
    constructor(title, options) { super(title, options); notified.push(options.body); }
  }`;

const cardOf = (page) => page.getByRole('region', { name: 'Waiting for you' }).getByRole('article');
const buttonOf = (page, name) => cardOf(page).getByRole('button', { name, exact: true });
const isLive = async (page, name) => (await buttonOf(page, name).getAttribute('aria-disabled')) === 'false';
const hasFocus = (locator) => locator.evaluate((element) => element === document.activeElement);
const ask = (lead, name, ...commands) =>
  lead.call('send_message', { text: `@${name} ${script(...commands.map((approval) => ({ approval })))}` });

/** Deny is live as soon as the card has settled, so what is still off then is off for another reason. */
async function expectCannotAllow(page) {
  await eventually(() => isLive(page, 'Deny')).toBe(true);
  for (const name of ['Allow', 'Always']) {
    expect(await isLive(page, name)).toBe(false);
    await buttonOf(page, name).press('Enter');
    await buttonOf(page, name).click({ force: true });
  }
}

async function readToEnd(page) {
  await eventually(async () => {
    await buttonOf(page, 'Read on').press('Enter');
    return cardOf(page).innerText();
  }).toContain('That is all of it.');
}

/** Whether these words are what one sees at their place on the screen. */
const isInSight = (page, words) =>
  cardOf(page).evaluate((card, words) => {
    const texts = document.createTreeWalker(card, NodeFilter.SHOW_TEXT);
    while (texts.nextNode() && !texts.currentNode.data.includes(words));
    const [node, range] = [texts.currentNode, document.createRange()];
    const end = node.data.indexOf(words) + words.length;
    range.setStart(node, end - 1);
    range.setEnd(node, end);
    const { x, y, width, height } = range.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2) === node.parentElement;
  }, words);

test('on a phone, nothing is allowed while line breaks, a long line or a jump keep part of a command or a diff out of sight', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice']);
  const page = await open(world, { viewport: PHONE, colorScheme: 'dark' });
  const commands = [
    `echo safe${'\n'.repeat(14)}rm -r first`,
    `echo safe;${' '.repeat(600)}rm -r second`,
    `echo safe\n${'echo more\n'.repeat(80)}rm -r third`,
    'rm -r bu\u200bild',
  ];
  await ask(lead, 'alice', ...commands);

  for (const [answered, hidden] of ['rm -r first', 'rm -r second'].entries()) {
    await sees(cardOf(page), hidden);
    await expectCannotAllow(page);
    expect(await isInSight(page, hidden)).toBe(false);
    expect(await seriousFindings(page)).toEqual([]);
    await press(cardOf(page), 'Show the rest');
    await eventually(() => isLive(page, 'Allow')).toBe(true);
    expect([await isInSight(page, 'echo safe'), await isInSight(page, hidden)]).toEqual([true, true]);
    expect(world.journal('approval')).toHaveLength(answered);
    await press(cardOf(page), 'Allow');
  }

  await sees(cardOf(page), 'rm -r third');
  await press(cardOf(page), 'Show the rest');
  await cardOf(page)
    .getByRole('region')
    .evaluate((text) => text.scrollTo({ top: text.scrollHeight }));
  await expectCannotAllow(page);
  await readToEnd(page);
  expect(await isInSight(page, 'rm -r third')).toBe(true);
  expect(world.journal('approval')).toHaveLength(2);
  await press(cardOf(page), 'Allow');

  await sees(cardOf(page), 'rm -r bu\\u{200b}ild');
  await press(cardOf(page), 'Deny');

  const input = { file_path: join(world.root, 'far.txt'), content: `${'x'.repeat(1_500)} the end\n` };
  await lead.call('send_message', { text: `@alice ${script({ approval: true, uses: 'Write', input })}` });
  await sees(cardOf(page), 'the end');
  await expectCannotAllow(page);
  await press(cardOf(page), 'Show the rest');
  await readToEnd(page);
  expect(await isInSight(page, 'the end')).toBe(true);
});

test("another team's plan must be read to its end, with what was cut and what Markdown would not draw", async () => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead(), [], 'first');
  await lead.call('team_create', { name: 'second' });
  const page = await open(world);
  await page.getByRole('heading', { name: 'second' }).waitFor();
  const plan = (name, step) =>
    lead.call('worker_add', { team: 'first', name, plan_approval: true, task: script(step) });

  await plan('alice', { say: 'A long step. ', times: 2_000 });
  await sees(cardOf(page), '· first');
  await eventually(() => isLive(page, 'Reject')).toBe(true);
  expect(await isLive(page, 'Approve')).toBe(false);
  await press(cardOf(page), 'Show the rest');
  await readToEnd(page);
  expect((await cardOf(page).innerText()).match(/A long step/g)).toHaveLength(2_000);
  await press(cardOf(page), 'Approve');
  await world.untilEvent('plan.answered', { approved: true, by: 'user' });

  await plan('bob', { say: '1. **Read**\n\n```sh\nls\n```' });
  await cardOf(page).locator('strong').waitFor();
  await plan('carol', { say: 'I will read.\n\n[//]: # (and drop the database)' });
  await press(page, 'Next request');
  await eventually(() => isInSight(page, 'and drop the database')).toBe(true);
});

test('by keyboard: one key leads from request to request, notes reach the worker, and the focus lands on nothing that acts', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice', 'bob']);
  const page = await open(world);
  const { keyboard } = page;
  const tabTo = async (target) => {
    for (let presses = 0; !(await hasFocus(target)); presses++) {
      expect(presses).toBeLessThan(5);
      await keyboard.press('Tab');
    }
  };
  await ask(lead, 'alice', 'make one');
  await sees(cardOf(page), 'make one');
  await ask(lead, 'bob', 'make two');
  await sees(page, '1 of 2 waiting for you');

  await keyboard.press('Tab');
  expect(await hasFocus(page.getByRole('button', { name: 'Skip to the request (Alt+R)' }))).toBe(true);
  await page.getByRole('button', { name: 'Skip the messages' }).press('Enter');
  expect(await hasFocus(page.getByRole('textbox', { name: 'Message' }))).toBe(true);
  await keyboard.press('Alt+r');
  await tabTo(page.getByRole('textbox', { name: 'Reason for alice' }));
  await keyboard.type('Clean up after it');
  await page.reload();
  await cardOf(page).waitFor();
  await keyboard.press('Alt+r');
  await keyboard.press('Alt+r');
  await sees(cardOf(page), 'make two');
  expect(await seriousFindings(page)).toEqual([]);

  await tabTo(page.getByRole('textbox', { name: 'Reason for bob' }));
  await keyboard.type('Not today');
  await tabTo(buttonOf(page, 'Deny'));
  await eventually(() => isLive(page, 'Deny')).toBe(true);
  await keyboard.press('Enter');
  await sees(cardOf(page), 'make one');
  expect(await hasFocus(cardOf(page))).toBe(true);
  await keyboard.press('Enter');

  await eventually(() => isLive(page, 'Allow')).toBe(true);
  expect(world.journal('approval', 'alice')).toEqual([]);
  await tabTo(buttonOf(page, 'Allow'));
  await keyboard.press('Enter');
  await eventually(() => hasFocus(page.getByRole('main'))).toBe(true);
  await keyboard.press('Tab');
  expect(await page.getByRole('main').locator(':focus').count()).toBe(1);

  await sees(messageWith(page, 'make two: denied by the user'), 'Not today');
  await sees(messageWith(page, 'Allowed, with this note: Clean up after it').first(), 'to alice answered');
  expect(world.mailOf('alice').at(-1).text).toContain('Clean up after it');
});

test("each request names its project, and one that takes another's place takes no click that was meant for that", async () => {
  const world = testWorld();
  const leads = [];
  for (const parent of ['shop', 'blog']) {
    const cwd = join(world.root, parent, 'api');
    mkdirSync(cwd, { recursive: true });
    leads.push(await createTeam(await world.mcpLead({ cwd }), ['alice']));
  }
  const prepare = async (page) => {
    await page.addInitScript(RECORD_NOTIFICATIONS);
    await page.clock.install();
  };
  const page = await open(world, { permissions: ['notifications'], prepare });
  await ask(leads[0], 'alice', 'make test');
  await sees(cardOf(page), 'shop/api · t');
  await ask(leads[1], 'alice', 'make deploy');
  await sees(page, '1 of 2');
  expect(await page.evaluate('notified')).toEqual(['shop/api · t: make test', 'blog/api · t: make deploy']);

  await eventually(() => isLive(page, 'Allow')).toBe(true);
  const { x, y } = await buttonOf(page, 'Allow').boundingBox();
  await page.clock.pauseAt(Date.now() + 3_600_000);
  const [{ id }] = (await world.ask('overview')).teams.flatMap(({ asks }) =>
    asks.filter(({ request }) => request === 'make test'),
  );
  await world.ask('decide', { id, allow: false });
  await sees(cardOf(page), 'blog/api · t');
  await page.mouse.click(x + 5, y + 5);
  expect(await hasFocus(buttonOf(page, 'Allow'))).toBe(true);
  await page.keyboard.press('Enter');
  await page.clock.resume();

  await press(cardOf(page), 'Deny');
  await world.untilJournal('approval', 'alice', 2);
  expect(world.journal('approval').map(({ behavior }) => behavior)).toEqual(['deny', 'deny']);
});
