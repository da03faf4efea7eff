import { expect, test } from 'vitest';
import { createTeam, script, testWorld, untilEnded } from '../../support/test-world.ts';
import {
  chatOf,
  eventually,
  follow,
  messageWith,
  PHONE,
  press,
  sees,
  seriousFindings,
  useBrowser,
} from '../support/browser.ts';

const open = useBrowser();

const composerOf = (page) => page.getByRole('textbox', { name: 'Message' });
const sentIn = async (world) =>
  (await world.ask('chat')).messages
    .filter(({ from }) => from === 'user')
    .map(({ text, to }) => `${to.find(({ copy }) => !copy).name}: ${text}`);

async function write(page, text) {
  await composerOf(page).pressSequentially(text);
  await page.keyboard.press('Enter');
}

/** Holds every send until the function that it returns is called. */
async function holdSends(page) {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route('**/api/send_message', (route) => released.then(() => route.continue()));
  return release;
}

test('messages that are written before the first has gone arrive once each and in order, and a failed one is kept', async () => {
  const world = testWorld();
  await createTeam(await world.mcpLead(), ['alice', 'bob']);
  const page = await open(world, { viewport: PHONE });
  const release = await holdSends(page);
  for (const text of ['@alice One', '@bob Two', '@nobody Three', '@alice Four']) await write(page, text);
  await composerOf(page).fill('Half a thought');
  release();

  await sees(page.getByRole('alert'), /no member "nobody"/);
  expect(await sentIn(world)).toEqual(['alice: @alice One', 'bob: @bob Two']);
  await page.reload();
  await sees(page.getByRole('list', { name: 'Not yet sent' }), '@alice Four');
  expect(await composerOf(page).inputValue()).toBe('Half a thought');
  expect(await seriousFindings(page)).toEqual([]);

  await composerOf(page).fill('');
  await press(page, 'Edit');
  expect(await composerOf(page).inputValue()).toBe('@nobody Three');
  await eventually(() => sentIn(world)).toEqual(['alice: @alice One', 'bob: @bob Two', 'alice: @alice Four']);
});

test.each(['at once', 'after a reload'])('a message whose answer was lost is not sent twice: %s', async (when) => {
  const world = testWorld();
  await createTeam(await world.mcpLead(), ['alice']);
  const page = await open(world);
  await page.route('**/api/send_message', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await write(page, '@alice Once');
  await sees(page.getByRole('status'), 'Send it again');
  if (when === 'after a reload') await page.reload();
  await composerOf(page).press('Enter');
  await write(page, '@alice Next');
  await eventually(() => sentIn(world)).toEqual(['alice: @alice Once', 'alice: @alice Next']);
});

test("with the filter on, a package's name is no address, and a message to another says where it went", async () => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice', 'bob']);
  await lead.call('send_message', { text: '@alice Hello' });
  const page = await open(world);
  await press(chatOf(page).getByRole('article').first(), '@alice');
  await sees(page, 'Only messages from or to');

  await write(page, '@types/node is missing');
  await write(page, '@bob Yours');
  await sees(page.getByRole('status'), 'Sent to bob, outside this filter.');
  expect(await sentIn(world)).toEqual(['alice: @types/node is missing', 'bob: @bob Yours']);
  await follow(page, 'Show it');
  await sees(messageWith(page, '@bob Yours').first(), 'to bob');
});

test("the chat and the search show a task without the instructions for its worker's model", async () => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice']);
  await lead.call('task_create', { title: 'Sweep', body: script({ gate: 'never' }), assignee: 'alice' });
  await world.untilAtGate('alice');
  const page = await open(world);
  expect(await messageWith(page, 'Task t1: Sweep').innerText()).not.toContain('task_update');
  await page.getByRole('searchbox').fill('task_update');
  await sees(page, 'Nothing found');

  expect(world.mailOf('alice')[0].text).toContain('call task_update with id');
  const exported = async (...flags) => (await world.teamd('export', ...flags)).stdout;
  expect(await exported()).toMatch(/```\nTask t1: Sweep\n\n.*\n```/);
  expect(await exported('--format', 'jsonl')).toContain('call task_update with id');
});

test('an error goes when teamd is back, or when the person goes elsewhere', async () => {
  const world = testWorld();
  await world.call('team_create', { name: 't' });
  const page = await open(world);
  const toast = page.locator('.remark');
  await sees(page, 'No messages yet');

  const pid = world.daemonPid();
  process.kill(pid, 'SIGKILL');
  await untilEnded(pid);
  await press(page, 'Stop team');
  await sees(toast, 'teamd is not running');
  await world.teamd('start');
  await toast.waitFor({ state: 'detached' });

  const error = { code: 'conflict', message: 'Not now.' };
  await page.route('**/api/team_stop', (route) => route.fulfill({ status: 409, json: { error } }));
  await press(page, 'Stop team');
  await sees(toast, 'Not now.');
  await follow(page, 'Timeline');
  await toast.waitFor({ state: 'detached' });
});
