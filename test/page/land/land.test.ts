import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { untilFile } from '../../support/board.ts';
import { standInForGitHub } from '../../support/github/github.ts';
import { addPullRequests } from '../../support/github/pulls.ts';
import { eventually, follow, press, sees, seriousFindings, THEMES_AND_SIZES, useBrowser } from '../support/browser.ts';
import { landingTeam, openLand, region } from './team.ts';

const open = useBrowser();
const outcome = (page) => region(page, 'Last merge or push');

test("a gate's output is live and hides a secret that comes in two parts, and the queue says who waits", async () => {
  const gate = `printf 'first line\\ntoken sesame'; ${untilFile('more')}; printf -- '-123\\nsecond line\\n'; ${untilFile('end')}; [ ! -e b.txt ]`;
  const { world, handIn, signal } = await landingTeam({
    config: { gates: { task_completed: gate } },
    env: { API_TOKEN: 'sesame-123' },
  });
  const page = await openLand(open, world);
  await sees(region(page, 'Queue'), 'No task waits to land');
  await handIn('Add a', 'a.txt');
  const output = () => region(page, 'Output for t1').innerText();
  await eventually(output).toMatch(/^first line\ntoken\s*$/);
  await handIn('Add b', 'b.txt', 'bob');
  await sees(region(page, 'Queue').getByRole('listitem').nth(1), /place 2 .* behind t1/);
  signal('more');
  await eventually(output).toContain('token [hidden]\nsecond line');
  expect(await world.events('gate.ran')).toEqual([]);

  signal('end');
  await sees(region(page, 'Sent back'), 'Gate ended with status 1');
  await follow(region(page, 'Landed, not merged'), /^t1/);
  await eventually(() => page.url()).toContain('task=t1');
});

test('a stale preview is refused, and a merge shows its gate and its outcome through a reload', async () => {
  const gate = `echo checking; [ ! -e "$HOME/slow" ] || ${untilFile('go')}`;
  const { world, land, git, subjects, signal } = await landingTeam({ config: { gates: { task_completed: gate } } });
  await land('Rewrite the notes', 'notes.txt');
  const page = await openLand(open, world);
  const merge = region(page, 'Merge');
  await sees(merge, 'old line');
  git('commit', '--allow-empty', '-m', 'Mine');
  await press(merge, 'Merge into main');
  await sees(outcome(page), /Nothing was merged.*changed since the preview/);
  expect(subjects()).toEqual(['First', 'Mine']);

  signal('slow');
  await press(merge, 'Merge into main');
  await sees(outcome(page), 'checking');
  await page.reload();
  await sees(outcome(page), 'Merging into main');
  await follow(page, 'Chat');
  signal('go');
  await sees(region(page, 'Messages'), 'Merged into main');
  await follow(page, /^Land/);
  await sees(outcome(page), 'Merged into main');
  await sees(merge, 'Nothing has landed that main lacks');
  expect(subjects()).toEqual(['First', 'Mine', 'Rewrite the notes']);
  expect(readFileSync(join(world.project, 'notes.txt'), 'utf8')).toBe('Rewrite the notes\n');
});

test('work that lands while the preview is read is merged only once the person has included it', async () => {
  const { world, land, subjects } = await landingTeam();
  await land('Add a', 'a.txt');
  const page = await openLand(open, world);
  const merge = region(page, 'Merge');
  await sees(merge, '1 commit would go');
  await land('Add b', 'b.txt');
  await sees(merge.getByRole('alert'), 'Add b');
  expect(await merge.getByRole('button', { name: /merge/i }).count()).toBe(0);
  await press(merge, 'Include it');
  await press(merge, 'Merge into main');
  await sees(outcome(page), 'Merged into main');
  expect(subjects()).toEqual(['First', 'Add a', 'Add b']);
});

