// `teamd wait` beside a real lead, whose turns and wakes only its hooks tell of.
import { expect, test } from 'vitest';
import { until } from '../../support/until.ts';
import { addWorker, bash, createTeam, installedWorld, mailIn } from '../support/team.ts';
import { codexLead, geminiLead, openCodeLead, startTeam, worldFor } from '../support/terminal-lead.ts';

test('under `claude -p` a wait exits 4 on a request that can then be answered, and 0 only after the last turn', async () => {
  const world = await installedWorld();
  const [lead, alice] = ['lead', 'alice'].map((name) => world.model.agent(name));
  const run = world.run('claude', ['-p', 'Start a team']);
  for (const step of [createTeam(), addWorker('alice', { task: 'A job' }), { text: 'Waiting' }])
    await lead.answer(step);
  const wait = () =>
    world.openTerminal([
      'sh',
      '-c',
      '"$@"; echo "exit $?"; read line',
      'sh',
      process.execPath,
      `${world.dist}/teamd.cjs`,
      'wait',
    ]);

  const first = wait();
  await first.shows(/At work: alice/);
  await alice.answer(bash('node -p "6 * 7"'));
  await first.shows(/alice asks to run a command.*exit 4/s);
  const id = await until(
    'the request',
    async () => (await world.teamd('logs', 'alice')).match(/(?<=approval\.asked.*)m\d+/)?.[0],
  );
  await world.teamd('approve', id);
  expect((await alice.answer({ text: 'The report' })).fresh).toContain('42');

  const woken = await lead.next();
  expect(mailIn(woken.fresh)).toMatchObject([{ body: 'The report' }]);
  // No hook tells of this turn, and its mail counts as read before it ends.
  await until('the receipt', async () => /lead +mail\.seen/.test(await world.teamd('logs')));
  const second = wait();
  await second.shows(/The lead is in a turn/);
  woken.answer({ text: 'Finished' });
  await run;
  await second.shows(/is done\. Every job has been answered.*exit 0/s);
});

const claudeLead = { client: 'claude', start: (world) => world.startLead() };

test.each([claudeLead, codexLead, openCodeLead, geminiLead])(
  'a team that $client leads is working during the turn that reads a report, and done after it',
  async (vendor) => {
    const world = await (vendor === claudeLead ? installedWorld() : worldFor(vendor));
    const lead = await vendor.start(world);
    const look = [`${world.dist}/teamd.cjs`, 'wait', '--timeout', '0', '--json'];
    const text = async () => JSON.parse((await world.run(process.execPath, look, { reject: false })).stdout).text;
    const untilStanding = (pattern) => until(`${pattern}`, async () => pattern.test(await text()));
    await (await startTeam(world, lead)).finish('The report');
    if (vendor === geminiLead) await untilStanding(/^The lead may be at work/);
    const request = await (vendor === geminiLead ? lead.prompt('Any news') : lead.model.next());
    await untilStanding(/^The lead is in a turn\.$/);
    await lead.endTurn(request);
    await untilStanding(/^Every job has been answered\.$/);
  },
);
