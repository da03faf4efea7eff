// Claude Code's logins and plans, with made-up keys and tokens.
import { cpSync, mkdirSync, renameSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { API_KEY, realWorld } from '../support/real-world.ts';
import { playTurn, startSession } from '../support/session.ts';
import {
  addWorker,
  bash,
  bodiesIn,
  createTeam,
  dispatch,
  transcriptsOf,
  untilSaved,
  workerOf,
} from '../support/team.ts';

const TOKEN = 'sk-ant-oat01-made-up';
const SUBSCRIPTION = 'subscription (Claude Max)';
const loginOf = ({ headers }) => headers['x-api-key'] ?? headers.authorization;
const paysWith = async (world) => (await world.call('worker_list')).workers[0].pays_with;

function changeState(world, changes) {
  const path = join(world.home, '.claude.json');
  world.write(path, { ...JSON.parse(world.read(path)), ...changes });
}

const declineKey = (world) =>
  changeState(world, { customApiKeyResponses: { approved: [], rejected: [API_KEY.slice(-20)] } });

/** The user has a subscription, and also an API key in the environment. */
async function subscribedWorld() {
  const world = await realWorld();
  const scopes = ['user:inference', 'user:profile'];
  world.write(join(world.home, '.claude/.credentials.json'), {
    claudeAiOauth: {
      accessToken: TOKEN,
      refreshToken: 'x',
      expiresAt: Date.now() + 1e10,
      scopes,
      subscriptionType: 'max',
    },
  });
  return world;
}

async function loginCheck(world, prefix = []) {
  const [command, ...args] = [...prefix, process.execPath, join(world.dist, 'teamd.cjs'), 'doctor', '--json'];
  const { stdout } = await world.run(command, args, { reject: false });
  return JSON.parse(stdout).checks.find(({ name }) => name === 'login claude-code');
}

const limitHeaders = (fields) =>
  Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [`anthropic-ratelimit-unified-${name}`, `${value}`]),
  );

test.each([
  ['approved', API_KEY, 'API key (ANTHROPIC_API_KEY)'],
  ['declined', `Bearer ${TOKEN}`, SUBSCRIPTION],
  ['declined, and is in the settings', `Bearer ${TOKEN}`, SUBSCRIPTION],
])('with a key that was %s, a worker pays as its lead does', async (answer, login, shown) => {
  const world = await subscribedWorld();
  if (answer.startsWith('declined')) declineKey(world);
  if (answer.endsWith('settings')) {
    world.write(join(world.home, '.claude/settings.json'), { env: { ANTHROPIC_API_KEY: API_KEY } });
    world.env.ANTHROPIC_API_KEY = undefined;
  }
  await world.teamd('install', 'claude', '--trust');
  const lead = await world.startLead();
  const steps = [createTeam(), addWorker('alice', { task: 'Go', isolation: 'worktree' }), { team: 'worker_list' }];
  const last = await lead.turn('Start a team', steps);
  expect([loginOf(last), loginOf(await world.model.agent('alice').next())]).toEqual([login, login]);
  expect(last.fresh).toContain(`"pays_with":"${shown}"`);
  expect(await loginCheck(world)).toMatchObject({ status: 'ok', detail: expect.stringContaining(shown) });
});

test('a conversation that began on a key goes on under the subscription once the key is declined', async () => {
  const world = await subscribedWorld();
  await workerOf(world);
  (await dispatch(world, 'First')).answer({ text: 'Paid by the key' });
  await untilSaved(world, 'Paid by the key');
  await world.teamd('stop');
  declineKey(world);
  const request = await dispatch(world, 'Second');
  expect([loginOf(request), await paysWith(world)]).toEqual([`Bearer ${TOKEN}`, SUBSCRIPTION]);
  expect(request.history).toContain('Paid by the key');
});

test('with only a declined key, nothing is billed and doctor says to log in', async () => {
  const world = await realWorld();
  declineKey(world);
  const alice = await workerOf(world, { task: 'Go' });
  expect((await world.nextMail()).text).toContain('is not logged in');
  expect(alice.requests).toEqual([]);
  expect(await loginCheck(world)).toMatchObject({ status: 'warning', fix: expect.stringContaining('/login') });
});

test("under a lead that an app hosts, a worker has the user's own login", async () => {
  const world = await subscribedWorld();
  world.write(join(world.home, '.claude/settings.json'), { env: { ANTHROPIC_BASE_URL: world.model.url } });
  Object.assign(world.env, {
    ANTHROPIC_API_KEY: undefined,
    ANTHROPIC_BASE_URL: `${world.model.url}/gateway-of-the-app`,
    CLAUDE_CODE_PROVIDER_MANAGED_BY_HOST: '1',
    CLAUDE_CODE_SDK_HAS_OAUTH_REFRESH: '1',
    CLAUDE_CODE_OAUTH_TOKEN: 'token-of-the-app',
  });
  await workerOf(world);
  expect(loginOf(await dispatch(world, 'Go'))).toBe(`Bearer ${TOKEN}`);
});

