import { expect, test } from 'vitest';
import { coreWorld, readMail } from '../../support/core/test-world.ts';

test.each([
  ['review', ['correctness', 'security', 'tests']],
  ['debug', ['logic', 'state', 'environment']],
])('a lead starts %s with one call, and has the three answers in one delivery', async (template, names) => {
  const world = coreWorld();
  const lead = await world.mcpLead();
  const { workers } = await lead.call('team_create', { name: 't', template, goal: '@nobody the last commit' });
  expect(workers).toEqual(names.map((name) => ({ name, access: 'read-only' })));
  const delivery = await readMail(lead);
  expect(delivery.map(({ text }) => text).sort()).toEqual(
    names.map((name) => `${name} got: @nobody the last commit`).sort(),
  );
  const roles = world.journal('start').map(({ instructions }) => instructions.split('Your role:')[1]);
  expect(new Set(roles).size).toBe(3);
});
