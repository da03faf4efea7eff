import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CHANGES_PROTOCOL, KEY_HEADER, PAGE_OPERATIONS } from '@teamd/shared/web';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { createTeam, script, testWorld } from '../../support/test-world.ts';
import { http, signIn, signInLink } from '../../support/web.ts';
import { DIST } from '../../support/world.ts';

async function follow({ origin, headers }, protocols = []) {
  const socket = new WebSocket(`${origin}/api/changes`, protocols, { headers });
  onTestFinished(() => socket.terminate());
  const notices = [];
  socket.on('message', (data) => notices.push(JSON.parse(data)));
  await once(socket, 'open');
  return { socket, notices };
}

test('every /api route answers 401 without both the cookie and the key of one sign-in', async () => {
  const world = testWorld();
  const { web } = await (await world.mcpLead()).call('team_create', { name: 't' });
  expect(web.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);

  const link = await signInLink(world);
  const { status, headers } = await http(link);
  expect(status).toBe(302);
  expect(headers['set-cookie'][0]).toMatch(/HttpOnly; SameSite=Strict/);
  const cookie = headers['set-cookie'][0].split(';')[0];
  const key = headers.location.split('#key=')[1];
  const otherKey = (await signIn(world)).key;

  const routes = [
    ['GET', 'teams'],
    ['GET', 'changes'],
    ['GET', 'nothing'],
    ...PAGE_OPERATIONS.map((name) => ['POST', name]),
  ];
  for (const [method, name] of routes) {
    for (const headers of [{}, { cookie }, { [KEY_HEADER]: key }, { cookie, [KEY_HEADER]: otherKey }]) {
      expect([name, (await http(`${web.url}api/${name}`, { method, headers })).status]).toEqual([name, 401]);
    }
  }
  const withCookie = { origin: web.url.slice(0, -1), headers: { cookie } };
  for (const protocols of [[], [CHANGES_PROTOCOL], [CHANGES_PROTOCOL, otherKey]])
    await expect(follow(withCookie, protocols)).rejects.toThrow('401');
  expect((await follow(withCookie, [CHANGES_PROTOCOL, key])).socket.protocol).toBe(CHANGES_PROTOCOL);
  const teams = await http(`${web.url}api/teams`, { headers: { cookie, [KEY_HEADER]: key } });
  expect(JSON.parse(teams.body).teams).toMatchObject([{ name: 't' }]);
});

test('the cookie alone, which a browser also sends to other ports, changes nothing', async () => {
  const world = testWorld();
  const { id } = await world.call('team_create', { name: 't' });
  const page = await signIn(world);
  const stop = (headers) => http(`${page.origin}/api/team_stop`, { method: 'POST', headers, body: `{"team":"${id}"}` });

  expect((await stop({ cookie: page.cookie })).status).toBe(401);
  expect((await stop({ ...page.headers, cookie: (await signIn(world)).cookie })).status).toBe(401);
  expect(await world.events('team.stopped')).toEqual([]);
  expect((await stop(page.headers)).status).toBe(200);
  for (const name of ['worker_add', 'run_agent', 'gates_accept', 'web_link']) {
    expect((await page.post(name)).status).toBe(404);
  }
});

test('a foreign Host or Origin is refused, and the other port of an ssh forward is not', async () => {
  const world = testWorld();
  const { origin, headers: pass } = await signIn(world);
  const statusWith = async (headers, path = '/api/teams') =>
    (await http(`${origin}${path}`, { headers: { ...pass, ...headers } })).status;

  for (const headers of [
    { host: 'example.test' },
    { host: '127.0.0.1.example.test' },
    { origin: 'http://example.test' },
    { origin: 'null' },
    { origin: 'http://127.0.0.1:1' },
    { 'sec-fetch-site': 'same-site' },
  ]) {
    expect([headers, await statusWith(headers)]).toEqual([headers, 403]);
  }
  expect(await statusWith({ host: 'example.test' }, '/')).toBe(403);
  const socket = new WebSocket(`${origin}/api/changes`, { headers: pass, origin: 'http://example.test' });
  await expect(once(socket, 'open')).rejects.toThrow('403');
  expect(await statusWith({ host: 'localhost:9000', origin: 'http://localhost:9000' })).toBe(200);
});

test('no secret is in a tool result, a log or the store, and no agent can get a link', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice']);
  const { link, cookie, key, post } = await signIn(world);
  const resumed = await lead.call('team_create', { name: 't' });
  await post('send_message', {
    team: resumed.id,
    text: `@alice ${script({ node: [join(DIST, 'teamd.cjs'), 'ui', '--print'] })}`,
  });

  expect(await world.untilJournal('node', 'alice')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('A worker cannot sign in'),
  });
  await world.untilEvent('turn.ended');
  await expect(lead.call('web_link')).rejects.toThrow(/web_link/);
  const files = readdirSync(world.paths.home, { recursive: true, withFileTypes: true }).filter((one) => one.isFile());
  const kept = JSON.stringify(resumed) + files.map((one) => readFileSync(join(one.parentPath, one.name), 'latin1'));
  for (const secret of [link.split('=')[1], cookie.split('=')[1], key]) expect(kept.includes(secret)).toBe(false);
});