test('the lead is told once that the limit is near, and once that paid extra usage has begun', async () => {
  const world = await subscribedWorld();
  declineKey(world);
  await workerOf(world);
  await world.call('worker_add', { name: 'bob' });
  const reset = Math.floor(Date.now() / 1000) + 3600;
  const window = { 'representative-claim': 'five_hour', reset };
  const near = { status: 'allowed_warning', '5h-utilization': 0.92, '5h-reset': reset, '5h-surpassed-threshold': 0.9 };
  for (const fields of [near, { status: 'rejected', 'overage-status': 'allowed' }]) {
    for (const name of ['alice', 'bob']) {
      await world.call('send_message', { text: `@${name} Go` });
      await world.model.agent(name).answer({ text: 'Done', headers: limitHeaders({ ...window, ...fields }) });
      await world.worker(name, ({ activity }) => activity === 'idle');
    }
  }
  const { messages } = await world.call('inbox_read');
  expect(messages.filter(({ from }) => from === 'system').map(({ text }) => text)).toEqual([
    expect.stringMatching(/five hour limit of claude-code's subscription \(Claude Max\) is near: 92%/),
    expect.stringMatching(/paid extra usage/),
  ]);
});

test("a subscription's plain 429 is a throttle, although the CLI calls it rejected", async () => {
  const world = await subscribedWorld();
  declineKey(world);
  world.env.CLAUDE_CODE_MAX_RETRIES = '1';
  const { model, send, next } = await startSession('claude-code', world);
  model.follow(() => ({ status: 429, type: 'rate_limit_error' }));
  send('Go');
  await next('throttled');
  expect((await next('turn_ended')).result).toMatchObject({ cause: 'overloaded' });
});

test("missing credentials of a cloud provider are a login's failure", async () => {
  const world = await realWorld();
  Object.assign(world.env, {
    CLAUDE_CODE_USE_BEDROCK: '1',
    ANTHROPIC_BEDROCK_BASE_URL: world.model.url,
    AWS_REGION: 'us-east-1',
    AWS_EC2_METADATA_DISABLED: 'true',
  });
  await workerOf(world, { task: 'Go' });
  expect((await world.nextMail()).text).toMatch(/login was refused.*AWS credentials/s);
  expect(await paysWith(world)).toBe('provider (bedrock)');
});

test('a conversation that is stored twice is not given up', async () => {
  const world = await realWorld();
  await workerOf(world);
  (await dispatch(world, 'First')).answer({ text: 'Worth keeping' });
  await world.nextMail();
  await untilSaved(world, 'Worth keeping');
  await world.teamd('stop');
  const [saved] = transcriptsOf(world);
  const [moved, copy] = ['moved', 'copy'].map((name) => join(dirname(saved), '..', name, basename(saved)));
  for (const path of [moved, copy]) mkdirSync(dirname(path));
  cpSync(saved, copy);
  renameSync(saved, moved);

  await world.call('send_message', { text: '@alice Second' });
  expect((await world.nextMail()).text).toContain('stored twice');
  renameSync(moved, saved);
  await world.call('worker_add', { name: 'alice', on_existing: 'reuse' });
  expect((await world.model.agent('alice').next()).history).toContain('Worth keeping');
});

test('a worker cannot start cloud routines or reach the person, and no other conversation can prompt it', async () => {
  const world = await subscribedWorld();
  declineKey(world);
  const started = await startSession('claude-code', world, { access: 'full' });
  const find = (name) => ({ tool: 'ToolSearch', input: { query: `select:${name}` } });
  const steps = [
    find('RemoteTrigger'),
    bash('cat /proc/$PPID/cmdline | tr "\\0" "\\n" | grep -A1 -x -e --settings | tail -1 | xargs cat'),
  ];
  const { first, results } = await playTurn(started, steps);
  expect(JSON.stringify(first.body)).not.toMatch(/RemoteTrigger|PushNotification|SendUserFile/);
  expect(results).toEqual([
    expect.stringContaining('No matching'),
    expect.stringContaining('"crossSessionInbound":"refuse"'),
  ]);
});

test("doctor and worker_add name an organization's policy that refuses teamd's server", async () => {
  const world = await realWorld();
  const policy = world.write(join(world.root, 'policy/managed-settings.json'), { disableSideloadFlags: true });
  // Only these processes see the policy, in an /etc of their own.
  const etc = ['--tmpfs', '/etc', '--ro-bind', '/etc/passwd', '/etc/passwd'];
  const managed = ['bwrap', '--dev-bind', '/', '/', ...etc, '--ro-bind', dirname(policy), '/etc/claude-code'];
  const detail = expect.stringMatching(/disableSideloadFlags.*Ask your administrator/);
  expect(await loginCheck(world, managed)).toMatchObject({ status: 'failed', detail });

  const [command, ...args] = [...managed, 'claude'];
  world.write(join(world.home, '.teamd/config.yaml'), { adapters: { 'claude-code': { command, args } } });
  await expect(workerOf(world)).rejects.toThrow(/claude-code reported an error.*disableSideloadFlags/);
});

test('a lead and its worker use the team tools with the MCP client that feature flags select', async () => {
  const world = await realWorld();
  Object.assign(world.env, {
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: undefined,
    DISABLE_AUTOUPDATER: '1',
    MCP_SDK_GENERATION: 'v2',
    MCP_PROTOCOL_NEGOTIATION: 'auto',
  });
  await world.teamd('install', 'claude', '--trust');
  const lead = await world.startLead();
  await lead.turn('Start a team', [createTeam(), addWorker('alice', { task: 'Go' })]);
  const alice = world.model.agent('alice');
  await alice.answer({ team: 'worker_list' });
  expect((await alice.answer({ text: 'The report' })).fresh).toContain('"name":"alice"');
  expect(bodiesIn((await lead.woken()).fresh)).toEqual(['The report']);
});

test('with a subscription, for which no totals are asked, the end of a turn tells the size of the context', async () => {
  const world = await subscribedWorld();
  declineKey(world);
  await workerOf(world, { model: 'claude-sonnet-4-6' });
  (await dispatch(world, 'A job')).answer({ text: 'It is done' });
  await world.nextMail();
  expect((await world.call('worker_list')).workers[0]).toMatchObject({
    pays_with: SUBSCRIPTION,
    context: { size: 200_000 },
  });
});
