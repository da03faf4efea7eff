import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { connectIfRunning } from '@teamd/shared/client/connect';
import { readMarkers } from '@teamd/shared/lead-markers';
import { dialWithNet } from '@teamd/shared/wire/pipe';
import { expect, test } from 'vitest';
import { leadWithJob, texts } from '../../support/lead-with-job.ts';
import { createTeam, script, testWorld, until } from '../../support/test-world.ts';

test.each([
  ['Esc in the turn that made the team', (lead) => lead.interrupt()],
  ['an API error', (lead) => lead.failTurn('server_error')],
  ['/mcp reconnect', (lead) => lead.endTurn().then(lead.reconnect)],
])('a reply wakes the lead after %s', async (_, upset) => {
  const { world, lead } = await leadWithJob();
  await upset(lead);
  world.openGate('go');
  await lead.untilMail('the reply');
  expect(lead.pushes).toMatchObject([{ via: 'wake', mail: [{ from: 'ann', text: 'the reply' }] }]);
});

test('mail whose turn hit a usage limit is offered again, and status says why the team waits', async () => {
  const { world, lead } = await leadWithJob();
  await lead.endTurn();
  world.openGate('go');
  const reply = await lead.untilMail('the reply');
  await world.untilEvent('mail.seen', { id: reply.id });
  await lead.failTurn('rate_limit');
  await world.untilEvent('mail.requeued', { id: reply.id });
  expect((await world.teamd('status')).stdout).toMatch(/Waiting: .*rate_limit.*offered again/);

  await until('the second offer', () => lead.wakes.length === 2);
  expect(lead.mail).toEqual([reply, { ...reply, possible_repeat: 'true' }]);
});

test('a worker whose lead is gone still reports the end of its background command', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.claudeLead(), ['ann']);
  await lead.call('send_message', { text: `@ann ${script({ background: 'build' }, { say: 'started' })}` });
  await world.untilEvent('turn.ended');
  await lead.kill();
  await world.untilEvent('lead.gone');

  world.openGate('build');
  await world.untilEvent('worker.slept');
  expect(await world.events('turn.ended')).toHaveLength(2);
  const resumed = await world.claudeLead({ resume: lead.conversation });
  await resumed.untilMail('build has ended');
});

test("a resumed lead is woken though its marker is replaced between the waiter's listing and reading", async () => {
  const { world, lead } = await leadWithJob();
  await lead.kill();
  await world.untilEvent('lead.gone');
  const old = readdirSync(world.paths.leads).find((name) => name.endsWith('.json'));
  const slowListing = world.write(
    join(world.root, 'slow-listing.cjs'),
    `const fs = require('node:fs');
    const { readdirSync } = fs;
    if (process.argv.at(-1).endsWith('hook.cjs')) {
      fs.readdirSync = (folder) => {
        fs.readdirSync = readdirSync;
        while (readdirSync(folder).includes('${old}'));
        return ['${old}'];
      };
    }`,
  );
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(slowListing)}` };
  const resumed = await world.claudeLead({ resume: lead.conversation, env });
  world.openGate('go');
  await resumed.untilMail('the reply');
  expect(resumed.wakes).toHaveLength(1);
});

test('another conversation is told once of the unled team, and resumes it by its name', async () => {
  const { world, lead } = await leadWithJob();
  await lead.exit();
  world.openGate('go');
  await world.untilEvent('worker.slept');

  const other = await world.claudeLead();
  expect(other.pushes).toMatchObject([{ via: 'briefing', text: expect.stringContaining('no lead: "t"') }]);
  expect(await other.compact()).toBeUndefined();
  expect(await other.call('team_create', { name: 't' })).toMatchObject({ resumed: true });
  await other.endTurn();
  await other.untilMail('the reply');
});

test('take_over moves a team from a living lead, who is told', async () => {
  const { world, lead } = await leadWithJob();
  await lead.endTurn();
  const other = await world.claudeLead();
  await expect(other.call('team_create', { name: 't' })).rejects.toThrow('take_over');
  await other.call('team_create', { name: 't', take_over: true });
  await other.endTurn();
  world.openGate('go');

  await Promise.all([other.untilMail('the reply'), lead.untilMail('taken over')]);
  await expect(lead.call('send_message', { team: 't', text: '@ann hello' })).rejects.toThrow('another lead');
  expect([texts(other), texts(lead)]).toEqual([['the reply'], [expect.stringContaining('[SYSTEM]')]]);
});

test('many quick replies all arrive, with fewer than eight quick wakes in a row', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.claudeLead({ endsWokenTurns: true }));
  await lead.endTurn();
  const notes = Array.from({ length: 10 }, (_, index) => `note ${index}.`);
  for (const note of notes) {
    await world.ask('send_message', { text: `@lead ${note}` });
    await lead.untilMail(note);
  }
  expect(texts(lead)).toEqual(notes.map((note) => `@lead ${note}`));
  // Claude Code counts the wakes by waiters that lived less than about two seconds.
  const waiters = lead.hooks.filter(({ status }) => status === 2);
  expect(waiters.map(({ livedMs }) => (livedMs < 2_200 ? 'q' : '-')).join('')).not.toContain('q'.repeat(8));
});

test("a subagent gets none of the lead's mail", async () => {
  const { world, lead } = await leadWithJob();
  world.openGate('go');
  await world.untilEvent('turn.ended');
  expect(await lead.callRelayHook('PostToolBatch', { agent_id: 'sub' })).toEqual({});
  expect(await lead.runHook('Stop', { agent_id: 'sub' })).toEqual({ status: 0, stdout: '', stderr: '' });
  expect(await lead.step()).toContain('the reply');
});

test('mail that was lost with its waiter reaches a lead that stays busy', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.claudeLead());
  await lead.endTurn();
  const [waiter] = await until('one waiter', () => lead.runningHooks.length === 1 && lead.runningHooks);
  process.kill(waiter.pid, 'SIGSTOP');
  await world.ask('send_message', { text: '@lead lost' });
  await world.untilEvent('mail.handed');
  process.kill(waiter.pid, 'SIGKILL');
  await lead.prompt('A long job.');
  await world.ask('send_message', { text: '@lead later' });

  await until('mail after a tool call', lead.step);
  expect(lead.mail).toMatchObject([{ text: '@lead lost', possible_repeat: 'true' }, { text: '@lead later' }]);
});

test('a hook of a cleared conversation that reports late does not bring that conversation back', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead(), []);
  const [marker] = readMarkers(world.paths);
  const speaker = { role: 'lead', lead: marker };
  const { connection } = await connectIfRunning({
    paths: world.paths,
    dial: dialWithNet,
    speaker,
    cwd: world.project,
    keepsEnvironment: true,
  });
  await connection.request('brief', { moment: 'opened', at: 2, conversation: 'new' });
  await connection.request('signal', { moment: 'finished', at: 1, conversation: 'cleared' });
  connection.close();
  expect(readMarkers(world.paths)).toMatchObject([{ pid: lead.pid, conversation: 'new' }]);
});
