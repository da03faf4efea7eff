// Gives a world the real gh, with a login, and a repository on a stand-in for GitHub whose git data is a local bare one.
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import which from 'which';
import { type Route, SERVER, serve, TOKEN } from './server.ts';

export const REPOSITORY = 'acme/shop';
export const REPOSITORY_URL = `http://${SERVER}/${REPOSITORY}`;

/** `world` is any scratch world. Put a route first in `routes` to have a request answered otherwise. */
export async function standInForGitHub(world) {
  const remotes = join(world.root, 'remotes');
  const bareOf = (name = REPOSITORY) => join(remotes, `${name}.git`);
  const issues: Record<string, unknown>[] = [];
  const routes: Route[] = [
    ['POST', /^\/graphql$/, () => ({ json: { data: { repository: { url: REPOSITORY_URL } } } })],
    [
      'GET',
      /^\/repos\/acme\/shop\/issues$/,
      (_, { query }) => {
        const wanted = query.get('labels')?.toLowerCase().split(',') ?? [];
        const has = (issue, label) => issue.labels.some(({ name }) => name.toLowerCase() === label);
        const state = query.get('state') ?? 'open';
        const list = issues.filter(
          (issue) => ['all', issue.state].includes(state) && wanted.every((label) => has(issue, label)),
        );
        return { list: query.get('direction') === 'asc' ? list : list.toReversed() };
      },
    ],
    [
      'GET',
      /^\/repos\/acme\/shop\/issues\/(\d+)$/,
      ([number]) => {
        const json = issues.find((issue) => issue.number === Number(number));
        return json && { json };
      },
    ],
  ];
  const { port, requests, close } = await serve(routes, () => world.clock?.now() ?? Date.now());
  onTestFinished(close);

  const gh = `#!/bin/sh\nHTTP_PROXY=http://127.0.0.1:${port} NO_PROXY= no_proxy= GH_TELEMETRY=0 exec '${which.sync('gh')}' "$@"\n`;
  world.write(join(world.bin, 'gh'), gh, 0o755);
  const login = (token = TOKEN) =>
    world.write(join(world.home, '.config/gh/hosts.yml'), `${SERVER}:\n  oauth_token: ${token}\n  user: pat\n`);
  login();
  world.write(join(world.home, '.config/gh/config.yml'), 'version: "1"\n');
  // In place of ssh, it runs the last argument, such as `git-upload-pack 'acme/shop.git'`, where the bare ones are.
  const ssh = world.write(
    join(world.root, 'ssh-to-github'),
    `#!/bin/sh\nfor last; do :; done\ncd '${remotes}' && eval "git \${last#git-}"\n`,
    0o755,
  );
  world.git(world.project, 'config', 'core.sshCommand', `'${ssh}'`);
  world.git(world.project, 'config', 'ssh.variant', 'simple');

  const addRemote = (remote: string, name: string) => {
    world.git(world.root, 'init', '--bare', '--quiet', '--initial-branch=main', bareOf(name));
    world.git(world.project, 'remote', 'add', remote, `git@${SERVER}:${name}.git`);
  };
  addRemote('origin', REPOSITORY);

  const addIssue = ({ labels = [] as string[], ...fields }) => {
    const number = issues.length + 1;
    const html_url = `${REPOSITORY_URL}/issues/${number}`;
    const defaults = { number, html_url, title: `Issue ${number}`, body: null, state: 'open', user: { login: 'sam' } };
    const issue = { ...defaults, labels: labels.map((name) => ({ name })), ...fields };
    issues.push(issue);
    return issue;
  };
  return { routes, requests, bareOf, addRemote, addIssue, login };
}
