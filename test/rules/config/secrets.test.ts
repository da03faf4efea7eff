import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hideShapes } from '../../../packages/daemon/src/config/secret-shapes.ts';
import { boardOf } from '../../support/core/board.ts';
import { isolated, repositoryOf } from '../../support/core/repository.ts';
import { script } from '../../support/core/test-world.ts';

// Put together here, so that no scanner takes this file for a leak.
const TOKEN = `ghp_${'a1B2'.repeat(9)}`;
const KEY_LINES = [`${'MIIE'.repeat(16)}`, 'Zm9vYg=='];
const PEM = ['-----BEGIN PRIVATE KEY-----', ...KEY_LINES, '-----END PRIVATE KEY-----'].join('\n');
const LEADS = 'lead-secret-value';
const BENS = 'opaque-value-of-ben';
const SECRETS = [TOKEN, LEADS, BENS];
const ALL = SECRETS.join(' ');

const leaksIn = (value: unknown) => SECRETS.filter((secret) => JSON.stringify(value).includes(secret));
const prepare = (world) => Object.assign(world.env, { DEPLOY_TOKEN: LEADS });

test.each([
  [`Bearer ${TOKEN}.`, 'Bearer [hidden].'],
  [JSON.stringify(`a\n${TOKEN}`), '"a\\n[hidden]"'],
  ['  3\tDB_PASSWORD="hunter22x"\nPORT=30001234a', '  3\tDB_PASSWORD="[hidden]"\nPORT=30001234a'],
  ['postgres://app:s3cr3tpw9@db/x', 'postgres://app:[hidden]@db/x'],
  [`eyJ${'h'.repeat(12)}.eyJ${'b'.repeat(12)}.${'s'.repeat(12)}`, '[hidden]'],
  [PEM, '-----BEGIN PRIVATE KEY-----\n[hidden]\n[hidden]\n-----END PRIVATE KEY-----'],
  [JSON.stringify(PEM), '"-----BEGIN PRIVATE KEY-----\\n[hidden]\\n[hidden]\\n-----END PRIVATE KEY-----"'],
])('a secret is known by its shape (%#)', (text, shown) => expect(hideShapes(text)).toBe(shown));

test.each([
  'API_KEY=process.env.SOME_API_KEY API_KEY=$OTHER_KEY_1 SSH_KEY=/home/ada/id_ed25519 CACHE_KEY=profiles',
  'postgres://postgres:postgres@localhost 123e4567-e89b-12d3-a456-426614174000 task-ant-colony-optimisation-results',
  `commit ${'0123456789'.repeat(4)}`,
  'echo "-----BEGIN PRIVATE KEY-----"; rm -rf src; echo "-----END PRIVATE KEY-----"',
])('other text stays as it is (%#)', (text) => expect(hideShapes(text)).toBe(text));

test('nothing that a worker says, does or plans is stored with a secret', async () => {
  const say = [
    { work: ALL },
    { write: 'copy.txt', text: ALL },
    { send: `@ben ${ALL}`, summary: ALL },
    { tool: 'task_create', args: { title: ALL, body: ALL, assignee: 'ben', reviewer: 'ann' } },
    { gate: 'handed in' },
    { tool: 'task_update', args: { id: 't1', action: 'reject', summary: ALL } },
    { say: ALL },
  ];
  const onMail = (steps) => JSON.stringify(steps);
  const { world, lead, tell } = await boardOf(
    {
      ann: { env: { FAKE_CLAUDE_ON_TURN: onMail(say) } },
      pat: { plan_approval: true, env: { FAKE_CLAUDE_ON_MAIL: onMail([{ conclude: ALL }, { crash: ALL }]) } },
      ben: { env: { UPSTREAM: BENS, NODE_ENV: 'production' } },
    },
    { prepare, byHand: ['ben'] },
  );
  await tell('ann', { send: '@lead In production' });
  await tell('pat', { silent: true });
  await world.settle();
  const ben = world.worker('ben');
  await ben.relay.call('task_update', { id: 't1', action: 'claim' });
  await ben.relay.call('task_update', { id: 't1', action: 'complete', summary: ALL });
  await world.openGate('handed in');
  await world.clock.advance(5_000);

  const { tasks } = await lead.call('task_list', { id: 't1' });
  expect(tasks[0]).toMatchObject({
    title: '[hidden] [hidden] [hidden]',
    notes: expect.stringContaining('rejected it: "[hidden]'),
  });
  const chat = await world.ask('member_history', {});
  expect(JSON.stringify(chat)).toContain('In production');
  expect(leaksIn([tasks, chat, await world.events(), await lead.call('inbox_read'), world.logLines])).toEqual([]);
  expect(world.journal('tool', 'ann')[0].result.hint).toContain('replaced by [hidden]');
  expect(readFileSync(join(world.project, 'copy.txt'), 'utf8')).toBe(ALL);
});

test("the lead's words reach a worker whole, and are hidden in notices, exports, transcripts and the search", async () => {
  const { world, lead, create, wake } = await boardOf({ ann: {}, ben: { env: { UPSTREAM: BENS } } }, { prepare });
  await lead.call('send_message', { text: `@ann Use ${ALL} ${script({ say: 'Used' })}` });
  await wake();
  await create({ title: `Set ${ALL}`, assignee: 'ann', body: `${ALL} ${script({ complete: 'Set' })}` });
  const notice = await wake();
  expect(notice).toContain('Completed: t1 "Set [hidden] [hidden] [hidden]"');
  expect(world.mailOf('ann').map(({ text }) => text.includes(ALL))).toEqual([true, true]);

  const { id: team, members } = await world.ask('export_team');
  await lead.call('team_delete', { name: 't' });
  await world.restart();
  const records = [
    await world.ask('export_tasks', { team, after: 0 }),
    await world.ask('export_messages', { team, after: 0 }),
    await world.ask('transcript', { member_id: members[0].id }),
    await world.ask('search', { query: 'Set' }),
  ];
  for (const record of records) expect(JSON.stringify(record)).toContain('[hidden] [hidden] [hidden]');
  expect(leaksIn(records)).toEqual([]);
  expect(await world.ask('search', { query: LEADS })).toMatchObject({ messages: [], tasks: [] });
});

test.each([false, true])(
  'a commit message holds no secret, and the file keeps its own (squash: %s)',
  async (squash) => {
    const team = await repositoryOf({ alice: isolated, ben: { env: { UPSTREAM: BENS } } }, { prepare });
    for (const file of ['shared.txt', 'new.txt']) {
      await team.begin('alice', `echo '${file === 'new.txt' ? 'plain' : ALL}' > ${file}`, { title: `Set ${ALL}` });
      await team.world.worker('alice').relay.call('task_update', { action: 'complete', summary: `Now ${ALL}` });
    }
    await team.lead.call('work_merge', { squash });
    const log = team.person('git log --all --format=%B');
    expect(log).toContain('Set [hidden] [hidden] [hidden]');
    const [file] = (await team.world.ask('changes', { task: 't1' })).files;
    const patch = await team.world.ask('change_patch', { old: file.old.id, new: file.new.id });
    expect(patch.hunks).toMatchObject([{ lines: ['-base', '+[hidden] [hidden] [hidden]'] }]);
    expect(leaksIn([log, patch])).toEqual([]);
    expect(team.person('cat shared.txt')).toBe(ALL);
  },
);
