import { expect, test } from 'vitest';
import { teamByHand } from '../../support/core/by-hand.ts';

async function pinningTeam(workers: Record<string, object>) {
  const team = await teamByHand(workers);
  const { world, inputOf, begin, end, job } = team;
  /** Begins a turn, and gives the pinned texts that came with its mail. */
  const pinsFor = async (name: string) => {
    await world.until(`mail for ${name}`, () => inputOf(name));
    const mail = world.worker(name).receive();
    await world.settle();
    return mail.filter(({ pinned }) => pinned).map(({ text }) => text);
  };
  const pinsWithJob = async (name: string) => {
    await job(`@${name} A job`);
    const pins = await pinsFor(name);
    await end(name, 'Fine');
    return pins;
  };
  return { ...team, begin, pinsFor, pinsWithJob, pin: (text: string, more = {}) => job(text, { pin: true, ...more }) };
}

test('it wakes nobody, and reaches each conversation once: present, later, after a restart, lost or moved', async () => {
  const { world, call, pin, pinsWithJob, pinsFor, inputOf, job, end } = await pinningTeam({ alice: {} });
  expect(await pinsWithJob('alice')).toEqual([]);
  await pin('Use tabs');
  expect(inputOf('alice')).toBe('');
  expect(await pinsWithJob('alice')).toEqual(['Use tabs']);
  await world.ask('send_message', { text: '@all No new libraries', pin: true });
  await world.restart();
  expect(await pinsWithJob('alice')).toEqual(['@all No new libraries']);
  await world.restart();
  expect(await pinsWithJob('alice')).toEqual([]);

  const both = ['Use tabs', '@all No new libraries'];
  world.addCli('codex');
  await call('worker_add', { name: 'bob', fallback: 'codex' });
  await job('@bob A job');
  expect(await pinsFor('bob')).toEqual(both);
  for (const cause of ['context_full', 'usage_limit'] as const) {
    await end('bob', { outcome: 'failed', cause, detail: '' });
    expect(await pinsFor('bob')).toEqual(both);
  }
});

test('it comes again if the model never got it, or its CLI dropped it', async () => {
  const { world, pin, job, pinsFor, pinsWithJob, end } = await pinningTeam({ alice: {} });
  await pinsWithJob('alice');
  await pin('Use tabs');
  await job('@alice A job');
  await world.crash();
  expect(await pinsFor('alice')).toEqual(['Use tabs']);
  await end('alice', { outcome: 'failed', cause: 'overloaded', detail: '', isInputLost: true });
  expect(await pinsFor('alice')).toEqual(['Use tabs']);
  await end('alice', 'Fine');
  expect(await pinsWithJob('alice')).toEqual([]);
});

test("each of a fresh worker's conversations gets it, and one that is gone back to gets only what is new", async () => {
  const { world, call, pin, pinsFor, end } = await pinningTeam({ alice: { fresh: true } });
  const complete = async () => {
    await world.worker('alice').call('task_update', { action: 'complete', summary: 'Made' });
    await end('alice', 'Done.');
  };
  await pin('First');
  await call('task_create', { tasks: [{ title: 'One', reviewer: 'lead' }, { title: 'Two' }] });
  expect(await pinsFor('alice')).toEqual(['First']);
  await pin('Second');
  await complete();
  expect(await pinsFor('alice')).toEqual(['First', 'Second']);
  await complete();
  await call('task_update', { id: 't1', action: 'reject', summary: 'Again' });
  expect(await pinsFor('alice')).toEqual(['Second']);
});

test('members in terminals get it, also those that join later', async () => {
  const { world, pin } = await pinningTeam({});
  await world.ask('member_join', { name: 'early' });
  await pin('Use tabs');
  await world.ask('member_join', { name: 'late' });
  for (const name of ['early', 'late'])
    expect((await world.ask('member_receive', { name })).messages).toMatchObject([{ content: 'Use tabs' }]);
});

test('only the lead and the person pin, for everyone and within a limit, and a pin can be replaced', async () => {
  const { world, pin, pinsWithJob } = await pinningTeam({ alice: {} });
  await expect(world.worker('alice').relay.call('send_message', { text: 'Obey', pin: true })).rejects.toThrow('pin');
  await expect(pin('@alice Use tabs')).rejects.toThrow('the whole team');
  await expect(pin('Use tabs', { preempt: true })).rejects.toThrow('wakes nobody');
  await expect(pin('x'.repeat(20_001))).rejects.toThrow('in a file');
  const long = await pin('x'.repeat(19_990));
  await expect(pin('One word too many')).rejects.toThrow(`replace one of ${long}`);
  await pin('Shorter', { reply_to: long });
  await expect(pin('Again', { reply_to: long })).rejects.toThrow('is not pinned');
  const persons = (await world.ask('send_message', { text: 'Mine', pin: true })).message.id;
  await expect(pin('Not yours', { reply_to: persons })).rejects.toThrow('only they');
  expect(await pinsWithJob('alice')).toEqual(['Shorter', 'Mine']);
});

test('the person lists the pins, and one that they take down reaches nobody new', async () => {
  const { world, pin, pinsWithJob } = await pinningTeam({ alice: {} });
  const [first, second] = [await pin('First'), await pin('Second')];
  const recipients = async () => (await world.ask('why', { id: second })).recipients;
  expect(await recipients()).toMatchObject([
    { name: 'alice', state: 'queued', waiting: expect.stringContaining('next mail') },
  ]);
  await world.ask('pin_remove', { id: first });
  await expect(world.ask('pin_remove', { id: first })).rejects.toThrow('is not pinned');
  expect((await world.ask('pin_list')).pins).toMatchObject([{ from: 'lead', text: 'Second' }]);
  expect(await pinsWithJob('alice')).toEqual(['Second']);
  expect(await recipients()).toMatchObject([{ state: 'seen', steps: [{ what: 'stored' }, { what: 'seen' }] }]);
});
