import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { platform } from '@teamd/shared/platform/index';
import { expect, test } from 'vitest';
import { teamByHand } from '../../support/core/by-hand.ts';
import { teamWithNoLead } from '../../support/core/standing.ts';
import type { CoreWorld } from '../../support/core/world.ts';

const config = { notify: 'read -r line; printf "%s\\n" "$line" >> "$HOME/notified"' };
const holding = (words: string) => expect.stringContaining(words);

/** Gives the notifications since the last time, once more time has passed than teamd takes to look. */
function notificationsIn(world: CoreWorld) {
  const path = join(world.home, 'notified');
  let told = 0;
  return async (ms = 20_000): Promise<Record<string, string>[]> => {
    await world.clock.advance(ms);
    const lines = existsSync(path) ? readFileSync(path, 'utf8').trimEnd().split('\n') : [];
    const fresh = lines.slice(told);
    told = lines.length;
    return fresh.map((line) => JSON.parse(line));
  };
}

test('the person is told once that they are needed, that the team is stuck and that it is done, restarts or not', async () => {
  const env = { DEPLOY_TOKEN: 'hunter2-hunter2-hunter2' };
  const { world, say, turn, finish } = await teamWithNoLead({ ann: {} }, { config, env });
  const notified = notificationsIn(world);
  const once = async (event: string, words: string) => {
    expect(await notified()).toEqual([{ event, project: world.project, team: 't', text: holding(words) }]);
    await world.crash();
    await world.status();
    expect(await notified()).toEqual([]);
  };
  expect(await notified()).toEqual([]);
  await world.ask('task_create', { title: `Use ${env.DEPLOY_TOKEN}` });
  expect(await notified()).toEqual([]);
  await turn('ann', 'Is $(it) \u001b[2J"safe"?');
  await once('needs_person', 'Is $(it) \\u001b[2J\\"safe\\"?');
  await say('@ann yes');
  await turn('ann', 'I see.');
  await turn('ann', 'I give up.');
  await once('stuck', 'ann has stopped with t1');
  await world.ask('task_update', { id: 't1', action: 'requeue' });
  await finish('ann');
  await once('done', '1 task completed.');
  expect(readFileSync(join(world.home, 'notified'), 'utf8')).not.toContain(env.DEPLOY_TOKEN);

  await say('@ann one more thing');
  await turn('ann', 'That too.');
  await once('done', '1 task completed.');
  await world.ask('team_delete', { name: 't' });
  expect(await notified()).toEqual([]);
});

test('what waits for the person is told while other work goes on, and not again when that is over', async () => {
  const { world, say, turn } = await teamWithNoLead({ ann: { plan_approval: true }, ben: {} }, { config });
  const notified = notificationsIn(world);
  await say('@all go');
  await turn('ann', 'My plan.');
  expect(await notified()).toMatchObject([{ event: 'needs_person', text: holding('ann has a plan') }]);
  await turn('ben', 'Mine is done.');
  expect(await notified()).toEqual([]);
});

test("what the lead is handling is not told, and neither is the end of each of the lead's turns", async () => {
  const { world, lead, job, turn, heard } = await teamByHand({ ann: {} }, { config });
  const notified = notificationsIn(world);
  await job('@ann go');
  await turn('ann', 'Which port?');
  expect(await notified(120_000)).toEqual([]);
  await job('@ann 80');
  await turn('ann', 'It is done.');
  expect(await notified(120_000)).toEqual([]);
  await heard();
  expect(await notified()).toMatchObject([{ event: 'done' }]);
  await lead.prompt('Thanks');
  expect(await notified()).toEqual([]);
  await lead.endTurn();
  expect(await notified()).toEqual([]);
});

test("a command that fails is logged with no secret, and a project's own is never run", async () => {
  const env = { DEPLOY_TOKEN: 'hunter2-hunter2-hunter2' };
  const failing = { notify: 'echo "refused $DEPLOY_TOKEN" >&2; exit 3' };
  const { world, say, turn } = await teamWithNoLead({ ann: {} }, { config: failing, env });
  world.configure(config, world.project);
  expect((await world.ask('settings_check')).warnings).toEqual([holding('a project cannot set notify')]);
  await say('@ann go');
  await turn('ann', 'It is done.');
  expect(await notificationsIn(world)(120_000)).toEqual([]);
  expect(world.logLines.filter((line) => line.includes('notify'))).toEqual([
    expect.stringMatching(/^the notify command failed for "done" of the team t: status 3\. refused (?!hunter2)/),
  ]);
});

test.each([
  [{ DISPLAY: ':99' }, true],
  [{}, platform.opener !== undefined],
  [{ DISPLAY: ':99', SSH_CONNECTION: 'x' }, false],
  [{ DISPLAY: ':99', TEAMD_DESKTOP_NOTIFICATIONS: 'false' }, false],
])('with no command and %o, the desktop is notified: %s', async (variables, isShown) => {
  const env = { TEAMD_DESKTOP_NOTIFICATIONS: 'true', ...variables };
  const { world, say, turn } = await teamWithNoLead({ ann: {} }, { env });
  const shown = join(world.home, 'shown');
  world.write(join(world.bin, platform.notifier.command), '#!/bin/sh\nprintf "%s\\n" "$@" > "$HOME/shown"\n', 0o755);
  await say('@ann go');
  await turn('ann', '$(which)?');
  await world.clock.advance(1_000);
  expect(existsSync(shown) && readFileSync(shown, 'utf8')).toEqual(
    isShown && expect.stringMatching(/--\nteamd: t needs you\nann waits .*"\$\(which\)\?"/),
  );
});

async function underHeadlessLead(options = {}) {
  const team = await teamByHand({ ann: {} }, options);
  const { world, lead, job, begin } = team;
  await lead.relay.request('attend', { isHeadless: true });
  await job('@ann go');
  const run = await begin('ann');
  const ask = async (request: string) => {
    const id = run.askApproval(request);
    await world.settle();
    return () => run.answers.get(id)?.allow;
  };
  const allow = async () =>
    world.ask('decide', { id: (await world.ask('overview')).teams[0]?.asks[0]?.id ?? '', allow: true });
  return { ...team, ask, allow };
}

test("with a notify command, a headless lead's request waits for the person", async () => {
  const { world, ask, allow } = await underHeadlessLead({ config });
  const answer = await ask('make');
  expect(await notificationsIn(world)(600_000)).toMatchObject([{ event: 'needs_person', text: holding('"make"') }]);
  await allow();
  expect(answer()).toBe(true);
});

test("after a wait has called the person, a headless lead's requests wait for them, for as long as one request does", async () => {
  const { world, ask, allow } = await underHeadlessLead();
  const { mark } = await world.ask('standing');
  const waiting = world.ask('standing', { after: mark, attends: true });
  await world.clock.advance(10_000);
  const first = await ask('make');
  expect(await world.during(waiting)).toMatchObject({ state: 'needs_person' });
  await world.clock.advance(600_000);
  await allow();
  const second = await ask('make more');
  await world.clock.advance(600_000);
  await allow();
  await world.clock.advance(600_000);
  expect([first(), second(), (await ask('make again'))()]).toEqual([true, true, false]);
});
