// Conversations and workspaces together: fresh workers whose work is sent back, and a person in a worker's folder.
import { expect, test } from 'vitest';
import { attachTo } from '../../support/core/attaching.ts';
import { isolated, repositoryOf } from '../../support/core/repository.ts';

const fresh = { ...isolated, fresh: true };

test('work that conflicts after its review comes back to its conversation, and the next task gets another', async () => {
  const { world, begin, complete, land, update, sh, lead } = await repositoryOf({ alice: fresh, bob: isolated });
  await begin('alice', 'echo alice > shared.txt', { reviewer: 'lead' });
  const { conversation } = world.worker('alice');
  await complete('alice');
  await land('bob', 'echo bob > shared.txt');
  await world.restart();
  await update('t1', 'approve');
  await world.until('the conflict', () => world.mailOf('alice').some(({ text }) => text.includes('conflicts')));
  expect([world.worker('alice').conversation, sh('alice', 'cat shared.txt')]).toEqual([
    conversation,
    expect.stringContaining('<<<<'),
  ]);
  await lead.call('task_update', { id: 't1', action: 'cancel' });
  await begin('alice');
  expect(world.worker('alice').conversation).not.toBe(conversation);
});

test("nothing that lands, conflicts or is cancelled changes the files while the person is in a worker's folder", async () => {
  const { world, begin, complete, land, update, sh, show, lead, person } = await repositoryOf(['alice', 'bob']);
  await begin('alice', 'echo alice > shared.txt', { reviewer: 'lead' });
  await complete('alice');
  const visit = attachTo(world, 'alice');
  await visit.opened();
  sh('alice', 'echo person > mine.txt');
  await land('bob', 'echo bob > shared.txt');
  await update('t1', 'approve');
  await lead.call('task_update', { id: 't1', action: 'cancel' });
  await world.restart();
  await world.clock.advance(3_000);
  expect(sh('alice', 'cat shared.txt mine.txt')).toBe('alice\nperson');

  await visit.quit();
  await world.until('its work to be set aside', () => sh('alice', 'cat shared.txt') === 'bob');
  const kept = person("git branch --list '*t1*' --format='%(refname:short)'");
  expect(show('mine.txt', kept)).toBe('person');
});

test('a conflict that was not laid open for the person is laid open at the next completion', async () => {
  const { world, begin, complete, handIn, land, update, sh } = await repositoryOf(['alice', 'bob']);
  await begin('alice', 'echo alice > shared.txt', { reviewer: 'lead' });
  await complete('alice');
  const visit = attachTo(world, 'alice');
  await visit.opened();
  await land('bob', 'echo bob > shared.txt');
  await update('t1', 'approve');
  await visit.quit();
  await world.until('the news', () => world.mailOf('alice').some(({ text }) => text.includes('Completing it again')));
  await handIn('alice').catch(() => {});
  await world.settle();
  expect(sh('alice', 'cat shared.txt')).toContain('<<<<');
});
