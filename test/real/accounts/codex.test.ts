// Codex's ChatGPT login, with made-up tokens and a scripted server that renews them.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { until } from '../../support/until.ts';
import { realWorld } from '../support/real-world.ts';
import { dispatch, workerOf } from '../support/team.ts';
import { codexLead, startTeam, worldFor } from '../support/terminal-lead.ts';
import { appendToCodex, codex } from '../support/vendors/codex.ts';

function tokenOf(name: string): string {
  const claims = { chatgpt_plan_type: 'plus', chatgpt_account_id: 'made-up', chatgpt_user_id: 'pat' };
  const payload = { name, exp: 4e9, email: 'pat@example.com', 'https://api.openai.com/auth': claims };
  return [{ alg: 'none' }, payload, 'x']
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');
}

function logIn(world, name: string) {
  const tokens = { id_token: tokenOf(name), access_token: tokenOf(name), refresh_token: name, account_id: 'made-up' };
  world.write(join(world.home, '.codex/auth.json'), { auth_mode: 'chatgpt', tokens, last_refresh: new Date() });
}

/** Stands in for the vendor's servers that know accounts. Each token that it is asked to renew has been used. */
async function startAccountServer() {
  const state = { isDown: false, onRenewal: () => {} };
  // Codex insists on an HTTPS origin, and does not use it for the scripted provider.
  const routing = { workspace_backend_origin: 'https://127.0.0.1', account_routing_override: 'NO_CONSTRAINT' };
  const server = createServer(({ url }, response) => {
    const answer = (status: number, body = {}) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    if (state.isDown) return answer(503);
    if (url.endsWith('/accounts/check')) return answer(200, { accounts: [{ id: 'made-up', ...routing }] });
    if (url !== '/renew') return answer(404);
    state.onRenewal();
    return answer(401, { error: { code: 'refresh_token_reused', message: 'Already used' } });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return Object.assign(state, { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` });
}

async function subscribedWorld() {
  const world = Object.assign(await realWorld(), { accounts: await startAccountServer() });
  world.env.CODEX_REFRESH_TOKEN_URL_OVERRIDE = `${world.accounts.url}/renew`;
  appendToCodex(world, `chatgpt_base_url = "${world.accounts.url}/backend-api"`);
  codex.setUp(world);
  appendToCodex(world, 'requires_openai_auth = true');
  logIn(world, 'first');
  return world;
}

test('a worker pays with the ChatGPT login although there are keys in the environment', async () => {
  const world = await subscribedWorld();
  Object.assign(world.env, { OPENAI_API_KEY: 'sk-made-up', CODEX_API_KEY: 'sk-made-up-too' });
  await workerOf(world, { adapter: 'codex' });
  expect((await dispatch(world, 'Go')).headers.authorization).toBe(`Bearer ${tokenOf('first')}`);
  expect((await world.call('worker_list')).workers).toMatchObject([{ pays_with: 'subscription (ChatGPT plus)' }]);
});

test('the lead is told that the limit is near, and that credits are being spent', async () => {
  const world = await subscribedWorld();
  await workerOf(world, { adapter: 'codex' });
  const reset = Math.floor(Date.now() / 1000) + 3600;
  for (const percent of [50, 85, 90, 100, 100]) {
    const fields = {
      'primary-used-percent': percent,
      'primary-window-minutes': 300,
      'primary-reset-at': reset,
      'credits-has-credits': true,
      'credits-unlimited': false,
    };
    const headers = Object.fromEntries(Object.entries(fields).map(([name, value]) => [`x-codex-${name}`, `${value}`]));
    (await dispatch(world, 'Go')).answer({ text: 'Done', headers });
    await world.worker('alice', ({ activity }) => activity === 'idle');
  }
  const { messages } = await world.call('inbox_read');
  expect(messages.filter(({ from }) => from === 'system').map(({ text }) => text)).toEqual([
    expect.stringMatching(/5 hour limit of codex's subscription \(ChatGPT plus\) is near: 85%/),
    expect.stringMatching(/paid extra usage/),
  ]);
});

test('a worker that loses the race to renew the token goes on with the new one', async () => {
  const world = await subscribedWorld();
  // The winner saves the new token after this process has looked for one.
  world.accounts.onRenewal = () => logIn(world, 'second');
  const alice = await workerOf(world, { adapter: 'codex' });
  const { pid } = await world.worker('alice');
  const isRenewed = ({ headers }) => headers.authorization === `Bearer ${tokenOf('second')}`;
  alice.follow((request) => (isRenewed(request) ? { text: 'Done' } : { status: 401 }));
  await world.call('send_message', { text: '@alice Go' });
  expect(await world.nextMail()).toMatchObject({ from: 'alice', text: 'Done' });
  expect((await world.worker('alice')).pid).not.toBe(pid);
});

test("a worker that wakes while the vendor's servers are down waits for them", async () => {
  const world = await subscribedWorld();
  const alice = await workerOf(world, { adapter: 'codex' });
  await world.teamd('stop');
  world.accounts.isDown = true;
  await world.call('send_message', { text: '@alice Go' });
  await until('alice to back off', async () => (await world.teamd('logs')).includes('worker.backed_off'));
  world.accounts.isDown = false;
  await alice.answer({ text: 'Done' });
  expect(await world.nextMail()).toMatchObject({ from: 'alice', text: 'Done' });
});

test("a Codex lead passes on the variables of a cloud provider and of the user's certificates", async () => {
  const world = await worldFor(codexLead);
  const passed = { AWS_PROFILE: 'work', CLOUD_ML_REGION: 'global', SSL_CERT_DIR: '/etc/ssl/certs' };
  Object.assign(world.env, passed);
  await startTeam(world, await codexLead.start(world));
  const { pid } = await world.worker('alice');
  const variables = world.read(`/proc/${pid}/environ`).split('\0');
  expect(variables).toEqual(expect.arrayContaining(Object.entries(passed).map((entry) => entry.join('='))));
});
