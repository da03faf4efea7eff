import { expect, test } from 'vitest';
import { putOnGitHub } from '../support/github.ts';
import { addWorker, bash, createTeam, installedWorld } from '../support/team.ts';
import { git } from '../support/workspace.ts';

test("Claude Code puts a lead's push to the person, with their own commits, and the call returns the address", async () => {
  const world = await installedWorld();
  const github = await putOnGitHub(world);
  await git(world, 'commit', '--allow-empty', '-m', 'Private notes');
  const lead = await world.startLead();
  await lead.turn('Add a file', [
    createTeam(),
    addWorker('alice', { isolation: 'worktree' }),
    { team: 'task_create', input: { title: 'Add a' } },
  ]);
  const alice = world.model.agent('alice');
  await alice.answer(bash('echo a > a.txt'));
  await alice.answer({ team: 'task_update', input: { id: 't1', action: 'complete', summary: 'Added' } });
  await alice.answer({ text: 'Done.' });

  (await lead.model.next()).answer({ team: 'work_merge', input: { pull_request: true } });
  await lead.terminal.shows(/lead asks to push.*1 commit of yours.*Private notes.*Add a/s);
  expect(github.onRemote('branch')).toBe('* main');
  await lead.terminal.pressUntil('Enter', /lead asks.*Accept/s, () => lead.model.untaken > 0);
  expect((await lead.model.next()).fresh).toContain(`"url":"${github.pulls[0].html_url}"`);
  expect(github.onRemote('log', '--format=%s', `main..${github.pulls[0].sha}`)).toBe('Add a\nPrivate notes');
});
