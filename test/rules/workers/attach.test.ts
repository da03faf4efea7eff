import { expect, test } from 'vitest';
import { attachTo } from '../../support/core/attaching.ts';
import { teamByHand } from '../../support/core/by-hand.ts';

/** alice has had one job. */
async function team(workers: Record<string, object> = { alice: {} }) {
  const played = await teamByHand(workers);
  await played.job('@alice A first job');
  await played.turn('alice', 'Fine');
  return { ...played, conversation: played.world.worker('alice').conversation };
}

test('it waits for the running step, holds everything off through a restart, and the turn then goes on', async () => {
  const { world, call, job, begin, inputOf, conversation } = await team();
  await job('@alice A long job');
  const endTool = (await begin('alice')).beginTool();
  const visit = attachTo(world, 'alice');
  await world.clock.advance(1_000);
  expect([world.host.terminals.size, world.findWorker('alice') !== undefined]).toEqual([0, true]);
  endTool();
  expect((await visit.opened()).launch).toMatchObject({ conversation, teamTools: [] });

  await job('@alice More');
  await world.restart();
  await expect(attachTo(world, 'alice').opened()).rejects.toThrow(`(pid ${visit.pid})`);
  await expect(call('worker_remove', { name: 'alice' })).rejects.toThrow('teamd attach');
  await expect(call('worker_add', { name: 'alice', on_existing: 'reuse', model: 'x' })).rejects.toThrow('teamd attach');
  await expect(world.ask('worker_resume', { name: 'alice' })).rejects.toThrow("open in the user's terminal");
  await world.ask('team_resume');
  await world.clock.advance(5_000);
  expect([world.host.terminals.size, world.findWorker('alice')]).toEqual([1, undefined]);

  world.processes.end(visit.pid);
  expect(await world.until('alice to go on', () => inputOf('alice'))).toMatch(/Go on where.*More.*has left/s);
  expect([world.host.terminals.size, world.worker('alice').launch.conversation]).toEqual([0, conversation]);
});

test('an idle worker is not woken by it, one with a task is, and a paused one stays paused', async () => {
  const { world, call, turn, inputOf } = await team();
  const visit = async () => {
    const attached = attachTo(world, 'alice');
    await attached.opened();
    return attached.quit();
  };
  expect(await visit()).toEqual({ is_new_conversation: false });
  expect(world.findWorker('alice')).toBeUndefined();
  await call('task_create', { title: 'One' });
  await turn('alice', 'Which colour?');
  await world.ask('worker_pause', { name: 'alice' });
  expect((await visit()).waiting).toContain('teamd resume alice');
  expect(world.findWorker('alice')).toBeUndefined();
  await world.ask('worker_resume', { name: 'alice' });
  expect(inputOf('alice')).toContain('What they said there holds');
});

test('it waits neither for an approval nor with now, and a new conversation gets the open job and the pins', async () => {
  const { world, job, begin, inputOf } = await team();
  await job('Use tabs', { pin: true });
  await job('@alice A long job');
  (await begin('alice')).askApproval('make');
  const first = attachTo(world, 'alice');
  await first.opened();
  await first.quit();
  (await begin('alice')).beginTool();
  const second = attachTo(world, 'alice', { now: true });
  (await second.opened()).newConversation = 'cleared';
  expect(await second.quit()).toEqual({ is_new_conversation: true });
  expect(world.worker('alice').launch.conversation).toBe('cleared');
  expect(inputOf('alice')).toMatch(/Use tabs.*A long job/s);
});

test('a refusal leaves the worker as it was, and the end of the team closes the terminal', async () => {
  const { world, call } = await team({ alice: {}, bob: {} });
  world.addCli('cursor-agent');
  await call('worker_add', { name: 'cy', adapter: 'cursor' });
  await expect(attachTo(world, 'bob').opened()).rejects.toThrow('no conversation yet');
  await expect(attachTo(world, 'cy').opened()).rejects.toThrow('cannot open a conversation of cursor');
  expect((await call('worker_list')).workers.map(({ activity }) => activity)).toEqual(['idle', 'idle', 'idle']);
  await attachTo(world, 'alice').opened();
  await call('team_delete', { name: 't' });
  expect(world.host.terminals.size).toBe(0);
});
