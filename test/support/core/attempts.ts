// A team in a repository whose workers' turns the test plays, under a lead whose wakes it counts.
import { playerIn } from './by-hand.ts';
import { repositoryOf } from './repository.ts';

const GATE = { task_completed: 'if [ -e bad ]; then echo it is bad; exit 1; fi' };

export async function attemptingTeam(workers, options = {}) {
  const team = await repositoryOf(workers, { gates: GATE, byHand: true, ...options });
  const { world, sh } = team;
  await team.lead.close();
  const lead = await world.claudeLead();
  /** The lead makes one call, and is idle again. */
  const call = (tool, args = {}) => lead.call(tool, args).finally(() => lead.endTurn());
  await call('team_create', { name: 't' });
  const player = playerIn(world);
  let told = lead.wakes.length;

  /** Resolves with the mail that its turn begins with. */
  const read = async (name) => {
    const run = await world.until(`mail for ${name}`, () => player.inputOf(name) && world.worker(name));
    const text = player.inputOf(name);
    run.receive();
    await world.settle();
    return text;
  };
  const act = (name, action, args = {}) =>
    world
      .worker(name)
      .call('task_update', { id: 't1', action, ...args })
      .finally(world.settle);
  const handIn = (name, script, args = {}) => {
    sh(name, script);
    return act(name, 'complete', { summary: `Way of ${name}`, ...args });
  };
  /** As real CLIs do, it says what a turn has cost when that ends. */
  const end = (name, ending = 'Done.', usage = { tokens: 100 }) => {
    world.worker(name).emit({ type: 'usage', ...usage });
    return player.end(name, ending);
  };
  return {
    ...team,
    lead,
    call,
    read,
    act,
    handIn,
    end,
    inputOf: player.inputOf,
    create: (fields) => call('task_create', { title: 'Add it', body: 'In a.txt', ...fields }),
    update: (action, args = {}) => call('task_update', { id: 't1', action, ...args }),
    shown: async (id = 't1') => (await world.ask('task_list', { id })).tasks[0],
    /** A whole turn that hands in what `script` does. */
    async work(name, script, args = {}) {
      const mail = await read(name);
      await handIn(name, script, args);
      await end(name);
      return mail;
    },
    /** The text of each wake since the last time. */
    async wakes() {
      for (let before = -1; before < lead.wakes.length; ) {
        before = lead.wakes.length;
        await lead.endTurn();
        await world.clock.advance(3_000);
      }
      const fresh = lead.wakes.slice(told);
      told = lead.wakes.length;
      return fresh.map(({ mail }) => mail.map(({ text }) => text).join('\n'));
    },
  };
}
