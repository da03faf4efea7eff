import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { REQUEST_ID_HEADER } from '@teamd/shared/web';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { copyInstallation } from '../../support/installation.ts';
import { createTeam, script, testWorld, until, untilEnded } from '../../support/test-world.ts';
import { http, signIn, signInLink } from '../../support/web.ts';

async function takePort(port = 0) {
  const server = createServer().listen(port, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close());
  return server.address().port;
}

async function follow({ origin, headers }) {
  const socket = new WebSocket(`${origin}/api/changes`, { headers });
  onTestFinished(() => socket.terminate());
  const notices = [];
  socket.on('message', (data) => notices.push(JSON.parse(data)));
  await once(socket, 'open');
  return { socket, notices };
}

/** A desktop whose opener only notes its arguments. */
function desktopWorld(options = {}) {
  const world = testWorld({ ...options, env: { DISPLAY: ':99', TEAMD_WEB_AUTO_OPEN: '' } });
  const record = world.write(join(world.root, 'opened'), '');
  for (const name of ['xdg-open', 'open'])
    world.write(join(world.bin, name), `#!/bin/sh\necho "$@" >> ${record}\n`, 0o755);
  return { world, opened: () => readFileSync(record, 'utf8').split('\n').filter(Boolean) };
}

test('a link admits one browser, and only for a while', async () => {
  const world = testWorld();
  const page = await signIn(world);
  const refused = { status: 302, headers: expect.not.objectContaining({ 'set-cookie': expect.anything() }) };
  expect(await http(page.link)).toMatchObject(refused);
  expect(await http(`${page.origin}/sign-in`)).toMatchObject(refused);
  expect((await http(page.link, { headers: { cookie: page.cookie } })).headers.location).toBe(`/#key=${page.key}`);

  await world.teamd('stop');
  const dist = copyInstallation(world, { patch: [/LINK_MS=\s*[^,;]+/, 'LINK_MS=0'] });
  const { stdout } = await world.spawn(['ui', '--print'], { program: join(dist, 'teamd.cjs') }).ended;
  expect(await http(stdout.trim())).toMatchObject(refused);
});

test('bad requests get an error that names the cause, and a repeated request has one effect', async () => {
  const world = testWorld();
  const { id: team } = await (await world.mcpLead()).call('team_create', { name: 't' });
  const { origin, headers, post } = await signIn(world);
  const send = (body, more) =>
    http(`${origin}/api/send_message`, { method: 'POST', headers: { ...headers, ...more }, body });

  expect(await send('{')).toMatchObject({ status: 400, body: expect.stringContaining('not JSON') });
  expect(await send('{}')).toMatchObject({ status: 400, body: expect.stringContaining('text is required') });
  expect(await send('{}', { 'content-length': 9_000_000 })).toMatchObject({ status: 413 });
  expect((await http(`${origin}/..%2fdaemon.cjs`)).status).toBe(404);

  const { socket } = await follow({ origin, headers });
  socket.send('x'.repeat(1_000));
  await once(socket, 'close');

  const say = () => post('send_message', { team, text: '@lead once' }, { [REQUEST_ID_HEADER]: 'same' });
  expect((await say()).body).toBe((await say()).body);
  expect(await world.events('message.stored')).toHaveLength(1);
});

test('a taken port gives way to the next, and with none free the team works all the same', async () => {
  const taken = await takePort();
  const world = testWorld({ env: { TEAMD_WEB_PORT: String(taken) } });
  const port = Number(new URL(await signInLink(world)).port);
  expect(port).toBeGreaterThan(taken);
  expect(port).toBeLessThanOrEqual(taken + 12);

  // No port follows the last. It is busy either way: with this test, or with another run of it.
  await takePort(65_535).catch(() => {});
  const crowded = testWorld({ env: { TEAMD_WEB_PORT: '65535' } });
  const lead = await crowded.mcpLead();
  const created = await lead.call('team_create', { name: 't' });
  expect(created.web).toBeUndefined();
  expect(created.hint).toContain('Set web_port');
  expect(await crowded.teamd('ui')).toMatchObject({ status: 1, stderr: expect.stringContaining('no free port') });
  await crowded.teamd('say', '@lead hello');
  expect((await lead.call('inbox_read')).messages).toMatchObject([{ text: '@lead hello' }]);
});

test('after a crash the page is back at its port, and the browser is still signed in', async () => {
  const world = testWorld();
  const { origin, headers } = await signIn(world);
  const pid = world.daemonPid();
  process.kill(pid, 'SIGKILL');
  await untilEnded(pid);

  expect((await world.call('team_create', { name: 't' })).web.url).toBe(`${origin}/`);
  expect((await http(`${origin}/api/teams`, { headers })).status).toBe(200);
});

test('the first team_create opens the page through a private file, and `teamd ui` opens it again', async () => {
  const { world, opened } = desktopWorld();
  const lead = await world.mcpLead();
  await lead.call('team_create', { name: 'first' });
  await until('the opener', () => opened().length === 1);
  expect(opened()).toEqual([world.paths.signInPage]);
  expect(statSync(world.paths.signInPage).mode & 0o777).toBe(0o600);
  const page = () => readFileSync(world.paths.signInPage, 'utf8');
  const [, link] = /url=([^"]+)/.exec(page());
  expect((await http(link)).headers['set-cookie']).toHaveLength(1);

  await lead.call('team_create', { name: 'second' });
  expect(page()).toContain(link);
  expect((await world.teamd('ui')).stdout).toMatch(/^Opening http:\/\/127\.0\.0\.1:\d+\/ in your browser/);
  await until('the opener', () => opened().length === 2);
});

test('it does not open where a page is open, the setting is off, or there is no desktop', async () => {
  const { world } = desktopWorld();
  const hasOpened = () => statSync(world.paths.signInPage, { throwIfNoEntry: false }) !== undefined;
  const overSsh = { env: { SSH_CONNECTION: 'some' } };

  await world.call('team_create', { name: 'off' }, { env: { TEAMD_WEB_AUTO_OPEN: 'false' } });
  await world.call('team_create', { name: 'remote' }, overSsh);
  expect((await world.spawn(['ui'], overSsh).ended).stdout).toMatch(/no desktop[\s\S]*sign-in\?token=[\s\S]*ssh -L/);
  await follow(await signIn(world));
  await world.call('team_create', { name: 'watched' });
  expect(hasOpened()).toBe(false);
});

test('a page is told what has changed, and one that stops reading holds nothing up', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice']);
  const page = await signIn(world);
  const [reading, stalled] = [await follow(page), await follow(page)];
  stalled.socket.pause();

  const { message } = await lead.call('send_message', {
    text: `@alice ${script({ flood: 1_000, bytes: 10 }, { say: 'done' })}`,
  });
  const { messages } = await lead.call('inbox_read', { wait_seconds: 50 });
  expect(messages).toMatchObject([{ text: 'done' }]);
  await until('a notice of the reply', () =>
    reading.notices.some((notice) => notice.messages.includes(messages[0].id)),
  );
  expect(reading.notices.flatMap((notice) => notice.messages)).toContain(message.id);
  expect(reading.notices.length).toBeLessThan(1_000);
});
