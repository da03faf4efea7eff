import { expect, test } from 'vitest';
import { createTeam, script, testWorld, untilEnded } from '../../support/test-world.ts';
import {
  addHistory,
  chatOf,
  eventually,
  follow,
  memberRow,
  messageWith,
  press,
  sees,
  useBrowser,
} from '../support/browser.ts';

const open = useBrowser();

const textsIn = (page) => chatOf(page).locator('.markdown').allTextContents();
const composerOf = (page) => page.getByRole('textbox', { name: 'Message' });

test('a job shows live, with its delivery state, the tool at work, the reply and the cost', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice', 'bob']);
  const page = await open(world);
  await sees(page, 'No messages yet');

  const say = 'It is **done**, @bob:\n```js\nconst answer = 42;\n```';
  const steps = script({ write: 'a.txt', text: 'new line\n' }, { work: 'the output' }, { gate: 'go' }, { say });
  await lead.call('send_message', { text: `@alice Job ${steps}` });
  await lead.call('send_message', { text: '@user For nobody else' });
  await sees(messageWith(page, 'Job'), 'to alice seen');
  await eventually(() => memberRow(page, 'alice').innerText()).toMatch(/working · \d+s\s+Bash wait-for go/);
  await sees(messageWith(page, 'For nobody else'), 'to you seen');

  world.openGate('go');
  await sees(messageWith(page, 'Job'), 'to alice answered');
  const reply = page.locator('.message.reply');
  expect(await reply.locator('strong').innerText()).toBe('done');
  expect(await reply.locator('pre .hljs-keyword').innerText()).toBe('const');
  await eventually(() => memberRow(page, 'alice').innerText()).toMatch(/\$0\.\d\d\s+idle$/);
  const colourOf = (name) => name.evaluate((element) => getComputedStyle(element).color);
  const [alice, bob] = await Promise.all(
    ['alice', 'bob'].map((name) => colourOf(memberRow(page, name).locator('.name'))),
  );
  expect(await colourOf(reply.locator('.name'))).toBe(alice);
  expect(bob).not.toBe(alice);

  const transcript = page.getByRole('region', { name: 'Transcript of alice' });
  expect(await transcript.locator('.diff-code-insert').innerText()).toContain('+new line');
  const call = transcript.locator('.call', { hasText: 'the output' });
  await call.getByText('Bash').click();
  await sees(call, 'the output');

  await follow(messageWith(page, 'Job'), /to alice/);
  await sees(page.getByRole('region', { name: 'Diagnostics' }), /answered by m\d+/);
  await sees(page.getByRole('region', { name: 'Diagnostics' }), 'socket: ok');

  await press(messageWith(page, 'Job'), '@alice');
  await eventually(() => textsIn(page)).toEqual([expect.stringContaining('Job'), expect.stringContaining('It is')]);
  await follow(page, 'Show all');
  await messageWith(page, 'For nobody else').waitFor();
});

test('the composer completes names and writes as the user, and the lead hears with its next delivery', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.claudeLead(), ['alice', 'albert']);
  await lead.endTurn();
  const page = await open(world);

  await composerOf(page).fill('@nobody Hello');
  await page.keyboard.press('Enter');
  await sees(page.getByRole('alert'), /nobody/);
  expect(await composerOf(page).inputValue()).toBe('@nobody Hello');

  await composerOf(page).fill('');
  await page.keyboard.type('@a');
  expect(await page.getByRole('option').count()).toBe(3);
  await page.keyboard.press('ArrowUp');
  expect(await page.getByRole('option', { selected: true }).innerText()).toContain('all');
  await page.keyboard.type('li');
  await page.keyboard.press('Tab');
  await page.keyboard.type('First');
  await page.keyboard.press('Shift+Enter');
  await page.keyboard.insertText(script({ say: 'For the user' }));
  await page.keyboard.press('Enter');

  await sees(page.locator('.message.reply'), 'to you seen');
  expect(world.mailOf('alice')).toMatchObject([{ from: 'user', text: expect.stringMatching(/^@alice First\ndo:/) }]);
  expect(await composerOf(page).inputValue()).toBe('');
  expect(lead.wakes).toEqual([]);
  await world.teamd('say', '@lead Anything new?');
  await lead.untilMail('Anything new?');
  expect(lead.mail.map(({ from }) => from)).toEqual(['user', 'alice', 'user']);
});

