import { expect, test } from 'vitest';
import { coreWorld, createTeam, readMail, script } from '../../support/core/test-world.ts';

/** A team whose next worker start shows whose environment it has. Its Codex worker makes a budget in dollars fail. */
async function teamWithRival() {
  const world = coreWorld();
  world.addCli('codex');
  const first = await createTeam(await world.mcpLead({ env: { OWNER: 'first' } }));
  await first.call('worker_add', { name: 'alice', adapter: 'codex' });
  const rival = await world.mcpLead({ env: { OWNER: 'rival' } });
  const ownerOfNextStart = async () => {
    await world.ask('worker_add', { name: 'bob' }, { env: { OWNER: 'person' } });
    return world.worker('bob').launch.env.OWNER;
  };
  return { world, first, rival, ownerOfNextStart };
}

test('a refused takeover changes nothing: the lead keeps its team, its environment and its mail', async () => {
  const { world, first, rival, ownerOfNextStart } = await teamWithRival();
  const before = await world.events();
  const takeover = rival.call('team_create', { name: 't', take_over: true, budget: { usd: 1 } });
  await expect(takeover).rejects.toThrow('in dollars');
  expect(await world.events()).toEqual(before);
  expect(await ownerOfNextStart()).toBe('first');

  await first.call('send_message', { text: `@bob ${script({ say: 'still yours' })}` });
  expect(await readMail(first)).toMatchObject([{ text: 'still yours' }]);
  expect((await rival.call('team_list')).teams).toMatchObject([{ yours: false }]);
});

test("after a takeover, workers start in the new lead's environment", async () => {
  const { rival, ownerOfNextStart } = await teamWithRival();
  await rival.call('team_create', { name: 't', take_over: true });
  expect(await ownerOfNextStart()).toBe('rival');
});

test("a resumed conversation brings its new process's environment", async () => {
  const world = coreWorld();
  const first = await createTeam(await world.claudeLead({ env: { OWNER: 'first' } }));
  await first.close();
  await world.claudeLead({ env: { OWNER: 'resumed' }, resume: first.conversation });
  await world.ask('worker_add', { name: 'bob' });
  expect(world.worker('bob').launch.env.OWNER).toBe('resumed');
});

test("a refused worker_add leaves the team's environment as it was", async () => {
  const world = coreWorld();
  const as = (OWNER) => ({ env: { OWNER } });
  await world.ask('team_create', { name: 't' }, as('first'));
  await world.ask('worker_add', { name: 'bob' }, as('first'));
  await expect(world.ask('worker_add', { name: 'bob' }, as('second'))).rejects.toThrow('already exists');
  await world.ask('team_stop');
  await world.ask('team_resume');
  await world.ask('send_message', { text: '@bob hello' });
  await world.untilEvent('worker.started', {}, 2);
  expect(world.worker('bob').launch.env.OWNER).toBe('first');
});
