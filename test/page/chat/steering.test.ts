import { expect, test } from 'vitest';
import { createTeam, script, testWorld, until } from '../../support/test-world.ts';
import { eventually, follow, memberRow, messageWith, press, sees, useBrowser } from '../support/browser.ts';

const open = useBrowser();

const cardWith = (page, hasText) =>
  page.getByRole('region', { name: 'Waiting for you' }).getByRole('article').filter({ hasText });

const RECORD_NOTIFICATIONS = `window.notified = [];
  window.Notification = class extends Notification {
    constructor(title, options) { super(title, options); notified.push(title + ' | ' + options.body); }
  }`;

test('an approval stands out, and takes Deny, Allow and Always', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice']);
  const prepare = (page) => page.addInitScript(RECORD_NOTIFICATIONS);
  const page = await open(world, { permissions: ['notifications'], prepare });
  const commands = ['rm -r build', 'make once', 'make often', 'make often'];
  await lead.call('send_message', { text: `@alice ${script(...commands.map((approval) => ({ approval })))}` });

  await sees(cardWith(page, 'rm -r build'), 'alice asks to run a command');
  await eventually(() => page.title()).toBe('(1) alice needs you · t · teamd');
  expect(await page.evaluate('notified')).toEqual([
    expect.stringMatching(/^alice asks to run a command \| .+ · t: rm -r build$/),
  ]);
  await page.getByRole('textbox', { name: 'Reason for alice' }).fill('It is in use');
  await press(cardWith(page, 'rm -r build'), 'Deny');
  await press(cardWith(page, 'make once'), 'Allow');
  await press(cardWith(page, 'make often'), 'Always');

  await world.untilJournal('approval', 'alice', 4);
  expect(world.journal('approval').map(({ behavior }) => behavior)).toEqual(['deny', 'allow', 'allow', 'allow']);
  expect(world.journal('approval')[0].message).toContain('It is in use');
  await messageWith(page, 'rm -r build: denied by the user').waitFor();
  await eventually(() => page.title()).toBe('t · teamd');
});

test('the person interrupts, pauses, resumes and removes a worker, stops the team, and reads it once archived', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice', 'bob']);
  const page = await open(world);
  const stateOf = (name) => eventually(() => memberRow(page, name).locator('.state').innerText());
  await memberRow(page, 'alice').click();

  await lead.call('send_message', { text: `@alice ${script({ gate: 'never' })}` });
  await world.untilAtGate('alice');
  await press(page, 'Interrupt');
  await sees(page, 'Turn interrupted');
  await press(page, 'Pause');
  await stateOf('alice').toBe('paused');
  await lead.call('send_message', { text: '@alice Held back' });
  await sees(messageWith(page, 'Held back').first(), 'to alice queued');
  await press(page, 'Resume');
  await sees(messageWith(page, 'Held back').first(), 'to alice answered');

  await press(page, 'Stop team');
  await sees(page, 'You stopped the team');
  await until('the workers to end', () => world.workerProcesses().length === 0);
  await press(page, 'Resume team');
  await stateOf('bob').not.toBe('paused');

  page.once('dialog', (dialog) => dialog.accept());
  await press(page, 'Remove');
  await eventually(() => memberRow(page, 'alice').innerText()).toContain('removed');

  await lead.call('team_delete', { name: 't' });
  await sees(page, '1 archived');
  await follow(page, /^alice/);
  await sees(page.getByRole('region', { name: 'Transcript of alice' }), 'Removed');
  expect(await page.getByRole('textbox', { name: 'Message' }).count()).toBe(0);
});
