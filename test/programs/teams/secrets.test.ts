import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createTeam, readMail, testWorld } from '../../support/test-world.ts';

test("a worker's env values reach it, and no result, event or log", async () => {
  const world = testWorld();
  const lead = await createTeam(await world.mcpLead({ env: { LEAD_KEY: 'lead-secret' } }));
  const added = await lead.call('worker_add', { name: 'alice', env: { API_KEY: 'own-secret' }, task: 'go' });
  await readMail(lead);
  const [{ env, argv }] = world.journal('start');
  expect(env).toMatchObject({ LEAD_KEY: 'lead-secret', API_KEY: 'own-secret' });

  const shown = [
    added,
    argv,
    await lead.call('worker_list', { name: 'alice' }),
    await world.status(),
    await world.events(),
  ];
  await world.teamd('stop');
  const text = JSON.stringify(shown) + readFileSync(world.paths.log, 'utf8');
  for (const secret of ['lead-secret', 'own-secret', env.TEAMD_WORKER_TOKEN]) expect(text).not.toContain(secret);
  expect(readFileSync(world.paths.store, 'latin1')).not.toContain('lead-secret');
});
