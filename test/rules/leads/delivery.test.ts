import { limits } from '@teamd/shared/limits';
import { expect, test } from 'vitest';
import { coreWorld, createTeam, readMail, script } from '../../support/core/test-world.ts';

const HOUR_MS = 3_600_000;
const report = (chars: number) =>
  'The cause is in cart.js. '
    .repeat(chars)
    .slice(0, chars - 1)
    .concat('!');

async function idleLead() {
  const world = coreWorld();
  const lead = await createTeam(await world.claudeLead());
  await lead.endTurn();
  return { world, lead, write: (text: string) => world.ask('send_message', { text, mentions: ['lead'] }) };
}

test('an idle lead is woken with a report of 6,000 characters, whole', async () => {
  const world = coreWorld();
  const lead = await createTeam(await world.claudeLead(), ['alice']);
  await lead.call('send_message', { text: `@alice ${script({ gate: 'go' }, { say: report(6_000) })}` });
  await lead.endTurn();
  await world.openGate('go');
  await lead.untilMail();
  expect(lead.pushes).toMatchObject([{ via: 'wake', mail: [{ from: 'alice', text: report(6_000) }] }]);
});

test('a wake that has no room for all cuts only the longest messages', async () => {
  const { lead, write } = await idleLead();
  await lead.prompt();
  for (const chars of [6_000, 40_000, 100]) await write(report(chars));
  await lead.endTurn();
  await lead.untilMail();
  expect(lead.mail.map(({ text }) => text.endsWith('!'))).toEqual([true, false, true]);
  expect(lead.wakes[0]?.text.length).toBe(limits.wakePushChars - 1);
});

test('a busy lead, and one that reads its inbox, get such a report whole too', async () => {
  const { world, lead, write } = await idleLead();
  await lead.prompt();
  await write(report(6_000));
  await lead.step();
  expect(lead.pushes).toMatchObject([{ via: 'step', mail: [{ text: report(6_000) }] }]);

  const reader = await createTeam(await world.mcpLead(), [], 'other');
  await world.ask('send_message', { team: 'other', text: report(6_000), mentions: ['lead'] });
  expect(await readMail(reader)).toMatchObject([{ text: report(6_000) }]);
});

test('a wall clock that is set back delays no wake, and repeats none', async () => {
  const { world, lead, write } = await idleLead();
  for (const text of ['one', 'two', 'three']) {
    await write(text);
    world.clock.jump(-HOUR_MS);
    await lead.untilMail(text);
    await lead.endTurn();
  }
  await world.clock.advance(60_000);
  expect(lead.mail.map(({ text }) => text)).toEqual(['one', 'two', 'three']);
  expect((await world.events('lead.moved')).at(-1)?.data).toMatchObject({ moment: 'finished' });
  expect(await world.events('lead.moved', { moment: 'finished' })).toHaveLength(4);
});
