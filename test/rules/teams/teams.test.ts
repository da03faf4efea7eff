import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { coreWorld, createTeam, readMail } from '../../support/core/test-world.ts';

test('a team is created, listed and archived, and its workers end with it', async () => {
  const world = coreWorld();
  const lead = await world.mcpLead();
  const team = await lead.call('team_create', { name: 'Docs' });
  expect(team).toMatchObject({ name: 'docs', cwd: world.project, status: 'active', leadMemberId: expect.any(String) });
  expect(Date.parse(team.createdAt)).toBeLessThanOrEqual(Date.parse(team.updatedAt));
  await lead.call('worker_add', { name: 'alice' });
  expect((await lead.call('team_list')).teams).toMatchObject([{ id: team.id, ownerStatus: 'alive', yours: true }]);

  const deleted = await lead.call('team_delete', { name: 'docs' });
  expect(deleted).toMatchObject({ ok: true, name: 'docs', archived: true, deleted: false, shutdown_failures: [] });
  expect(world.workerProcesses()).toEqual([]);
  expect((await world.status()).teams).toEqual([]);
  await expect(lead.call('send_message', { team: 'docs', text: '@alice hi' })).rejects.toThrow('docs');
  expect((await lead.call('team_create', { name: 'docs' })).id).not.toBe(team.id);
});

test('a permanent delete erases the history', async () => {
  const world = coreWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice']);
  const { message } = await lead.call('send_message', { text: '@alice hi' });
  await readMail(lead);
  expect(await lead.call('team_delete', { name: 't', permanent: true })).toMatchObject({
    archived: false,
    deleted: true,
  });
  await expect(world.ask('why', { id: message.id })).rejects.toThrow(message.id);
  expect(await world.events('message.stored')).toEqual([]);
});

test('overwrite gives an empty team under the old name', async () => {
  const world = coreWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice']);
  await world.ask('send_message', { text: '@lead old news' });
  await lead.call('team_create', { name: 't', overwrite: true });
  expect(world.workerProcesses()).toEqual([]);
  expect((await lead.call('worker_list')).workers).toEqual([]);
  expect((await lead.call('inbox_read', { unread_only: false })).messages).toEqual([]);
});

test("a team's cwd is its workers' folder", async () => {
  const world = coreWorld();
  const folder = join(world.project, 'web');
  mkdirSync(folder);
  const lead = await world.mcpLead();
  expect(await lead.call('team_create', { name: 't', cwd: 'web' })).toMatchObject({ cwd: folder });
  await lead.call('worker_add', { name: 'alice' });
  expect(world.journal('start')).toMatchObject([{ cwd: folder }]);
});

test('a lead may own several teams, and must then say which it means', async () => {
  const world = coreWorld();
  const lead = await createTeam(await world.mcpLead(), ['alice'], 'red');
  await createTeam(lead, ['alice'], 'blue');
  await expect(lead.call('send_message', { text: '@alice hi' })).rejects.toThrow(/red.*blue|blue.*red/);
  await lead.call('send_message', { team: 'red', text: '@alice for red' });
  await lead.call('send_message', { team: 'blue', text: '@alice for blue' });
  expect(await readMail(lead, 1, 'blue')).toMatchObject([{ text: 'alice got: @alice for blue' }]);
  expect(await readMail(lead, 1, 'red')).toMatchObject([{ text: 'alice got: @alice for red' }]);
});

test('two projects may use the same names, and never see each other', async () => {
  const world = coreWorld();
  const here = await createTeam(await world.mcpLead(), ['alice']);
  const there = await createTeam(await world.mcpLead({ cwd: world.addProject('other') }), ['alice']);
  const { message } = await here.call('send_message', { text: '@alice here' });
  await there.call('send_message', { text: '@alice there' });
  const [reply] = await readMail(here);
  expect(reply.text).toBe('alice got: @alice here');
  expect(await readMail(there)).toMatchObject([{ text: 'alice got: @alice there' }]);

  expect((await there.call('team_list')).teams).toHaveLength(1);
  await expect(there.call('inbox_read', { message_id: reply.id })).rejects.toThrow(reply.id);
  await expect(there.call('send_message', { text: '@alice hm', reply_to: message.id })).rejects.toThrow(message.id);
});

test("a second lead in the project can neither read nor touch the first one's team", async () => {
  const world = coreWorld();
  const first = await createTeam(await world.mcpLead(), ['alice'], 'red');
  const second = await createTeam(await world.mcpLead(), [], 'blue');
  const { message } = await world.ask('send_message', { team: 'red', text: '@lead for the first' });

  const attempts = [
    ['inbox_read', { team: 'red' }],
    ['send_message', { team: 'red', text: '@alice hi' }],
    ['worker_add', { team: 'red', name: 'bob' }],
    ['worker_remove', { team: 'red', name: 'alice' }],
    ['team_delete', { name: 'red' }],
    ['team_create', { name: 'red' }],
    ['team_create', { name: 'red', overwrite: true }],
  ];
  for (const [tool, args] of attempts) await expect(second.call(tool, args), tool).rejects.toThrow('take_over');
  await expect(second.call('inbox_read', { message_id: message.id })).rejects.toThrow(message.id);
  expect((await second.call('inbox_read')).messages).toEqual([]);
  expect(await readMail(first)).toMatchObject([{ id: message.id }]);
});

test('a repository is one project with its subfolders and linked worktrees', async () => {
  const world = coreWorld();
  const [subfolder, worktree] = [join(world.project, 'src'), join(world.root, 'linked')];
  mkdirSync(subfolder);
  world.git(world.project, 'commit', '--allow-empty', '-m', 'First');
  world.git(world.project, 'worktree', 'add', worktree);
  await world.ask('team_create', { name: 't' });
  const teamsIn = async (cwd) => (await world.ask('team_list', {}, { cwd })).teams.map(({ name }) => name);
  expect(await Promise.all([subfolder, worktree, world.root].map(teamsIn))).toEqual([['t'], ['t'], []]);
});
