import { expect, test } from 'vitest';
import { coreWorld, createTeam, readMail, script } from '../../support/core/test-world.ts';

const texts = (mail) => mail.map(({ text }) => text);

test('handles, @all, mentions and reply_to choose the recipients', async () => {
  const world = coreWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice', 'bob']);
  const recipients = async (args) => (await lead.call('send_message', { no_reply: true, ...args })).matched_recipients;
  expect(await recipients({ text: '@Alice: ask @bob' })).toEqual(['alice']);
  expect((await recipients({ text: '@all hi' })).toSorted()).toEqual(['alice', 'bob']);
  expect(await recipients({ text: '@alice hi', mentions: ['bob'] })).toEqual(['bob']);
  expect(await recipients({ text: 'Over to @bob, not `@alice`' })).toEqual(['bob']);

  const { message } = await lead.call('send_message', { text: `@bob ${script({ send: 'a question' })}` });
  expect(message).toMatchObject({ from: 'lead', kind: 'dispatch' });
  expect(message).not.toHaveProperty('text');
  const [question] = await readMail(lead);
  expect(question).toMatchObject({ from: 'bob', text: 'a question' });
  const answer = await lead.call('send_message', { text: 'an answer', reply_to: question.id });
  expect(answer).toMatchObject({ matched_recipients: ['bob'], message: { thread_id: question.thread_id } });
});

test('no_reply starts no turn, and rides with the next mail', async () => {
  const world = coreWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice']);
  await lead.call('send_message', { text: '@alice for your information', no_reply: true });
  await lead.call('send_message', { text: '@alice a job' });
  await readMail(lead);
  expect(world.journal('input').map(({ mail }) => texts(mail))).toEqual([
    ['@alice for your information', '@alice a job'],
  ]);
});

test('mail reaches a busy worker at its next step, and one report answers both jobs', async () => {
  const world = coreWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice']);
  const first = await lead.call('send_message', { text: `@alice ${script({ gate: 'go' })}` });
  await world.untilEvent('step.tool_call');
  const second = await lead.call('send_message', { text: '@alice one more thing' });
  await world.untilEvent('mail.handed', { member: 'alice' }, 2);
  await world.untilJournal('queued', 'alice', 2);
  await world.openGate('go');

  expect(await readMail(lead)).toMatchObject([{ text: 'alice got: @alice one more thing' }]);
  expect(world.journal('result')).toMatchObject([{ interrupted: false }]);
  for (const { message } of [first, second]) {
    expect((await world.ask('why', { id: message.id })).recipients).toMatchObject([{ state: 'answered' }]);
  }
});

test('preempt interrupts the turn, and the interrupted job gets a notice', async () => {
  const world = coreWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice']);
  const first = await lead.call('send_message', { text: `@alice ${script({ gate: 'never' })}` });
  await world.untilEvent('step.tool_call');
  const second = await lead.call('send_message', { text: '@alice change of plan', preempt: true });
  expect(await readMail(lead, 2)).toMatchObject([
    { from: 'system', reply_to: first.message.id, text: expect.stringMatching(/^\[SYSTEM\].*interrupt/) },
    { from: 'alice', reply_to: second.message.id, text: 'alice got: @alice change of plan' },
  ]);
  expect(world.journal('start')).toHaveLength(1);
});

test('inbox_read peeks, limits, acknowledges and shows what was read', async () => {
  const world = coreWorld();
  const lead = await createTeam(await world.mcpLead());
  expect(await world.during(lead.call('inbox_read', { wait_seconds: 5 }))).toMatchObject({
    team: 't',
    unread_count: 0,
    messages: [],
  });
  for (const text of ['one', 'two', 'three']) await world.ask('send_message', { text, mentions: ['lead'] });

  const peek = await lead.call('inbox_read', { limit: 2 });
  expect(peek).toMatchObject({ unread_count: 3, total_returned: 2 });
  expect(peek.messages[0]).toMatchObject({
    from: 'user',
    kind: 'message',
    text: 'one',
    reply_to: null,
    status: 'queued',
  });
  expect(texts((await lead.call('inbox_read', { limit: 2, auto_ack: true })).messages)).toEqual(['one', 'two']);
  expect(texts((await lead.call('inbox_read')).messages)).toEqual(['three']);
  expect((await lead.call('inbox_read', { unread_only: false })).messages).toMatchObject([
    { text: 'one', status: 'seen' },
    { text: 'two', status: 'seen' },
    { text: 'three', status: 'queued' },
  ]);
});

test('a message of 1 MiB reaches a worker whole, and a lead as a preview that pages back exactly', async () => {
  const world = coreWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice']);
  const text = '😀"\\\r\n\0é\u2028ab'.repeat(2 ** 16);
  expect(Buffer.byteLength(text)).toBe(2 ** 20);
  const { message } = await world.ask('send_message', { text, mentions: ['alice', 'lead'], summary: 'Odd characters' });
  expect((await world.untilJournal('input', 'alice')).mail[0].text === text).toBe(true);

  const [preview] = await readMail(lead);
  expect(preview).toMatchObject({ id: message.id, truncated: true, summary: 'Odd characters' });
  expect(text.startsWith(preview.text)).toBe(true);
  let paged = '';
  for (let offset = 0; offset !== undefined; ) {
    const page = await lead.call('inbox_read', { message_id: message.id, offset });
    expect(JSON.stringify(page).length).toBeLessThanOrEqual(30_000);
    paged += page.messages[0].text;
    offset = page.next_offset;
  }
  expect(paged === text).toBe(true);
});

test('a backlog of long messages comes in results of at most 30,000 characters, in order', async () => {
  const world = coreWorld();
  const lead = await createTeam(await world.mcpLead());
  const sent = [];
  for (let count = 0; count < 60; count++) {
    sent.push((await world.ask('send_message', { text: '"\0'.repeat(3000), mentions: ['lead'] })).message.id);
  }
  const read = [];
  while (read.length < sent.length) {
    const result = await lead.call('inbox_read', { limit: 100, auto_ack: true });
    expect(JSON.stringify(result).length).toBeLessThanOrEqual(30_000);
    expect(result.total_returned).toBeGreaterThan(0);
    read.push(...result.messages.map(({ id }) => id));
  }
  expect(read).toEqual(sent);
});