test('after a crash it catches up with no gap or repeat, keeps a draft, and asks nothing while all is quiet', async () => {
  const world = testWorld();
  const { id, web } = await world.call('team_create', { name: 't' });
  const say = (text) => world.call('send_message', { text, mentions: 'lead' });
  await say('Before');
  const page = await open(world, { prepare: (page) => page.clock.install() });
  await messageWith(page, 'Before').waitFor();

  const pid = world.daemonPid();
  process.kill(pid, 'SIGKILL');
  await untilEnded(pid);
  await sees(page.getByRole('alert'), 'and this page then catches up');
  await composerOf(page).fill('@lead Draft');
  await page.keyboard.press('Enter');
  await sees(page.getByRole('alert'), 'and try again');
  addHistory(world, id, 3);
  expect(await world.ask('status').catch(() => 'down')).toBe('down');
  expect((await world.call('team_create', { name: 't' })).web).toEqual(web);
  await say('After');

  await messageWith(page, 'After').waitFor();
  await composerOf(page).press('Enter');
  await eventually(() => textsIn(page)).toEqual(['Before', 'Old 1', 'Old 2', 'Old 3', 'After', '@lead Draft']);
  expect(await page.getByRole('alert').count()).toBe(0);

  // What the last notice set off may still be under way, but ten minutes must add nothing of their own.
  await eventually(async () => {
    const before = page.requests.length;
    await page.clock.runFor('10:00');
    await page.evaluate('fetch("/icon.svg")');
    return page.requests.length - before;
  }).toBe(1);
});

test('with 100,000 messages it reads one page, draws what is in sight, scrolls back and finds an old one', async () => {
  const world = testWorld();
  const { id } = await world.call('team_create', { name: 't' });
  await world.teamd('stop');
  addHistory(world, id, 100_000);
  const page = await open(world);
  const isInSight = (text) =>
    chatOf(page).evaluate((list, text) => {
      const row = [...list.querySelectorAll('.markdown')].find(({ textContent }) => textContent === text);
      const [inner, outer] = [row?.getBoundingClientRect(), list.getBoundingClientRect()];
      return inner?.top >= outer.top && inner.bottom <= outer.bottom;
    }, text);
  const numbers = async () => (await textsIn(page)).map((text) => Number(text.slice(4)));

  await eventually(() => isInSight('Old 100000')).toBe(true);
  expect(page.requests.filter((url) => url.endsWith('/api/chat'))).toHaveLength(1);

  await chatOf(page).hover();
  await eventually(async () => {
    await page.mouse.wheel(0, -900);
    return (await numbers())[0];
  }).toBeLessThan(99_850);
  const drawn = await numbers();
  expect(drawn).toEqual(drawn.map((_, index) => drawn[0] + index));
  expect(drawn.length).toBeLessThan(50);

  await page.getByRole('searchbox').fill('old 31415');
  await follow(page.getByRole('region', { name: 'Search results' }), /Old 31415/);
  await eventually(() => isInSight('Old 31415')).toBe(true);
  await world.call('send_message', { text: 'Newest', mentions: 'lead' });
  await eventually(() => isInSight('Old 31416')).toBe(true);
  await press(page, 'Latest');
  await eventually(() => isInSight('Newest')).toBe(true);

  await page.setViewportSize({ width: 1360, height: 1_000 });
  for (let index = 1; index <= 250; index++) await world.ask('send_message', { text: `@lead ${index}` });
  await eventually(() => isInSight('@lead 250')).toBe(true);
});
