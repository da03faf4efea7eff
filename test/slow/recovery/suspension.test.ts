// A process that is stopped sees what one on a sleeping Mac does: on waking, all its timers are overdue.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { readProcess } from '@teamd/shared/process-identity';
import { expect, test } from 'vitest';
import { boardOf, quick, untilFile } from '../../support/board.ts';
import { until } from '../../support/until.ts';

const LIMIT_S = 8;

test('a sleep causes no stall notice, denies no request, fails no gate and ends no waiting call', async () => {
  const limits = { stall_notice_s: LIMIT_S, approval_timeout_s: LIMIT_S, gate_timeout_s: LIMIT_S };
  const { world, lead, tell, create, statuses } = await boardOf(
    { ann: {}, ben: {}, cat: {} },
    {
      config: {
        ...limits,
        sandbox: { enabled: false },
        gates: { task_completed: `: > "$HOME/gated"; ${untilFile('pass')}` },
      },
    },
  );
  await tell('ann', { gate: 'go' }, { say: 'awake again' });
  await tell('ben', { approval: 'make deploy' });
  await create(quick('Gated', { assignee: 'cat' }));
  await Promise.all([world.untilAtGate('ann'), world.untilEvent('approval.asked')]);
  await until('the gate to run', () => existsSync(join(world.home, 'gated')));
  await lead.call('inbox_read', { auto_ack: true });
  const waiting = lead.call('inbox_read', { wait_seconds: LIMIT_S, auto_ack: true });
  await lead.call('worker_list');

  const sleepers = [world.daemonPid(), lead.pid, ...world.journal('start').map(({ pid }) => pid)];
  for (const pid of sleepers) process.kill(pid, 'SIGSTOP');
  await delay((LIMIT_S + 2) * 1_000);
  for (const pid of sleepers) process.kill(pid, 'SIGCONT');

  world.openGate('go');
  expect((await waiting).messages).toMatchObject([{ text: 'awake again' }]);
  expect(await world.events('approval.closed')).toEqual([]);
  writeFileSync(join(world.home, 'pass'), '');
  expect((await world.untilEvent('gate.ran')).data).toMatchObject({ passed: true });
  await until('the task to be completed', async () => (await statuses())[0] === 'completed');
  expect((await world.untilEvent('approval.closed')).data.ending).toContain('no answer');
});

/** Stands in for systemd-inhibit over ssh, which is refused a lock on sleep. */
const INHIBIT = `#!/bin/sh
case "$1" in *sleep*) echo 'Access denied' >&2; exit 1;; esac
echo "$$ $1" > "$HOME/held"
shift 3
"$@"`;

test.each(['SIGKILL', 'SIGTERM'])('the hold on sleep ends with a daemon that gets %s', async (signal) => {
  const { world, lead, tell } = await boardOf(
    { ann: {} },
    { prepare: (world) => writeFileSync(join(world.bin, 'systemd-inhibit'), INHIBIT, { mode: 0o755 }) },
  );
  await tell('ann', { gate: 'go' });
  const file = join(world.home, 'held');
  const [pid, what] = (await until('the hold', () => existsSync(file) && readFileSync(file, 'utf8'))).split(/\s/);
  expect([readProcess(Number(pid))?.parent, what]).toEqual([world.daemonPid(), '--what=idle']);
  await lead.close();
  process.kill(world.daemonPid(), signal);
  await until('the hold to end', () => !readProcess(Number(pid)));
});

test('without systemd-inhibit the work goes on, and the log says so', async () => {
  const { world, tell, wake } = await boardOf({ ann: {} });
  await tell('ann', { gate: 'go' }, { say: 'done' });
  await until('the log', () => readFileSync(world.paths.log, 'utf8').includes('systemd-inhibit is not installed'));
  world.openGate('go');
  expect(await wake()).toBe('done');
});

test('a refusal is logged without the secrets that it quotes', async () => {
  const refusing = '#!/bin/sh\necho "refused for deploy-secret" >&2; exit 1';
  const { world, tell } = await boardOf(
    { ann: { env: { DEPLOY_TOKEN: 'deploy-secret' } } },
    { prepare: (world) => writeFileSync(join(world.bin, 'systemd-inhibit'), refusing, { mode: 0o755 }) },
  );
  await tell('ann', { gate: 'go' });
  const logged = () => /not kept awake: (.*)/.exec(readFileSync(world.paths.log, 'utf8'))?.[1];
  expect(await until('the log', logged)).toBe('refused for [hidden]');
});
