// `teamd wait` beside a real lead, whose turns and wakes only its hooks tell of.
import { expect, test } from 'vitest';
import { until } from '../../support/until.ts';
import { addWorker, bash, createTeam, installedWorld, mailIn } from '../support/team.ts';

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
  const second = wait();
  await second.shows(/The lead is in a turn/);
  woken.answer({ text: 'Finished' });
  await run;
  await second.shows(/is done\. Every job has been answered.*exit 0/s);
});
