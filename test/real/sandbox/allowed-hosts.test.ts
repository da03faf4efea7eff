import { expect, test } from 'vitest';
import { until } from '../../support/until.ts';
import { policyWorld, turnOf } from '../support/policy-world.ts';
import { workerOf } from '../support/team.ts';
import { vendors } from '../support/vendors/index.ts';

test.each(vendors)(
  '$adapter reaches a host that is allowed for the project, until that is withdrawn',
  async (vendor) => {
    const world = await policyWorld();
    await vendor.setUp(world);
    const alice = await workerOf(world, { adapter: vendor.adapter, task: 'Try things', isolation: 'worktree' });
    const fetch = vendor.shell(`curl -sS --max-time 20 ${world.servers.otherHost.url}`);
    await alice.answer(vendor.adapter === 'codex' ? vendor.shellOutside('allow-host 127.0.0.2') : fetch);
    await world.teamd('approve', (await world.nextMail()).id, '--project');
    const turn = await turnOf(world, 'alice');
    expect(await turn.step(fetch)).toContain('reached-server');
    expect(turn.asked).toEqual([]);

    const { pid } = await world.worker('alice');
    const [{ id }] = JSON.parse(await world.teamd('allowed', '--json')).allowances;
    await world.teamd('allowed', '--withdraw', id);
    await until('her turn to go on', () => alice.untaken > 0, 60_000);
    expect((await world.worker('alice')).pid).not.toBe(pid);
    expect(await (await turnOf(world, 'alice')).step(fetch)).not.toContain('reached-server');
  },
);
