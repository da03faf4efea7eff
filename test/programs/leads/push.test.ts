import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createTeam, mailIn, script, testWorld, until } from '../../support/test-world.ts';

const SILENT = { status: 0, stdout: '', stderr: '' };
const summary = (lead) => lead.pushes.map(({ via, mail }) => [via, ...mail.map(({ text }) => text)]);

test('each reply wakes the idle lead once, and one waiter is left', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.claudeLead(), ['alice']);
  for (const word of ['one', 'two']) {
    await lead.call('send_message', { text: `@alice ${script({ gate: word }, { say: word })}` });
    await lead.endTurn();
    await until('one waiter', () => lead.runningHooks.length === 1);
    world.openGate(word);
    expect(await lead.untilMail(word)).toMatchObject({ from: 'alice', team: 't' });
  }
  await lead.step();
  await lead.endTurn();
  await world.untilEvent('mail.seen', { member: 'lead' }, 2);
  await until('one waiter', () => lead.runningHooks.length === 1);
  expect(summary(lead)).toEqual([
    ['wake', 'one'],
    ['wake', 'two'],
  ]);
  expect((await lead.call('inbox_read')).messages).toEqual([]);
});

test('two replies during one long turn each arrive once, after the next tool call', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.claudeLead(), ['alice', 'bob']);
  for (const name of ['alice', 'bob']) {
    await lead.call('send_message', { text: `@${name} ${script({ gate: name }, { say: `from ${name}` })}` });
  }
  for (const name of ['alice', 'bob']) {
    world.openGate(name);
    await world.untilEvent('message.stored', { from: name });
    await lead.step();
  }
  await lead.endTurn();
  await until('one waiter', () => lead.runningHooks.length === 1);
  await world.ask('send_message', { text: '@lead last' });
  await lead.untilMail('last');
  expect(summary(lead)).toEqual([
    ['step', 'from alice'],
    ['step', 'from bob'],
    ['wake', '@lead last'],
  ]);
});

test("mail that comes during the lead's last words wakes it once, with the backlog of all its teams", async () => {
  const world = testWorld();
  const lead = await createTeam(await createTeam(await world.claudeLead(), [], 'red'), [], 'blue');
  for (const team of ['red', 'blue', 'red']) await world.ask('send_message', { team, text: '@lead hi' });
  await lead.endTurn();
  await lead.untilMail();
  expect(lead.pushes).toMatchObject([{ via: 'wake', mail: [{ team: 'red' }, { team: 'blue' }, { team: 'red' }] }]);
});

test('a question between workers does not wake the lead, and the conclusion does', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.claudeLead(), ['alice', 'bob']);
  const answer = `@alice ${script({ say: 'the port is 8080' })}`;
  const question = `@bob ${script({ gate: 'go' }, { send: answer })}`;
  await lead.call('send_message', { text: `@alice ${script({ send: question }, { say: 'waiting for bob' })}` });
  await lead.endTurn();
  await world.untilEvent('turn.ended', { member: 'alice' });
  world.openGate('go');
  await lead.untilMail();
  expect(summary(lead)).toEqual([['wake', 'waiting for bob\n\nthe port is 8080']]);
  expect(await world.events('message.stored', { to: 'lead' })).toHaveLength(1);
});

test('long text comes as a preview, within the limit of each kind of push, and pages back exactly', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.claudeLead());
  const text = Array.from({ length: 3000 }, (_, line) => `line ${line}`).join('\n');
  for (let count = 0; count < 40; count++)
    await world.ask('send_message', { text, mentions: ['lead'], summary: 'Lines' });
  const midTurn = await lead.step();
  await lead.endTurn();
  const wake = await until('a wake', () => lead.wakes[0]);
  expect(midTurn.length).toBeLessThanOrEqual(9000);
  expect(wake.text.replace('Team mail from teamd: ', '').length).toBeLessThanOrEqual(30_000);
  expect(lead.mail.map(({ id }) => id)).toEqual((await world.events('message.stored')).map(({ data }) => data.id));

  const [, message_id, offset] = /message_id=(m\d+) offset=(\d+)/.exec(midTurn);
  const { messages } = await lead.call('inbox_read', { message_id, offset: Number(offset) });
  expect(mailIn(midTurn)[0].text + messages[0].text.slice(0, 100)).toBe(
    `Summary: Lines\n${text.slice(0, Number(offset) + 100)}`,
  );
});

test("two leads in one project are each woken by their own team's mail alone", async () => {
  const world = testWorld();
  const leads = await Promise.all(['red', 'blue'].map(async (team) => createTeam(await world.claudeLead(), [], team)));
  for (const lead of leads) await lead.endTurn();
  for (const team of ['red', 'blue']) await world.ask('send_message', { team, text: `@lead for ${team}` });
  for (const lead of leads) await lead.untilMail();
  expect(leads.map((lead) => lead.mail)).toMatchObject([[{ text: '@lead for red' }], [{ text: '@lead for blue' }]]);
});

test('a conversation that leads no team starts no daemon, is never held up and gets no mail', async () => {
  const world = testWorld();
  const [bystander, headless] = await Promise.all([world.claudeLead(), world.claudeLead({ headless: true })]);
  expect(await bystander.runHook('Stop')).toEqual(SILENT);
  expect(await bystander.step()).toBeUndefined();
  expect(existsSync(world.paths.home)).toBe(false);

  await createTeam(await world.claudeLead());
  await world.ask('send_message', { text: '@lead private' });
  await bystander.call('team_list');
  for (const other of [bystander, headless]) {
    for (const event of ['SessionStart', 'Stop']) expect(await other.runHook(event)).toEqual(SILENT);
    expect(await other.step()).toBeUndefined();
  }
});

test('`claude -p` is held until its worker has reported, and no longer', async () => {
  const world = testWorld();
  const lead = await createTeam(await world.claudeLead({ headless: true }), ['alice']);
  await lead.call('send_message', { text: `@alice ${script({ gate: 'go' }, { say: 'done' })}` });
  await lead.endTurn();
  world.openGate('go');
  await lead.untilMail('done');
  await lead.endTurn();
  await until('its waiters to end', () => lead.runningHooks.length === 0);
  expect(lead.mail).toHaveLength(1);
});

test("the lead's waiter ends with its last team", async () => {
  const world = testWorld();
  const lead = await createTeam(await world.claudeLead());
  await lead.call('team_delete', { name: 't' });
  await lead.endTurn();
  await until('its waiters to end', () => lead.runningHooks.length === 0);
  expect(lead.hooks.filter(({ status }) => status !== 0)).toEqual([]);
});
