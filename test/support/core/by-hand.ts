import { coreWorld } from './test-world.ts';
import type { CoreWorldOptions } from './world.ts';

/** Plays whole turns for the workers of a world that follow no script. */
export function playerIn(world: ReturnType<typeof coreWorld>) {
  /** The worker reads its mail, sends these messages, and is still in its turn. */
  const begin = async (name: string, ...messages: string[]) => {
    const run = await world.until(`mail for ${name}`, () => {
      const found = world.findWorker(name);
      return found?.inputs.length ? found : undefined;
    });
    run.receive();
    for (const text of messages) await run.call('send_message', { text });
    await world.settle();
    return run;
  };
  const end = async (name: string, ending: Parameters<Awaited<ReturnType<typeof begin>>['endTurn']>[0]) => {
    world.worker(name).endTurn(ending);
    await world.settle();
  };
  return {
    begin,
    end,
    /** A whole turn: the last of `words` is its final text, and the others are messages. */
    async turn(name: string, ...words: string[]) {
      await begin(name, ...words.slice(0, -1));
      await end(name, words.at(-1));
    },
    /** The input that the worker has been sent and has not read. */
    inputOf: (name: string) => (world.findWorker(name)?.inputs ?? []).map(({ text }) => text).join('\n'),
  };
}

/** A team whose lead has hooks and is idle. `workers` maps each name to its worker_add arguments. */
export async function teamByHand(workers: Record<string, object>, options: CoreWorldOptions = {}) {
  const world = coreWorld({ ...options, byHand: true });
  const lead = await world.claudeLead();
  /** The lead makes one call, and is idle again. */
  const call: typeof lead.call = (...args) => lead.call(...args).finally(() => lead.endTurn());
  await call('team_create', { name: 't' });
  for (const [name, args] of Object.entries(workers)) await call('worker_add', { name, ...args });
  let told = 0;
  return {
    world,
    lead,
    call,
    ...playerIn(world),
    /** Resolves with the job's id. */
    job: async (text: string, more = {}) => (await call('send_message', { text, ...more })).message.id,
    stateOf: async (id: string) => (await world.ask('why', { id })).recipients[0]?.state,
    /** The texts that have been pushed to the lead since the last time. Mail that wakes nobody is not fetched. */
    async heard() {
      // Long enough for the pause that follows many quick wakes.
      for (let before = -1; before < lead.mail.length; ) {
        before = lead.mail.length;
        await lead.endTurn();
        await world.clock.advance(3_000);
      }
      const fresh = lead.mail.slice(told).filter(({ copy }) => !copy);
      told = lead.mail.length;
      return fresh.map(({ text }) => text);
    },
    /** The texts that the person has not read yet. */
    toPerson: async () => (await world.ask('inbox_read', { auto_ack: true })).messages.map(({ text }) => text),
  };
}
