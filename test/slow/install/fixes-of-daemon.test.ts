// Doctor's fixes for the daemon and its teams. Each case brings one to a halt, and then does what doctor says.
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import which from 'which';
import { fixesWorld, followFixes, run, type } from '../../support/doctor.ts';
import { copyInstallation } from '../../support/installation.ts';
import { createTeam, readMail, script, until, untilEnded } from '../../support/test-world.ts';

const startCopy = (world, options) =>
  world.spawn(['start'], { program: join(copyInstallation(world, options), 'teamd.cjs') }).ended;

const untilWaiting = (world, pattern) =>
  until(`the team to wait for ${pattern}`, async () => {
    await world.lead.call('inbox_read', { auto_ack: true });
    return pattern.test((await world.ask('status')).teams[0].waiting ?? '');
  });

/** Gives alice a job, under a lead that reads its mail. */
async function aliceDoes(world, ...steps) {
  world.lead = await createTeam(await world.mcpLead(), ['alice']);
  await world.lead.call('send_message', { text: `@alice ${script(...steps)}` });
}

async function writeToAlice(world) {
  await world.lead.call('send_message', { text: `@alice ${script({ gate: 'stay' })}` });
  await until(
    'alice to be told',
    () =>
      new Set(
        world
          .mailOf('alice')
          .filter(({ from }) => from === 'lead')
          .map(({ id }) => id),
      ).size > 1,
  );
}

const CASES = {
  'the daemon is older': {
    spoil: (world) => startCopy(world, { version: '0.0.1' }),
    fixes: { 'Run `teamd restart`.': run },
  },
  'the daemon is frozen': {
    async spoil(world) {
      await world.teamd('start');
      world.track(world.daemonPid());
      process.kill(world.daemonPid(), 'SIGSTOP');
    },
    fixes: { '`teamd restart` replaces it, and `teamd stop` ends it.': run },
  },
  'the daemon fails to say how it is': {
    spoil: (world) => startCopy(world, { patch: [/running:!0,pid:process\.pid/, 'running:null.broken'] }),
    fixes: { 'See *, and run `teamd restart`.': run },
  },
  'the socket is closed to this user': {
    async spoil(world) {
      await world.teamd('start');
      chmodSync(world.paths.socket, 0);
      // Root could open it all the same.
      world.prefix = [which.sync('unshare'), '--map-user=1000'];
    },
    fixes: {
      'Make that folder yours, or set TEAMD_HOME to another.': ({ paths }) => chmodSync(paths.socket, 0o600),
    },
  },
  'a lead has mail and nothing to wake it': {
    async spoil(world) {
      world.lead = await createTeam(await world.claudeLead());
      await world.lead.endTurn();
      await until('one waiter', () => world.lead.runningHooks.length === 1);
      process.kill(world.lead.runningHooks[0].pid, 'SIGKILL');
      await until('no waiter', () => world.lead.runningHooks.length === 0);
      await world.call('send_message', { text: '@lead hello' });
      await until('the daemon to notice', async () => (await world.ask('status')).teams[0].lead.unwakeable);
    },
    fixes: {
      'Type any prompt in the lead. If this recurs, run `teamd install` and restart the lead.': async ({ lead }) => {
        await lead.prompt('anything');
        await lead.endTurn();
        await lead.untilMail('hello');
      },
    },
  },
  'the lead has gone': {
    async spoil(world) {
      await (await createTeam(await world.claudeLead())).exit();
      await world.call('send_message', { text: '@lead hello' });
    },
    fixes: {
      'Resume its conversation, or call team_create "*" in another': async (world) =>
        expect(await readMail(await createTeam(await world.mcpLead()))).toMatchObject([{ from: 'user' }]),
    },
  },
  'a team with no lead has mail': {
    async spoil(world) {
      await world.call('team_create', { name: 't' });
      await world.call('worker_add', { name: 'alice', task: script({ send: '@lead hello' }, { gate: 'stay' }) });
      await until('mail', async () => (await world.ask('status')).teams[0].waiting);
    },
    fixes: { 'Read its mail with `teamd call inbox_read --auto_ack`': run },
  },
  'the daemon was killed, and has lost the environment': {
    async spoil(world) {
      await world.call('team_create', { name: 't' });
      await world.call('worker_add', { name: 'alice', task: script({ gate: 'stay' }) });
      await world.untilAtGate('alice');
      process.kill(world.daemonPid(), 'SIGKILL');
      await untilEnded(world.daemonPid());
      await world.spawn(['start'], { cwd: world.scratch }).ended;
      world.shop = world.project;
      // In the team's project, doctor itself would supply the environment.
      world.project = world.addProject('other');
    },
    fixes: {
      "Resume the lead, or run `teamd start` in the team's project.": (world, check) =>
        run({ ...world, project: world.shop }, check),
    },
  },
  'a worker asks for approval': {
    async spoil(world) {
      await aliceDoes(world, { approval: 'make deploy' }, { gate: 'stay' });
      await untilWaiting(world, /asks for/);
    },
    fixes: { '`teamd approve *` or `teamd deny *` answers.': run },
  },
  'the team is stopped': {
    async spoil(world) {
      await createTeam(await world.mcpLead(), ['alice']);
      await world.ask('team_stop', { team: 't' });
    },
    fixes: { '`teamd resume` lets it go on.': run },
  },
  'a worker is paused': {
    async spoil(world) {
      await createTeam(await world.mcpLead(), ['alice']);
      await type(world, 'teamd pause alice');
    },
    fixes: { '`teamd resume *` lets it go on.': run },
  },
  'the budget is spent': {
    async spoil(world) {
      await aliceDoes(world, { say: 'Done' });
      await readMail(world.lead);
      await type(world, 'teamd budget --tokens 1');
      await untilWaiting(world, /budget/);
    },
    fixes: { '`teamd budget` raises it.': (world) => type(world, 'teamd budget --tokens 1000000') },
  },
  'a worker repeats itself': {
    async spoil(world) {
      world.configure({ max_repeats: 3 });
      await aliceDoes(world, ...Array(3).fill({ work: 'the same' }), { gate: 'stay' });
      await untilWaiting(world, /max_repeats/);
    },
    fixes: { 'A message to it from you or the lead lets it go on.': writeToAlice },
  },
  'a worker is at its usage limit': {
    async spoil(world) {
      await aliceDoes(world, { fail: 'usage_limit', resetsInS: 3600 });
      await untilWaiting(world, /usage limit/);
    },
    fixes: { 'A message to it makes it try at once.': writeToAlice },
  },
  'no worker can take a task': {
    async spoil(world) {
      world.lead = await createTeam(await world.mcpLead());
      await world.lead.call('task_create', { title: 'Count', body: script({ gate: 'stay' }) });
      await untilWaiting(world, /Nothing more can run/);
    },
    fixes: {
      async 'If this lasts, tell the lead.'(world, { detail }) {
        await world.teamd('say', `@lead ${detail}`);
        await readMail(world.lead);
        await world.lead.call('worker_add', { name: 'alice' });
        await world.untilAtGate('alice');
      },
    },
  },
};

test.each(Object.entries(CASES))('%s', async (_, { spoil, fixes }) => {
  const world = fixesWorld();
  await spoil(world);
  await followFixes(world, { about: /^(socket|lead|team)$/, fixes });
});
