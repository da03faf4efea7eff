import { once } from 'node:events';
import { createServer as createSite } from 'node:http';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { createTeam, script, testWorld } from '../../support/test-world.ts';
import { http, signInLink } from '../../support/web.ts';
import { chatOf, messageWith, sees, useBrowser } from '../support/browser.ts';

const open = useBrowser();

test('the page shows nothing until a link has signed the browser in, and the link serves no second browser', async () => {
  const world = testWorld();
  const { web } = await world.call('team_create', { name: 'private' });
  const page = await open(world, { url: web.url });
  await sees(page, 'Sign in from your terminal');
  expect(await page.content()).not.toContain('private');

  const link = await signInLink(world);
  const otherTab = await page.context().newPage();
  await otherTab.goto(link);
  for (const tab of [otherTab, page]) await tab.getByRole('heading', { name: 'private' }).waitFor();
  expect(otherTab.url()).not.toMatch(/token|key/);
  await page.reload();
  await page.getByRole('heading', { name: 'private' }).waitFor();

  await sees(await open(world, { url: link }), 'That link has expired or was used');
  await page.context().clearCookies();
  await page.reload();
  await sees(page, 'Sign in from your terminal');
});

test('what the browser sends to a dev server on another port opens neither the teams nor the changes', async () => {
  const world = testWorld();
  await world.call('team_create', { name: 'private' });
  const page = await open(world);
  await page.getByRole('heading', { name: 'private' }).waitFor();
  const { origin } = new URL(page.url());
  const site = createSite((_, response) => response.end('A dev server')).listen(0, '127.0.0.1');
  onTestFinished(() => site.close());
  await once(site, 'listening');

  const [[visit]] = await Promise.all([once(site, 'request'), page.goto(`http://127.0.0.1:${site.address().port}/`)]);
  const headers = { cookie: visit.headers.cookie };
  expect(headers.cookie).toMatch(/^teamd-/);
  expect(await page.evaluate('localStorage.length')).toBe(0);
  expect((await http(`${origin}/api/teams`, { headers })).status).toBe(401);
  await expect(once(new WebSocket(`${origin}/api/changes`, { headers }), 'open')).rejects.toThrow('401');
});

test('the file that a desktop is given signs the browser in', async () => {
  const world = testWorld({ env: { DISPLAY: ':99' } });
  for (const name of ['xdg-open', 'open']) world.write(join(world.bin, name), '#!/bin/sh\n', 0o755);
  await world.teamd('ui');
  await sees(await open(world, { url: pathToFileURL(world.paths.signInPage).href }), 'No team yet');
});

test('it works through a forward from another port', async () => {
  const world = testWorld();
  await createTeam(await world.mcpLead());
  const url = new URL(await signInLink(world));
  const port = Number(url.port);
  const forward = createServer((near) => {
    const far = connect(port, '127.0.0.1');
    for (const socket of [near, far]) socket.on('error', () => {});
    near.pipe(far).pipe(near);
  }).listen(0, '127.0.0.1');
  onTestFinished(() => forward.close());
  await once(forward, 'listening');
  url.host = `localhost:${forward.address().port}`;

  const page = await open(world, { url: url.href });
  await page.getByRole('textbox', { name: 'Message' }).fill('@lead From afar');
  await page.keyboard.press('Enter');
  await messageWith(page, 'From afar').waitFor();
});

test("agents' text runs no script and loads nothing, and the policy would stop it if it tried", async () => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice']);
  const page = await open(world);
  // The page's own server under another name is another host to the browser.
  const { origin } = new URL(page.url());
  const elsewhere = `${origin.replace('127.0.0.1', 'localhost')}/icon.svg`;
  const html = `<script>window.ran = 1</script> <img src="${elsewhere}" onerror="window.ran = 1">`;
  const text = [html, `![pixel](${elsewhere})`, '[run](javascript:window.ran=1)', '\u202eturned \u001b[31mred'].join(
    '\n\n',
  );
  await lead.call('send_message', { text: `@user ${'>'.repeat(5_000)} deep\n\n${'>'.repeat(900)}` });
  await lead.call('task_create', { title: html, body: 'Wait', assignee: 'lead' });
  await lead.call('send_message', { text: `@alice ${script({ work: html }, { say: text })}` });

  const reply = messageWith(page, '[image: pixel]').last();
  await page.locator('.message.reply').waitFor();
  expect(await reply.innerText()).toContain('<script>window.ran = 1</script>');
  expect(await reply.innerText()).toContain('\\u202eturned \\u001b[31mred');
  expect(await chatOf(page).locator('img, script, [href^="javascript"]').count()).toBe(0);
  await page.locator('.call summary').click();
  await sees(page.locator('.call'), html);
  await page.getByRole('link', { name: /^Board/ }).click();
  await sees(page.getByRole('region', { name: 'Board' }), html);
  expect(page.requests.filter((url) => !url.startsWith(origin))).toEqual([]);

  const blocked = await page.evaluate(`new Promise((resolve) => {
    const directives = new Set();
    addEventListener('securitypolicyviolation', ({ effectiveDirective }) => {
      if (directives.add(effectiveDirective).size === 2) resolve([...directives].sort());
    });
    document.body.insertAdjacentHTML('beforeend', ${JSON.stringify(html)});
  })`);
  expect(blocked).toEqual(['img-src', 'script-src-attr']);
  expect(await page.evaluate('window.ran')).toBeUndefined();
});
