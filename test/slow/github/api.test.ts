// The real gh against a stand-in for GitHub's API.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { GitHub } from '../../../packages/daemon/src/github/api.ts';
import { repositoryUrl } from '../../../packages/daemon/src/github/gh.ts';
import { coreWorld } from '../../support/core/test-world.ts';
import { REPOSITORY_URL, standInForGitHub } from '../../support/github/github.ts';

const issue = z.object({ number: z.number() });

async function client(env = {}) {
  const world = coreWorld({ env });
  const github = await standInForGitHub(world);
  const host = world.host.hostFor(new AbortController().signal);
  const place = { host, clock: world.clock, cwd: world.project, env: () => world.env };
  const answerOnce = (answer) => {
    const answers = [answer];
    github.routes.unshift(['GET', /./, () => answers.shift()]);
  };
  github.addIssue({});
  return { world, github, place, answerOnce, api: new GitHub().api(place, REPOSITORY_URL) };
}

test('it reads every page, whatever colours and debugging the person has set for gh', async () => {
  const { github, api, place } = await client({ GH_FORCE_TTY: '80', CLICOLOR_FORCE: '1', GH_DEBUG: 'api' });
  for (let count = 1; count < 250; count++) github.addIssue({});
  expect(await repositoryUrl(place)).toBe(REPOSITORY_URL);
  expect(new Set((await api.list(issue, 'issues?state=open')).map(({ number }) => number)).size).toBe(250);
  expect(github.requests.slice(1).map(({ query }) => query.get('page'))).toEqual([null, '2', '3']);
  expect(await api.list(issue, 'issues', undefined, { most: 100 })).toHaveLength(200);
});

test('what has not changed is asked for with its ETag, and what has is read anew', async () => {
  const { github, api } = await client();
  expect(await api.list(issue, 'issues')).toHaveLength(1);
  expect(await api.list(issue, 'issues')).toHaveLength(1);
  github.addIssue({});
  expect(await api.list(issue, 'issues')).toHaveLength(2);
  expect(github.requests.map(({ status }) => status)).toEqual([200, 304, 200]);
});

const RESET = String(Date.parse('2030-01-01T00:10:00Z') / 1000);
const USED_UP = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': RESET };
const SECONDARY = { status: 403, json: { message: 'You have exceeded a secondary rate limit.' } };

test.each([
  ['retry-after', { status: 429, headers: { 'retry-after': '90' } }, 90],
  ['the reset of the hourly limit', { status: 403, headers: USED_UP }, 600],
  ['the reset, after the last request that was allowed', { json: { number: 1 }, headers: USED_UP }, 600],
  ['a minute, for a limit that names no time', SECONDARY, 60],
])('no request is made before %s', async (_, answer, seconds) => {
  const { world, github, api, answerOnce } = await client();
  answerOnce(answer);
  await api.get(issue, 'issues/1').catch(() => {});
  await world.clock.advance(seconds * 1000 - 1000);
  await expect(api.get(issue, 'issues/1')).rejects.toThrow("GitHub's rate limit is reached. Try again in 1 s.");
  expect(github.requests).toHaveLength(1);
  await world.clock.advance(1000);
  expect(await api.get(issue, 'issues/1')).toEqual({ number: 1 });
});

test('a limit that goes on doubles the wait, and writes are a second apart', async () => {
  const { world, github, api, answerOnce } = await client();
  for (const seconds of [60, 120]) {
    answerOnce(SECONDARY);
    await expect(api.get(issue, 'issues/1')).rejects.toThrow(`in ${seconds} s`);
    await world.clock.advance(seconds * 1000);
  }
  github.routes.push(['POST', /pulls$/, () => ({ status: 201, json: { number: 2 } })]);
  await world.during(Promise.all([1, 2].map(() => api.send(issue, 'POST', 'pulls', { title: 'ü\n"x"' }))));
  const [first, second] = github.requests.slice(-2);
  expect([second.at - first.at, second.body]).toEqual([1000, { title: 'ü\n"x"' }]);
});

test('each obstacle says what to do', async () => {
  const { world, github, api, place, answerOnce } = await client();
  answerOnce({ status: 502, text: '<html>' });
  await expect(api.get(issue, 'issues/1')).rejects.toMatchObject({ code: 'unavailable' });
  await expect(api.get(issue, 'issues/9')).rejects.toMatchObject({ code: 'not_found' });
  world.git(world.project, 'remote', 'set-url', 'origin', 'git@gitlab.example.com:acme/shop.git');
  await expect(repositoryUrl(place)).rejects.toThrow(/No remote of .* is on GitHub/);
  world.git(world.project, 'remote', 'remove', 'origin');
  await expect(repositoryUrl(place)).rejects.toThrow('git remote add origin');
  github.addRemote('origin', 'acme/shop');
  github.login('expired');
  await expect(repositoryUrl(place)).rejects.toThrow('gh auth login');
  await expect(api.get(issue, 'issues/1')).rejects.toThrow('gh auth login --hostname github.localhost');
  rmSync(join(world.home, '.config/gh/hosts.yml'));
  await expect(repositoryUrl(place)).rejects.toThrow('gh auth login');
  await expect(api.get(issue, 'issues/1')).rejects.toThrow('gh auth login');
  rmSync(join(world.bin, 'gh'));
  await expect(repositoryUrl(place)).rejects.toThrow('https://cli.github.com');
});
