import { spawnSync } from 'node:child_process';
import { expect, onTestFinished, test } from 'vitest';
import { until } from '../../support/test-world.ts';
import { TEAMD, tmuxWorld } from '../support/tmux-world.ts';

const PANES = [...TEAMD, 'panes'];
const OUTSIDE_TMUX = ['env', '-u', 'TMUX', '-u', 'TMUX_PANE', ...PANES];
const SIZE = { width: 160, height: 48 };

/** The server that teamd starts when it is run outside tmux. Its socket is in the world's own TMUX_TMPDIR. */
function ownServer(world) {
  const tmux = (...args) => spawnSync('tmux', ['-u', ...args], { env: world.env, encoding: 'utf8' }).stdout;
  onTestFinished(() => void tmux('kill-server'));
  return tmux;
}

/** Resolves with the panes of the team's window by the first word that each shows, once they are `expected`. */
async function untilPanes(tmux, expected) {
  const look = () =>
    tmux('list-panes', '-a', '-f', '#{m:teamd-*,#{window_name}}', '-F', '#{pane_id} #{pane_width} #{pane_height}')
      .split('\n')
      .filter(Boolean)
      .map((line) => line.split(' '))
      .map(([id, width, height]) => {
        const screen = () => tmux('capture-pane', '-p', '-t', id);
        return [screen().trim().split(' ')[0], { id, screen, width: Number(width), height: Number(height) }];
      });
  let panes = [];
  await until(
    () => `the panes ${expected}, not ${panes.map(([, { screen }]) => screen())}`,
    () => {
      try {
        panes = look();
      } catch {
        // A pane closed between the listing and its capture.
        return false;
      }
      return String(panes.map(([name]) => name).sort()) === String(expected.toSorted());
    },
  );
  return Object.fromEntries(panes);
}

test('inside tmux: a tiled pane for each worker, which is typed into, comes and goes, and closes with the team', async () => {
  const world = tmuxWorld({ name: "it's #{a} home;" });
  const lead = await world.team(['alice', 'bob']);
  const terminal = world.open(PANES, { ...SIZE, cwd: world.scratch });
  const { tmux } = terminal;
  terminal.tmux('set-option', '-g', 'remain-on-exit', 'on');

  const { bob } = await untilPanes(tmux, ['teamd', 'alice', 'bob']);
  tmux('send-keys', '-t', bob.id, 'Up', 'hello there', 'Enter');
  await until('the message', () => bob.screen().includes('┃ hello there'));
  expect(world.mailOf('bob')).toMatchObject([{ from: 'user', text: 'hello there' }]);

  await lead.call('worker_add', { name: 'carol' });
  const panes = await untilPanes(tmux, ['teamd', 'alice', 'bob', 'carol']);
  for (const { width, height } of Object.values(panes)) {
    expect(Math.abs(width - SIZE.width / 2) + Math.abs(height - SIZE.height / 2)).toBeLessThan(4);
  }
  // What a resize that is undone at once leaves: other text, and a signal with no change of size.
  tmux('send-keys', '-R', '-t', bob.id);
  process.kill(Number(tmux('display-message', '-p', '-t', bob.id, '#{pane_pid}')), 'SIGWINCH');
  await until('the pane to be drawn anew', () => bob.screen().includes('hello there'));

  await lead.give('carol', { approval: 'make deploy' });
  await until('the request', () => panes.carol.screen().includes('Y allow'));
  tmux('send-keys', '-t', panes.carol.id, 'n');
  await world.untilEvent('approval.closed', { ending: 'denied by the user' });

  await world.teamd('restart');
  await lead.call('worker_remove', { name: 'alice' });
  await untilPanes(tmux, ['teamd', 'bob', 'carol']);
  await lead.call('team_delete', { name: 'shop' });
  await untilPanes(tmux, []);
  await terminal.shows(/Ended with 0/);
});

test("a second run finds the window, and quitting closes teamd's panes but not the person's", async () => {
  const world = tmuxWorld();
  await world.team(['alice']);
  const { tmux } = world.open(['sh', '-c', '"$@" && "$@" && echo Twice.', 'sh', ...PANES], SIZE);
  await until('both runs', () => tmux('capture-pane', '-p', '-t', '%0').includes('Twice.'));
  const { teamd } = await untilPanes(tmux, ['teamd', 'alice']);

  tmux('split-window', '-d', '-t', teamd.id, 'echo mine; exec cat');
  await untilPanes(tmux, ['teamd', 'alice', 'mine']);
  tmux('send-keys', '-t', teamd.id, 'q');
  await untilPanes(tmux, ['mine']);
  expect((await world.status()).teams[0].workers).toMatchObject([{ name: 'alice', sessionState: 'running' }]);
});

test('workers that find no room get their panes when the window grows', async () => {
  const world = tmuxWorld();
  await world.team(['alice', 'bob']);
  const terminal = world.open(PANES, { width: 100, height: 2 });
  await terminal.shows(/alice has no pane|tmux says/);
  terminal.resize(SIZE.width, SIZE.height);
  await untilPanes(terminal.tmux, ['teamd', 'alice', 'bob']);
});

test('outside tmux it attaches to a session, and comes back when the team ends', async () => {
  const world = tmuxWorld();
  const lead = await world.team(['alice'], 'v1.2');
  const tmux = ownServer(world);
  const terminal = world.open(OUTSIDE_TMUX, SIZE);
  await terminal.shows(/Write to alice/);
  expect(tmux('list-clients', '-F', '#{client_control_mode}')).toBe('0\n');

  await lead.call('team_delete', { name: 'v1.2' });
  await terminal.shows(/Ended with 0/);
  expect(tmux('list-sessions')).toBe('');
});

test.each([{ TERM_PROGRAM: 'iTerm.app' }, { LC_TERMINAL: 'iTerm2' }])('with %o it uses control mode', async (env) => {
  const world = tmuxWorld();
  await world.team(['alice']);
  const tmux = ownServer(world);
  world.open(OUTSIDE_TMUX, { ...SIZE, env });
  await untilPanes(tmux, ['teamd', 'alice']);
  await until('a client in control mode', () => tmux('list-clients', '-F', '#{client_control_mode}') === '1\n');
});

test('with no team, or several, it says what to do', async () => {
  const world = tmuxWorld();
  await world.open(PANES).shows(/no team yet. Ask your agent.*Ended with 1/s);
  await world.call('team_create', { name: 'one' });
  await world.call('team_create', { name: 'two' });
  await world.open(PANES).shows(/several teams: one in .*two in .*--team.*Ended with 1/s);
  await world.open([...PANES, '--team', 'two']).shows(/teamd {2}two.*No workers yet/s);
});