test('a task is reverted, and the rest is squashed onto a new branch, by keyboard', async () => {
  const { world, land, subjects, git, until } = await landingTeam();
  await land('Add a', 'a.txt');
  await land('Add b', 'b.txt');
  const page = await openLand(open, world);
  const reach = async (target) => {
    await target.waitFor();
    const isThere = () => target.evaluate((element) => element === element.ownerDocument.activeElement);
    for (let presses = 0; presses < 60 && !(await isThere()); presses++) await page.keyboard.press('Tab');
    expect(await isThere()).toBe(true);
  };
  const enter = (target) => reach(target).then(() => page.keyboard.press('Enter'));
  await enter(page.getByRole('button', { name: 'Revert t2' }));
  await enter(page.getByRole('dialog').getByRole('button', { name: 'Revert t2' }));
  await until('t3', 'completed');
  await sees(region(page, 'Landed, not merged'), 'reverted by t3');

  await reach(page.getByRole('textbox', { name: 'Into branch' }));
  await page.keyboard.type('fresh\n');
  await sees(page, '3 commits would go onto a new branch');
  await enter(page.getByRole('button', { name: 'Squash and merge' }));
  await sees(outcome(page), 'Squashed into fresh');
  expect([subjects('fresh').length, subjects()]).toEqual([2, ['First']]);
  expect(git('ls-tree', '--name-only', 'fresh')).toBe('a.txt\nnotes.txt');
});

test('uncommitted files and a conflict take the place of the buttons, and a worker can be asked', async () => {
  const { world, land, git, subjects } = await landingTeam();
  await land('Rewrite the notes', 'notes.txt');
  world.write(join(world.project, 'notes.txt'), 'mine\n');
  const page = await openLand(open, world);
  const merge = region(page, 'Merge');
  await sees(merge.getByRole('alert'), 'files of yours that are not committed');
  expect(await merge.getByRole('button', { name: /merge/i }).count()).toBe(0);

  git('commit', '-am', 'Mine');
  await press(merge, 'Preview');
  await eventually(() => merge.getByRole('alert').innerText()).toMatch(/t1 conflicts with main\s+notes\.txt/);
  expect(await merge.getByRole('button', { name: /merge/i }).count()).toBe(0);
  await press(merge, 'Have a worker resolve it');
  await sees(outcome(page), 'Nothing was merged');
  await sees(merge, 't2 has a worker bring the two together');
  expect(subjects()).toEqual(['First', 'Mine']);
});

test('a push shows where it goes, asks once, and leaves its pull request on the page', async () => {
  let github: ReturnType<typeof addPullRequests>;
  const { world, land } = await landingTeam({
    async prepare(world) {
      github = addPullRequests(world, await standInForGitHub(world));
      world.git(world.project, 'push', 'origin', 'main');
      world.git(world.project, 'commit', '--allow-empty', '-m', 'Private notes');
    },
  });
  await land('Add a', 'a.txt');
  const page = await openLand(open, world);
  await sees(page, 'Merge into main');
  expect(github.requests).toEqual([]);
  await follow(page, 'As a pull request');
  await eventually(() => region(page, 'Merge').innerText()).toMatch(
    /origin, at git@\S+:acme\/shop\.git.*teamd\/\S+\/all.*draft pull request in acme\/shop, into main.*1 commit of yours.*Private notes.*Add a/s,
  );
  expect(await seriousFindings(page)).toEqual([]);
  await press(page, 'Push and open the pull request');
  await sees(outcome(page), 'Pushed');
  await sees(region(page, 'Pull request'), /^open/);
  expect(await page.getByRole('link', { name: 'Pull request #100' }).getAttribute('href')).toBe(
    github.pulls[0].html_url,
  );
  expect(await world.events('approval.asked')).toEqual([]);
});

test('it has no serious axe finding and does not scroll sideways, in either theme and on a phone', async () => {
  const gate = `echo ${'wide'.repeat(60)}; [ ! -e "$HOME/fail" ] || exit 1; [ ! -e b.txt ] || ${untilFile('never')}`;
  const { world, land, handIn, signal } = await landingTeam({ config: { gates: { task_completed: gate } } });
  await land(`Rewrite the notes ${'long'.repeat(30)}`, 'notes.txt');
  const page = await openLand(open, world);
  signal('fail');
  await press(page, 'Merge into main');
  await sees(outcome(page), 'The merge failed');
  rmSync(join(world.home, 'fail'));
  await handIn('Add b', 'b.txt', 'bob');
  await sees(region(page, 'Output for t2'), 'widewide');
  await sees(region(page, 'Merge'), 'old line');
  for (const [colorScheme, viewport] of THEMES_AND_SIZES) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(viewport);
    expect(await seriousFindings(page)).toEqual([]);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(viewport.width);
    expect(await region(page, 'Landing').evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  }
});
