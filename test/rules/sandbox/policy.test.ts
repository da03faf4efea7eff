import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { policyOf } from '../../../packages/daemon/src/hosts/local/sandbox/policies.ts';
import { hiddenVariables, mayRead, mayWrite } from '../../../packages/daemon/src/sandbox/policy.ts';
import { Scratch } from '../../support/scratch.ts';

function workspacePolicy({ registries = [], prepare = () => ({}), ...named } = {}) {
  const scratch = new Scratch();
  onTestFinished(() => scratch.remove());
  const { home, paths } = scratch;
  const env = { ...scratch.env, ...prepare(scratch) };
  const folder = join(paths.home, 'worktrees/team/alice');
  for (const file of ['a.txt', '.git/config', '../bob/a.txt']) scratch.write(join(folder, file), '');
  for (const file of ['.ssh/id', '.aws/config', 'notes.txt']) scratch.write(join(home, file), '');
  symlinkSync(join(home, '.ssh'), join(folder, 'keys'));
  symlinkSync(join(home, 'missing'), join(folder, 'dangling'));
  const allowed = { network: [], ports: [], read: [], write: [], env: [], ...named };
  const confinement = { teamId: 'team', kind: 'workspace', folder, isWritable: true, reveal: [], allowed };
  const place = { cwd: folder, env, temp: join(paths.scratch, 'team/alice'), hooks: '' };
  const urls = registries.map((address) => new URL(address));
  return { home, folder, policy: policyOf(confinement, place, paths, urls) };
}

test('a file tool gets where its path leads, not what it says', () => {
  const { policy, folder, home } = workspacePolicy({ read: ['~/.aws'], write: ['~/out'] });
  const rights = (path) => `${mayRead(policy, folder, path) ? 'r' : ''}${mayWrite(policy, folder, path) ? 'w' : ''}`;
  const expected = {
    'a.txt': 'rw',
    'new/../deep/b.txt': '',
    'deep/b.txt': 'rw',
    '.git/config': 'r',
    '.Claude/settings.json': 'r',
    '../bob/a.txt': '',
    'keys/id': '',
    'keys/../notes.txt': '',
    dangling: '',
    '/proc/self/environ': '',
    [home]: '',
    [join(home, 'notes.txt')]: 'r',
    [join(home, '.aws/config')]: 'r',
    [join(home, 'out/a.txt')]: 'rw',
    [join(policy.temp, 'a.txt')]: 'rw',
  };
  expect(Object.fromEntries(Object.keys(expected).map((path) => [path, rights(path)]))).toEqual(expected);
});

test('a login is hidden also where a variable has moved it, and the files beside it are not', () => {
  const logins = ['cargo/credentials.toml', 'docker/config.json', 'netrc', 'mine.json', 'agent/opencode.json'];
  logins.push('.opencode/opencode.jsonc', '.config/opencode/config.json', '.claude/.config.json');
  const others = ['cargo/config.toml', 'agent/skills/a.md'];
  const moved = { CARGO_HOME: 'cargo', DOCKER_CONFIG: 'docker', NETRC: 'netrc' };
  const prepare = (scratch) => {
    for (const file of [...logins, ...others]) scratch.write(join(scratch.home, file), '');
    const places = { ...moved, OPENCODE_CONFIG: 'mine.json', OPENCODE_CONFIG_DIR: 'agent', XDG_CONFIG_HOME: '.config' };
    return Object.fromEntries(Object.entries(places).map(([name, path]) => [name, join(scratch.home, path)]));
  };
  const { policy, folder, home } = workspacePolicy({ prepare });
  expect([...logins, ...others].filter((file) => mayRead(policy, folder, join(home, file)))).toEqual(others);
});

test('a registry on the machine opens its port, and no other', () => {
  const { policy } = workspacePolicy({ registries: ['http://localhost:4873/', 'https://me:pw@packages.example/npm'] });
  expect(policy).toMatchObject({ hosts: ['packages.example'], ports: [4873] });
});

test("variables that look secret are hidden unless named, and git's settings stay or go together", () => {
  const { policy } = workspacePolicy({ env: ['NAMED_TOKEN'] });
  const env = { PATH: '/bin', NAMED_TOKEN: 'a', API_KEY: 'b', DATABASE_URL: 'postgres://me:pw@db/x' };
  const git = (key) => ({ GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: key, GIT_CONFIG_VALUE_0: 'c' });
  expect(hiddenVariables(policy, { ...env, ...git('core.pager') })).toEqual(['API_KEY', 'DATABASE_URL']);
  expect(hiddenVariables(policy, { OPENCODE_CONFIG_CONTENT: '{}' })).toEqual(['OPENCODE_CONFIG_CONTENT']);
  expect(hiddenVariables(policy, git('http.extraHeader'))).toEqual(Object.keys(git('')));
});
