// Workers go on with their memory after their own crash, the daemon's, or the machine's.
import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { until } from '../../support/until.ts';
import { isAlive, signal } from '../support/processes.ts';
import { realWorld } from '../support/real-world.ts';
import {
  bash,
  bodiesIn,
  dispatch,
  expectNoWake,
  installedWorld,
  ledTeam,
  mailIn,
  readReadme,
  send,
  transcriptsOf,
  untilSaved,
  workerOf,
} from '../support/team.ts';

/** Takes alice one step into her job, so that she has something to remember. */
async function midJob(world, job) {
  job.answer(readReadme(world));
  await world.model.agent('alice').next();
  await untilSaved(world, 'A project.');
  return world.worker('alice');
}

async function expectJobToGoOn(world, lead) {
  const resumed = await world.model.agent('alice').answer({ text: 'The report' });
  expect(resumed.history).toMatch(/Job of alice.*A project\./s);
  expect(bodiesIn((await lead.woken()).fresh)).toEqual(['The report']);
}

test('after kill -9 of the daemon it comes back unasked, ends the old worker, and the turn goes on', async () => {
  const world = await installedWorld();
  world.write('.claude/settings.local.json', { permissions: { allow: ['Bash(tail:*)'] } });
  const { lead, jobs } = await ledTeam(['alice'], world);
  jobs.alice.answer(readReadme(world));
  await world.model.agent('alice').answer(bash('tail -f README.md'));
  const command = await until('the command to run', () => world.processes(/^tail -f/)[0]);
  await untilSaved(world, 'tail -f');
  const worker = await world.worker('alice');

  signal((await world.status()).pid);
  await expectJobToGoOn(world, lead);
  expect([worker.pid, command].filter(isAlive)).toEqual([]);
  await expectNoWake(lead);
});

test('after a reboot, the turn goes on as soon as the lead is resumed', async () => {
  const { world, jobs } = await ledTeam();
  await midJob(world, jobs.alice);

  const everything = world.processes(/^(?!tmux|sh -c)/);
  for (const name of ['SIGSTOP', 'SIGKILL']) for (const pid of everything) signal(pid, name);
  await until('everything to end', () => !everything.some(isAlive));

  await expectJobToGoOn(world, await world.startLead({ args: ['--continue'] }));
});

test('`teamd restart` loses no turn', async () => {
  const { world, lead, jobs } = await ledTeam();
  await midJob(world, jobs.alice);
  await world.teamd('restart');
  await expectJobToGoOn(world, lead);
});

test('a crashed worker resumes its turn, and the lead hears only the report', async () => {
  const { world, lead, jobs } = await ledTeam();
  signal((await midJob(world, jobs.alice)).pid);
  await expectJobToGoOn(world, lead);
  await expectNoWake(lead);
});

test('a worker that crashes before its first answer is given its job again', async () => {
  const world = await realWorld();
  const alice = await workerOf(world, { task: 'The first job' });
  await alice.next();
  signal((await world.worker('alice')).pid);

  const again = await alice.answer({ text: 'The report' });
  expect(mailIn(again.fresh)).toMatchObject([{ body: 'The first job', possible_repeat: 'true' }]);
  expect((await world.nextMail()).text).toBe('The report');
});

test('a worker that keeps crashing is dead, the lead is told once, and reuse brings back its memory', async () => {
  const { world, lead, jobs } = await ledTeam();
  const alice = world.model.agent('alice');
  signal((await midJob(world, jobs.alice)).pid);
  for (let restarts = 0; restarts < 3; restarts++) {
    await alice.next();
    signal((await world.worker('alice')).pid);
  }

  const notices = mailIn((await lead.woken()).fresh);
  expect(notices).toMatchObject([{ from: 'system', body: expect.stringMatching(/alice.*SIGKILL/s) }]);
  expect(await world.worker('alice')).toMatchObject({ sessionState: 'dead', pid: null });
  await expectNoWake(lead);

  await lead.turn('Revive her', [
    { team: 'worker_add', input: { name: 'alice', on_existing: 'reuse', task: 'Go on' } },
  ]);
  expect((await alice.next()).history).toMatch(/Job of alice.*A project\..*Go on/s);
});

async function expectFreshStart(world) {
  expect(await world.nextMail()).toMatchObject({ from: 'system', text: expect.stringMatching(/^\[SYSTEM].*alice/s) });
  expect(await world.nextMail()).toMatchObject({ from: 'alice', text: 'The second report' });
  const afresh = world.model.agent('alice').requests.at(-1);
  expect(afresh.system).toContain('Role of alice');
  expect(afresh.history).toContain('The second job');
  expect(afresh.history).not.toContain('The first');
}

async function workerWithAPast() {
  const world = await realWorld();
  const alice = await workerOf(world, { system_prompt: 'Role of alice', task: 'The first job' });
  await alice.answer({ text: 'The first report' });
  await world.nextMail();
  return { world, alice };
}

test('a worker whose conversation is gone starts afresh from its role and unanswered mail', async () => {
  const { world, alice } = await workerWithAPast();
  alice.follow(() => ({ text: 'The second report' }));
  await world.teamd('stop');
  for (const path of transcriptsOf(world)) rmSync(path);
  await world.call('send_message', { text: '@alice The second job' });
  await expectFreshStart(world);
});

test('a worker whose conversation is too full starts afresh from its role and unanswered mail', async () => {
  const { world, alice } = await workerWithAPast();
  const message = 'prompt is too long: 1200000 tokens > 1000000 maximum';
  const full = alice.requests[0].conversation;
  // The CLI first tries to compact the conversation, which is refused too.
  alice.follow(({ conversation }) =>
    conversation === full ? { status: 400, type: 'invalid_request_error', message } : { text: 'The second report' },
  );
  await world.call('send_message', { text: '@alice The second job' });
  await expectFreshStart(world);
});

test('a worker whose relay died gets its tools back', async () => {
  const world = await realWorld();
  const alice = await workerOf(world);
  const job = await dispatch(world, 'Go');
  const { pid } = await world.worker('alice');
  const [relay] = world.processes(/relay\.cjs/, pid);

  signal(relay);
  await until('a new relay', () => world.processes(/relay\.cjs/, pid).some((other) => other !== relay));
  let request = job;
  // The new process is there a moment before its tools are.
  await until('a call to get through', async () => {
    request.answer(send('@user My tools are back'));
    request = await alice.next();
    return request.fresh.includes('"matched_recipients":["user"]');
  });
  expect((await world.nextMail()).text).toContain('My tools are back');
  expect((await world.worker('alice')).pid).toBe(pid);
});

test('a worker whose relay died at every start gets its tools in a later turn', async () => {
  const world = await realWorld();
  const preload = world.write(`${world.root}/preload.cjs`, 'process.exit(1)');
  const alice = await workerOf(world, { env: { NODE_OPTIONS: `--require ${preload}` } });
  (await dispatch(world, 'Go')).answer({ text: 'I have no team tools' });
  await world.nextMail();
  world.write(preload, '');

  let request = await dispatch(world, 'Try again');
  await until('a call to get through', async () => {
    request.answer(send('@user My tools are here'));
    request = await alice.next();
    return request.fresh.includes('"matched_recipients":["user"]');
  });
});
